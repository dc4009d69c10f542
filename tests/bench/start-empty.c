/* An application window of the editor's size with an empty GL area. It ends at its first frame. */
#include <epoxy/gl.h>
#include <gtk/gtk.h>

static void
painted_cb (void)
{
  _Exit (EXIT_SUCCESS);
}

static gboolean
render_cb (GtkWidget *area)
{
  glClear (GL_COLOR_BUFFER_BIT);
  g_signal_connect (gtk_widget_get_frame_clock (area), "after-paint", painted_cb, NULL);
  return TRUE;
}

static void
activate_cb (GtkApplication *application)
{
  GtkWindow *window = GTK_WINDOW (gtk_application_window_new (application));
  GtkWidget *area = gtk_gl_area_new ();

  g_signal_connect (area, "render", G_CALLBACK (render_cb), NULL);
  gtk_window_set_default_size (window, 1240, 760);
  gtk_window_set_child (window, area);
  gtk_window_present (window);
}

int
main (void)
{
  GtkApplication *application = gtk_application_new (HBX_APP_ID, G_APPLICATION_DEFAULT_FLAGS);

  g_signal_connect (application, "activate", G_CALLBACK (activate_cb), NULL);
  g_application_run (G_APPLICATION (application), 0, NULL);
  return 2;
}
