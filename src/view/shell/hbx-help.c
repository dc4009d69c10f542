#include "hbx-help.h"

#include <glib/gi18n.h>

/* A line without keys is a heading. */
static const struct {
  const char *title;
  const char *keys;
} lines[] = {
  { N_ ("Files") },
  { N_ ("Open a file"), "<Control>o" },
  { N_ ("Open a folder"), "<Control><Shift>o" },
  { N_ ("Start a plugin"), "<Control>n" },
  { N_ ("Save"), "<Control>s" },
  { N_ ("Save under another name"), "<Control><Shift>s" },
  { N_ ("Close the tab"), "<Control>w" },
  { N_ ("Quit"), "<Control>q" },
  { N_ ("Window") },
  { N_ ("Next tab"), "<Control>Tab <Control>Page_Down" },
  { N_ ("Previous tab"), "<Control><Shift>Tab <Control>Page_Up" },
  { N_ ("Main Menu"), "F10" },
  { N_ ("Help"), "F1" },
  { N_ ("Keyboard Shortcuts"), "<Control>question" },
  { N_ ("Editing") },
  { N_ ("Undo"), "<Control>z" },
  { N_ ("Redo"), "<Control><Shift>z <Control>y" },
  { N_ ("Store what was typed"), "Return" },
  { N_ ("Drop what was typed"), "Escape" },
  { N_ ("List a field’s choices"), "Down" },
  { N_ ("Search the table"), "<Control>f" },
  { N_ ("Go to the problems"), "F8" },
  { N_ ("Meshes and Folders") },
  { N_ ("Expand or collapse a body"), "Right Left" },
  { N_ ("Open a folder’s row"), "Return" },
  { N_ ("Read the folder again"), "F5" },
  { N_ ("Plugins") },
  { N_ ("Change the view"), "<Alt>1...6" },
  { N_ ("Add a record or a part"), "Insert" },
  { N_ ("Duplicate the record or part"), "<Control>d" },
  { N_ ("Delete the record or part"), "Delete" },
  { N_ ("Move the part"), "<Alt>Up <Alt>Down" },
  { N_ ("Copy parts or settings"), "<Control>c" },
  { N_ ("Paste parts or settings"), "<Control>v" },
  { N_ ("Select all parts"), "<Control>a" },
  { N_ ("Edit a cell of All Parts"), "F2" },
  { N_ ("Stop picking a bone"), "Escape" },
  { N_ ("3D View: Camera") },
  { N_ ("Orbit"), "Left Right Up Down" },
  { N_ ("Pan sideways"), "<Shift>Left <Shift>Right" },
  { N_ ("Pan up or down"), "<Shift>Up <Shift>Down" },
  { N_ ("Zoom"), "plus minus" },
  { N_ ("Frame the selection"), "f" },
  { N_ ("Frame everything"), "Home" },
  { N_ ("From the front or the back"), "1 <Control>1" },
  { N_ ("From either side"), "3 <Control>3" },
  { N_ ("From above or below"), "7 <Control>7" },
  { N_ ("3D View: Look") },
  { N_ ("Wireframe"), "w" },
  { N_ ("Colour by layer, part or material"), "l p m" },
  { N_ ("Ghost of the visible mesh"), "g" },
  { N_ ("Bones, constraints"), "b c" },
  { N_ ("Hide bodies, show them"), "h <Shift>h" },
};

void
hbx_help_show_shortcuts (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/dev/hitbox/Hitbox/hbx-shortcuts.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  GtkGrid *grid = GTK_GRID (gtk_builder_get_object (builder, "grid"));

  for (int i = 0; i < (int) G_N_ELEMENTS (lines); i++) {
    GtkWidget *title =
        g_object_new (GTK_TYPE_LABEL, "label", _ (lines[i].title), "xalign", 0.0, NULL);

    gtk_grid_attach (grid, title, 0, i, 1, 1);
    if (lines[i].keys != NULL)
      gtk_grid_attach (grid, gtk_shortcut_label_new (lines[i].keys), 1, i, 1, 1);
    else
      gtk_widget_add_css_class (title, "heading");
  }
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
  GtkWindow *about =
      g_object_new (GTK_TYPE_ABOUT_DIALOG, "transient-for", parent, "modal", TRUE,
                    "destroy-with-parent", TRUE, "program-name", "Hitbox", "version", HBX_VERSION,
                    "logo-icon-name", HBX_APP_ID, "comments", comments, NULL);

  gtk_window_present (about);
  /* The focus selects the first label's text. */
  if (GTK_IS_LABEL (gtk_window_get_focus (about)))
    gtk_label_select_region (GTK_LABEL (gtk_window_get_focus (about)), 0, 0);
}
