/* An application window of the editor's size with an empty GL area. It ends at its first frame.
 * Given an argument, it has a title bar and plain controls instead.
 */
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

#define ROWS 12

static GtkWidget *
build_controls (GtkWindow *window)
{
  GtkWidget *grid = gtk_grid_new ();

  gtk_window_set_titlebar (window, gtk_header_bar_new ());
  for (int row = 0; row < ROWS; row++) {
    gtk_grid_attach (GTK_GRID (grid), gtk_label_new ("A row of the table of bodies"), 0, row, 1, 1);
    gtk_grid_attach (GTK_GRID (grid), gtk_check_button_new_with_label ("No collision"), 1, row, 1,
                     1);
    gtk_grid_attach (GTK_GRID (grid), g_object_new (GTK_TYPE_ENTRY, "text", "0x0123", NULL), 2, row,
                     1, 1);
  }
  return grid;
}

static void
activate_cb (GtkApplication *application, gpointer with_controls)
{
  GtkWindow *window = GTK_WINDOW (gtk_application_window_new (application));
  GtkWidget *child = with_controls != NULL ? build_controls (window) : gtk_gl_area_new ();

  if (with_controls == NULL)
    g_signal_connect (child, "render", G_CALLBACK (render_cb), NULL);
  gtk_window_set_default_size (window, 1240, 760);
  gtk_window_set_child (window, child);
  gtk_window_present (window);
  if (with_controls != NULL)
    g_signal_connect (gtk_widget_get_frame_clock (child), "after-paint", painted_cb, NULL);
}

int
main (int argc, char **argv)
{
  GtkApplication *application = gtk_application_new (HBX_APP_ID, G_APPLICATION_DEFAULT_FLAGS);

  g_signal_connect (application, "activate", G_CALLBACK (activate_cb), argv[1]);
  g_application_run (G_APPLICATION (application), 0, NULL);
  return 2;
}
