#include "hbx-window-actions.h"

#include "hbx-close-flow.h"
#include "hbx-folders-window.h"
#include "hbx-help.h"
#include "hbx-host.h"
#include "hbx-json-flow.h"
#include "hbx-open-flow.h"
#include "hbx-reload-flow.h"
#include "hbx-restore-flow.h"
#include "hbx-save-flow.h"
#include "hbx-value-entry.h"
#include "hbx-window-state.h"

static void
open_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hbx_open_flow_choose (window);
}

static void
open_folder_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hbx_open_flow_choose_folder (window);
}

static void
open_path (HbxWindow *window, GVariant *path, HbxGame game)
{
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);
  g_autoptr (GFile) file = g_file_new_for_path (g_variant_get_bytestring (path));

  g_list_store_append (files, file);
  hbx_open_flow_files (window, G_LIST_MODEL (files), game);
}

static void
open_path_cb (GSimpleAction *action, GVariant *path, gpointer window)
{
  open_path (window, path, HBX_GAME_DETECT);
}

static HbxGame
get_game (HbxWindow *window, HbxGame fallback)
{
  HbxTab *tab = hbx_window_get_current_tab (window);
  HbxDocument *document = tab != NULL ? hbx_tab_get_document (tab) : NULL;

  return document != NULL ? hbx_document_get_game (document) : fallback;
}

/* As the current tab's game: a mesh does not tell Fallout 3 from New Vegas. No path means the
 * built-in skeleton. */
static void
open_skeleton_cb (GSimpleAction *action, GVariant *path, gpointer window)
{
  HbxGame game = get_game (window, HBX_GAME_DETECT);
  g_autoptr (HbxDocument) sample = NULL;

  if (*g_variant_get_bytestring (path) != '\0') {
    open_path (window, path, game);
    return;
  }
  sample = hbx_sample_open (HBX_SAMPLE_SKELETON);
  if (game != HBX_GAME_DETECT)
    hbx_document_set_game (sample, game);
  hbx_window_show_document (window, sample);
}

static void
open_sample_cb (GSimpleAction *action, GVariant *sample, gpointer window)
{
  if ((guint) g_variant_get_int32 (sample) < HBX_N_SAMPLES)
    hbx_open_flow_sample (window, g_variant_get_int32 (sample));
}

static void
new_plugin_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hbx_open_flow_new_plugin (window);
}

static void
calculator_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hbx_open_flow_calculator (window);
}

static void
data_folders_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hbx_folders_window_present (window, hbx_workspace_get_game_data (hbx_host_get_workspace (window)),
                              get_game (window, HBX_GAME_FALLOUTNV));
}

static void
shortcuts_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hbx_help_show_shortcuts (window);
}

static void
about_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hbx_help_show_about (window);
}

static void
save_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (hbx_value_entry_commit_focused (window))
    hbx_save_flow_save (hbx_window_get_current_tab (window), NULL, NULL);
}

static void
save_as_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (hbx_value_entry_commit_focused (window))
    hbx_save_flow_save_as (hbx_window_get_current_tab (window));
}

static void
restore_version_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (hbx_value_entry_commit_focused (window))
    hbx_restore_flow_choose (hbx_window_get_current_tab (window));
}

static void
export_json_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (hbx_value_entry_commit_focused (window))
    hbx_json_flow_export (hbx_window_get_current_tab (window));
}

#if HBX_HAVE_JSON
static void
import_json_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (hbx_value_entry_commit_focused (window))
    hbx_json_flow_import (hbx_window_get_current_tab (window));
}
#endif

static void
close_tab_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hbx_close_flow_tab (hbx_window_get_current_tab (window));
}

static void
undo_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (!hbx_value_entry_revert_focused (window))
    hbx_document_undo (hbx_tab_get_document (hbx_window_get_current_tab (window)));
}

static void
redo_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hbx_document_redo (hbx_tab_get_document (hbx_window_get_current_tab (window)));
}

static void
find_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hbx_page_find (hbx_tab_get_page (hbx_window_get_current_tab (window)));
}

static void
step_tab_cb (GSimpleAction *action, GVariant *distance, gpointer window)
{
  hbx_window_step_tab (window, g_variant_get_int32 (distance));
}

static gboolean
text_history_cb (GtkWidget *window, GVariant *action, gpointer user_data)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));

  if (!GTK_IS_TEXT (focus) || !gtk_editable_get_enable_undo (GTK_EDITABLE (focus)))
    return FALSE;
  gtk_widget_activate_action (focus, g_variant_get_string (action, NULL), NULL);
  return TRUE;
}

/* The application's keys are taken before the focus sees them. A text box with a history of its
 * own, such as a search box, gets these back; the buttons still act on the document. */
static void
yield_history_keys (HbxWindow *window)
{
  static const struct {
    const char *keys;
    const char *action;
  } shortcuts[] = {
    { "<Control>z", "text.undo" },
    { "<Control><Shift>z|<Control>y", "text.redo" },
  };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new_with_arguments (gtk_shortcut_trigger_parse_string (shortcuts[i].keys),
                                         gtk_callback_action_new (text_history_cb, NULL, NULL), "s",
                                         shortcuts[i].action));
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (window), controller);
}

static void
add_actions (HbxWindow *window)
{
  static const GActionEntry entries[] = {
    { "open", open_cb },
    { "open-folder", open_folder_cb },
    { "open-path", open_path_cb, "ay" },
    { "open-skeleton", open_skeleton_cb, "ay" },
    { "open-sample", open_sample_cb, "i" },
    { "new-plugin", new_plugin_cb },
    { "calculator", calculator_cb },
    { "data-folders", data_folders_cb },
    { "shortcuts", shortcuts_cb },
    { "about", about_cb },
    { "save", save_cb },
    { "save-as", save_as_cb },
    { "restore-version", restore_version_cb },
    { "export-json", export_json_cb },
#if HBX_HAVE_JSON
    { "import-json", import_json_cb },
#endif
    { "close-tab", close_tab_cb },
    { "undo", undo_cb },
    { "redo", redo_cb },
    { "find", find_cb },
    { "step-tab", step_tab_cb, "i" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  yield_history_keys (window);
}

static void
enable (HbxWindow *window, const char *name, gboolean enabled)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (window), name);

  g_simple_action_set_enabled (G_SIMPLE_ACTION (action), enabled);
}

static void
enable_actions (HbxWindow *window)
{
  HbxTab *tab = hbx_window_get_current_tab (window);
  HbxDocument *document = tab != NULL ? hbx_tab_get_document (tab) : NULL;
  gboolean can_save = document != NULL && !hbx_document_get_saving (document);

  enable (window, "save", can_save);
  enable (window, "save-as", can_save);
  enable (window, "restore-version", can_save && hbx_document_get_path (document) != NULL);
  enable (window, "export-json", document != NULL);
#if HBX_HAVE_JSON
  enable (window, "import-json", document != NULL);
#endif
  enable (window, "close-tab", tab != NULL);
  enable (window, "undo", document != NULL && hbx_document_get_can_undo (document));
  enable (window, "redo", document != NULL && hbx_document_get_can_redo (document));
  enable (window, "find", tab != NULL && hbx_tab_get_page (tab) != NULL);
}

static gboolean
drop_cb (HbxWindow *window, const GValue *value)
{
  g_autoptr (GSList) dropped = gdk_file_list_get_files (g_value_get_boxed (value));
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);

  for (GSList *link = dropped; link != NULL; link = link->next)
    g_list_store_append (files, link->data);
  hbx_open_flow_files (window, G_LIST_MODEL (files), HBX_GAME_DETECT);
  return TRUE;
}

static gboolean
close_request_cb (HbxWindow *window)
{
  hbx_window_state_store (GTK_WINDOW (window));
  hbx_close_flow_window (window);
  return GDK_EVENT_STOP;
}

static void
tab_added_cb (HbxWindow *window, HbxTab *tab)
{
  g_signal_connect (tab, "close-request", G_CALLBACK (hbx_close_flow_tab), NULL);
  g_signal_connect (tab, "reload-request", G_CALLBACK (hbx_reload_flow_reload), NULL);
}

HbxWindow *
hbx_window_actions_new_window (HbxGameData *data)
{
  HbxWindow *window = hbx_window_new (data);
  GtkEventController *drop =
      GTK_EVENT_CONTROLLER (gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY));

  /* Or an entry under the pointer would take the paths as text. */
  gtk_event_controller_set_propagation_phase (drop, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (window), drop);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (drop_cb), window);
  g_signal_connect (window, "close-request", G_CALLBACK (close_request_cb), NULL);
  g_signal_connect (window, "tab-added", G_CALLBACK (tab_added_cb), NULL);
  g_signal_connect (window, "changed", G_CALLBACK (enable_actions), NULL);
  add_actions (window);
  enable_actions (window);
  return window;
}
