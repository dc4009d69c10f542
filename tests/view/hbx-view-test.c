#include "hbx-view-test.h"
#include "hbx-body-fields.h"
#include "hbx-field-row.h"
#include "hbx-field-section.h"
#include "hbx-folder-offer.h"
#include "hbx-window-actions.h"

#include <dlfcn.h>

/* Keeps the GL driver loaded. Once it is unloaded, what it holds looks leaked. */
int
dlclose (void *handle)
{
  return 0;
}

void
hbx_view_test_init (int *argc, char ***argv)
{
  /* Find the system's icons and file types now: each case sees only its private folders. */
  gtk_init ();
  gtk_icon_theme_get_for_display (gdk_display_get_default ());
  g_content_type_set_mime_dirs (NULL);
  hbx_test_init (argc, argv);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
}

void
hbx_view_test_settle (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

GtkWindow *
hbx_view_test_show (gpointer child)
{
  GtkWindow *window = GTK_WINDOW (gtk_window_new ());

  gtk_window_set_default_size (window, 1200, 700);
  gtk_window_set_child (window, child);
  gtk_window_present (window);
  while (gtk_widget_get_width (child) == 0)
    g_main_context_iteration (NULL, TRUE);
  hbx_view_test_settle ();
  return window;
}

/* A window needs the application's settings, which it opens on reading its options. */
HbxWindow *
hbx_view_test_new_window (HbxApplication *application)
{
  g_autoptr (HbxGameData) data = hbx_game_data_new ();
  g_autoptr (GVariantDict) options = g_variant_dict_new (NULL);
  int status;

  g_signal_emit_by_name (application, "handle-local-options", options, &status);
  g_assert_cmpint (status, <, 0);
  return hbx_window_actions_new_window (data);
}

/* A folder's offer has a chooser, whose search box would be found before the page's own. */
static GtkWidget *
search_tree (GtkWidget *widget, const char *id)
{
  GtkWidget *found = NULL;

  if (g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), id) == 0)
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    if (!HBX_IS_FOLDER_OFFER (child))
      found = search_tree (child, id);
  return found;
}

gpointer
hbx_view_test_find (gpointer root, const char *id)
{
  GtkWidget *found = search_tree (root, id);

  if (found == NULL)
    g_error ("No widget has the ID %s", id);
  return HBX_IS_FIELD_ROW (found) ? hbx_field_row_get_control (HBX_FIELD_ROW (found)) : found;
}

static void
open_sections (GtkWidget *widget)
{
  if (HBX_IS_FIELD_SECTION (widget))
    g_object_set (widget, "expanded", TRUE, NULL);
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      open_sections (child);
}

gpointer
hbx_view_test_find_field (gpointer root, const char *key)
{
  open_sections (root);
  return hbx_field_row_get_control (
      HBX_FIELD_ROW (hbx_field_view_find (root, hbx_body_find_field (key))));
}

static void
append_labels (GtkWidget *widget, GString *text)
{
  if (!gtk_widget_get_visible (widget) || !gtk_widget_get_child_visible (widget))
    return;
  if (GTK_IS_LABEL (widget))
    g_string_append_printf (text, "%s|", gtk_label_get_text (GTK_LABEL (widget)));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    append_labels (child, text);
}

char *
hbx_view_test_read (gpointer root)
{
  GString *text = g_string_new (NULL);

  hbx_view_test_settle ();
  append_labels (root, text);
  return g_string_free (text, FALSE);
}

gboolean
hbx_view_test_shows (gpointer root, const char *text)
{
  g_autofree char *shown = hbx_view_test_read (root);

  return strstr (shown, text) != NULL;
}

void
hbx_view_test_pick (gpointer chooser, const char *search)
{
  GtkEditable *entry = hbx_view_test_find (chooser, "search");

  gtk_widget_mnemonic_activate (chooser, FALSE);
  gtk_editable_set_text (entry, search);
  g_signal_emit_by_name (entry, "activate");
  hbx_view_test_settle ();
}

void
hbx_view_test_close (GtkWindow *window, gpointer document)
{
  gtk_window_destroy (window);
  hbx_view_test_settle ();
  g_assert_finalize_object (document);
}

const char *
hbx_view_test_get_choice (gpointer chooser)
{
  return gtk_label_get_text (hbx_view_test_find (hbx_view_test_find (chooser, "current"), "label"));
}

gboolean
hbx_view_test_is_mixed (gpointer chooser)
{
  return gtk_widget_has_css_class (hbx_view_test_find (chooser, "current"), "mixed");
}
