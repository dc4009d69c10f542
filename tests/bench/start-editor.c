/* The editor, with the arguments WHEN BUILD-FOLDER MESH. It ends at the first frame that shows the
 * mesh's page, or if WHEN is "drawn", its shapes. */
#include "hbx-application.h"
#include "hbx-canvas.h"
#include "hbx-mesh-page.h"

static void
painted_cb (GtkWidget *widget)
{
  if (HBX_IS_CANVAS (widget) ? hbx_canvas_get_uploaded (HBX_CANVAS (widget)) > 0
                             : gtk_widget_get_width (widget) > 0)
    _Exit (EXIT_SUCCESS);
}

static gboolean
realize_hook (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer when)
{
  GtkWidget *widget = g_value_get_object (values);

  if (g_str_equal (when, "drawn") ? HBX_IS_CANVAS (widget) : HBX_IS_MESH_PAGE (widget))
    g_signal_connect_swapped (gtk_widget_get_frame_clock (widget), "after-paint",
                              G_CALLBACK (painted_cb), widget);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, realize_hook,
                              argv[1], NULL);
  g_application_run (G_APPLICATION (hbx_application_new (argv[2])), argc - 2, argv + 2);
  return 2;
}
