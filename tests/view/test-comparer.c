#include "hbx-application.h"
#include "hbx-bptd-field.h"
#include "hbx-game-data.h"
#include "hbx-odd-plugin.h"
#include "hbx-part-fields.h"
#include "hbx-plugin-context.h"
#include "hbx-record-copy.h"
#include "hbx-view-test.h"

static HbxPluginDocument *
open_mod (HbxWindow *window, const char *health)
{
  HbxPluginDocument *mod = hbx_plugin_document_new_empty (HBX_GAME_FALLOUTNV);
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (mod);
  g_autoptr (HbxBptd) record = hbx_bptd_new (HBX_GAME_FALLOUTNV, FALSE, 0x1D);

  hbx_bptd_insert_part (record, 0);
  g_assert_true (hbx_field_parse (hbx_bptd_find_field ("health_percent"), record, 0, health,
                                  file->context, NULL));
  g_assert_true (hbx_copy_override (mod, &(HbxVersion){ file, record }, 1, NULL));
  hbx_window_show_document (window, HBX_DOCUMENT (mod));
  return mod;
}

static void
assert_health (gpointer document, const char *expected)
{
  hbx_test_assert_field (hbx_test_get_part (hbx_test_get_record (document, 0), 0), "health_percent",
                         expected);
}

/* Shows the current tab's comparer, and waits for the masters. */
static GtkWidget *
compare (HbxWindow *window)
{
  HbxTab *tab = hbx_window_get_current_tab (window);
  GtkWidget *comparer = hbx_view_test_find (tab, "comparer");

  gtk_stack_set_visible_child (hbx_view_test_find (tab, "views"), comparer);
  gtk_window_present (GTK_WINDOW (window));
  while (!hbx_view_test_shows (comparer, "Health|20|Take →|10|") ||
         !gtk_widget_get_sensitive (hbx_view_test_find (comparer, "merge")))
    g_main_context_iteration (NULL, TRUE);
  return comparer;
}

/* Presses the first button that takes a field. */
static gboolean
take_first (GtkWidget *widget)
{
  gboolean found = GTK_IS_BUTTON (widget) &&
                   g_strcmp0 (gtk_button_get_label (GTK_BUTTON (widget)), "Take →") == 0;

  if (found)
    g_signal_emit_by_name (widget, "clicked");
  for (GtkWidget *child = found ? NULL : gtk_widget_get_first_child (widget); child != NULL;
       child = found ? NULL : gtk_widget_get_next_sibling (child))
    found = take_first (child);
  return found;
}

static void
test_take_and_merge (void)
{
  g_autoptr (HbxApplication) application = hbx_application_new (NULL);
  HbxWindow *window = hbx_view_test_new_window (application);
  g_autoptr (HbxPluginDocument) theirs = open_mod (window, "20");
  g_autoptr (HbxPluginDocument) mine = open_mod (window, "10");
  GtkWidget *comparer = compare (window);
  GListModel *windows = gtk_window_get_toplevels ();
  g_autoptr (GtkWidget) dialog = NULL;

  g_assert_true (take_first (comparer));
  assert_health (mine, "20");
  g_assert_true (hbx_view_test_shows (comparer, "are the same"));
  hbx_document_undo (HBX_DOCUMENT (mine));
  g_assert_true (hbx_view_test_shows (comparer, "1 difference|"));

  g_signal_emit_by_name (hbx_view_test_find (comparer, "merge"), "clicked");
  dialog = g_list_model_get_item (windows, g_list_model_get_n_items (windows) - 1);
  g_assert_true (hbx_view_test_shows (dialog, "Health|(not known)|10|20|"));
  g_assert_false (gtk_widget_get_sensitive (hbx_view_test_find (dialog, "accept")));
  g_signal_emit_by_name (hbx_view_test_find (dialog, "all_theirs"), "clicked");
  g_signal_emit_by_name (hbx_view_test_find (dialog, "accept"), "clicked");
  g_clear_object (&dialog);
  assert_health (hbx_tab_get_document (hbx_window_get_tab (window, 2)), "20");
  assert_health (mine, "10");
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_other_side_changes (void)
{
  g_autoptr (HbxApplication) application = hbx_application_new (NULL);
  HbxWindow *window = hbx_view_test_new_window (application);
  g_autoptr (HbxPluginDocument) theirs = open_mod (window, "20");
  g_autoptr (HbxPluginDocument) mine = open_mod (window, "10");
  GtkWidget *comparer = compare (window);

  g_assert_true (hbx_field_model_set_text (
      HBX_FIELD_MODEL (hbx_test_get_part (hbx_test_get_record (theirs, 0), 0)),
      hbx_bptd_find_field ("health_percent"), "30", NULL));
  g_assert_true (hbx_view_test_shows (comparer, "Health|30|Take →|10|"));
  hbx_document_undo (HBX_DOCUMENT (theirs));
  hbx_document_undo (HBX_DOCUMENT (theirs));
  g_assert_true (hbx_view_test_shows (comparer, "another plugin"));
  hbx_document_redo (HBX_DOCUMENT (theirs));
  g_assert_true (hbx_view_test_shows (comparer, "Health|20|Take →|10|"));
  hbx_window_remove_tab (window, hbx_window_get_tab (window, 0));
  g_assert_true (hbx_view_test_shows (comparer, "another plugin"));
  assert_health (mine, "10");
  gtk_window_destroy (GTK_WINDOW (window));
}

static gboolean
finds_first_master (HbxPluginDocument *document)
{
  HbxPluginContext *context = hbx_plugin_document_get_context (document);

  hbx_plugin_context_reload (context);
  while (hbx_plugin_context_get_masters (context) == NULL)
    g_main_context_iteration (NULL, TRUE);
  return hbx_load_order_get_owner (hbx_plugin_context_get_masters (context), 0)->path != NULL;
}

/* A paste and a take end by showing their target in this way. */
static void
test_data_folders_stay_the_users (void)
{
  g_autoptr (HbxApplication) application = hbx_application_new (NULL);
  HbxWindow *window = hbx_view_test_new_window (application);
  g_autoptr (HbxPluginDocument) mod = open_mod (window, "10");
  g_autoptr (GBytes) empty = g_bytes_new (NULL, 0);
  g_autofree char *master = hbx_test_write ("FalloutNV.esm", empty);
  g_autofree char *folder = g_path_get_dirname (master);
  HbxGameData *folders = hbx_workspace_get_game_data (hbx_host_get_workspace (GTK_WIDGET (window)));

  hbx_game_data_set_folders (folders, HBX_GAME_FALLOUTNV, (const char *[]){ folder, NULL });
  hbx_host_show_document (GTK_WIDGET (window), HBX_DOCUMENT (mod));
  g_assert_true (finds_first_master (mod));
  hbx_game_data_set_folders (folders, HBX_GAME_FALLOUTNV, (const char *[]){ NULL });
  g_assert_false (finds_first_master (mod));
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  hbx_view_test_init (&argc, &argv);
  g_test_add_func ("/comparer/take-and-merge", test_take_and_merge);
  g_test_add_func ("/comparer/other-side-changes", test_other_side_changes);
  g_test_add_func ("/comparer/data-folders-stay-the-users", test_data_folders_stay_the_users);
  return g_test_run ();
}
