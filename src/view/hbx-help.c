#include "hbx-help.h"

#include <glib/gi18n.h>

void
hbx_help_show_shortcuts (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/dev/hitbox/Hitbox/hbx-shortcuts.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}

void
hbx_help_show_about (GtkWindow *parent)
{
  g_autofree char *comments = g_strjoin (
      "\n\n", _ ("Edit the collision filters in meshes and the Body Part Data in plugins."),
      _ ("Layer colours are approximations of documented colour names. Nothing was tried in a "
         "game."),
      NULL);

  gtk_window_present (g_object_new (GTK_TYPE_ABOUT_DIALOG, "transient-for", parent, "modal", TRUE,
                                    "destroy-with-parent", TRUE, "program-name", "Hitbox",
                                    "version", HBX_VERSION, "logo-icon-name", HBX_APP_ID,
                                    "comments", comments, NULL));
}
