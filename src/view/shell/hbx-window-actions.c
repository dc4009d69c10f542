#include "hbx-window-actions.h"

#include "hbx-close-flow.h"
#include "hbx-folders-window.h"
#include "hbx-help.h"
#include "hbx-journal.h"
#include "hbx-listing-flow.h"
#include "hbx-open-flow.h"
#include "hbx-reload-flow.h"
#include "hbx-restore-flow.h"
#include "hbx-save-flow.h"
#include "hbx-setup-flow.h"
#include "hbx-undo-bar.h"
#include "hbx-value-entry.h"
#include "hbx-window-state.h"

static void
open_path_cb (HbxWindow *window, GVariant *path)
{
  hbx_open_flow_path (window, g_variant_get_bytestring (path), HBX_GAME_DETECT);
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
open_skeleton_cb (HbxWindow *window, GVariant *path)
{
  HbxGame game = get_game (window, HBX_GAME_DETECT);
  g_autoptr (HbxDocument) sample = NULL;

  if (*g_variant_get_bytestring (path) != '\0') {
    hbx_open_flow_path (window, g_variant_get_bytestring (path), game);
    return;
  }
  sample = hbx_sample_open (HBX_SAMPLE_SKELETON);
  if (game != HBX_GAME_DETECT)
    hbx_document_set_game (sample, game);
  hbx_window_show_document (window, sample);
}

static void
open_sample_cb (HbxWindow *window, GVariant *sample)
{
  if ((guint) g_variant_get_int32 (sample) < HBX_N_SAMPLES)
    hbx_open_flow_sample (window, g_variant_get_int32 (sample));
}

/* The folder, and the profile and the patch, which may be empty. */
static void
open_setup_cb (HbxWindow *window, GVariant *parameter)
{
  const char *folder, *profile, *patch;

  g_variant_get (parameter, "(^&ay^&ay^&ay)", &folder, &profile, &patch);
  hbx_setup_flow_open (window, folder, *profile != '\0' ? profile : NULL,
                       *patch != '\0' ? patch : NULL);
}

static void
open_sample_setup_cb (HbxWindow *window, GVariant *sample)
{
  if ((guint) g_variant_get_int32 (sample) < HBX_N_SAMPLE_SETUPS)
    hbx_setup_flow_sample (window, g_variant_get_int32 (sample));
}

static void
data_folders_cb (HbxWindow *window)
{
  hbx_folders_window_present (
      GTK_WINDOW (window),
      hbx_workspace_get_game_data (hbx_host_get_workspace (GTK_WIDGET (window))),
      get_game (window, HBX_GAME_FALLOUTNV));
}

static void
export_json (HbxTab *tab)
{
  hbx_listing_flow_export (GTK_WIDGET (hbx_tab_get_page (tab)), hbx_tab_get_document (tab),
                           hbx_tab_get_origin (tab), NULL);
}

static void
import_json (HbxTab *tab)
{
  hbx_listing_flow_import (GTK_WIDGET (hbx_tab_get_page (tab)), hbx_tab_get_document (tab),
                           hbx_tab_get_origin (tab), FALSE);
}

static void
save (HbxTab *tab)
{
  hbx_save_flow_save (tab, NULL, NULL);
}

static void
close_tab_cb (HbxWindow *window)
{
  hbx_close_flow_tab (hbx_window_get_current_tab (window));
}

static void
undo_cb (HbxWindow *window)
{
  if (!hbx_value_entry_revert_focused (GTK_WINDOW (window)))
    hbx_document_undo (hbx_tab_get_document (hbx_window_get_current_tab (window)));
}

static void
redo_cb (HbxWindow *window)
{
  hbx_document_redo (hbx_tab_get_document (hbx_window_get_current_tab (window)));
}

static void
find_cb (HbxWindow *window)
{
  hbx_page_find (hbx_tab_get_page (hbx_window_get_current_tab (window)));
}

static void
step_tab_cb (HbxWindow *window, GVariant *distance)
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

static const struct Action {
  const char *name;
  GCallback activate; /* It is given the window and the parameter. */
  const char *parameter;
  void (*flow) (HbxTab *tab); /* This one starts once any typing is stored. */
} actions[] = {
  { "open", G_CALLBACK (hbx_open_flow_choose) },
  { "open-folder", G_CALLBACK (hbx_open_flow_choose_folder) },
  { "open-path", G_CALLBACK (open_path_cb), "ay" },
  { "open-skeleton", G_CALLBACK (open_skeleton_cb), "ay" },
  { "open-sample", G_CALLBACK (open_sample_cb), "i" },
  { "choose-setup", G_CALLBACK (hbx_setup_flow_choose) },
  { "open-setup", G_CALLBACK (open_setup_cb), "(ayayay)" },
  { "open-sample-setup", G_CALLBACK (open_sample_setup_cb), "i" },
  { "new-plugin", G_CALLBACK (hbx_open_flow_new_plugin) },
  { "calculator", G_CALLBACK (hbx_open_flow_calculator) },
  { "data-folders", G_CALLBACK (data_folders_cb) },
  { "shortcuts", G_CALLBACK (hbx_help_show_shortcuts) },
  { "about", G_CALLBACK (hbx_help_show_about) },
  { "save", .flow = save },
  { "save-as", .flow = hbx_save_flow_save_as },
  { "restore-version", .flow = hbx_restore_flow_choose },
  { "kept-versions", G_CALLBACK (hbx_restore_flow_show_store) },
  { "undo-batch", G_CALLBACK (hbx_undo_bar_offer) },
  { "undo-own-batch", G_CALLBACK (hbx_undo_bar_undo_own) },
  { "export-json", .flow = export_json },
  { "import-json", .flow = import_json },
  { "close-tab", G_CALLBACK (close_tab_cb) },
  { "undo", G_CALLBACK (undo_cb) },
  { "redo", G_CALLBACK (redo_cb) },
  { "find", G_CALLBACK (find_cb) },
  { "step-tab", G_CALLBACK (step_tab_cb), "i" },
};

static void
start_flow_cb (HbxWindow *window, GVariant *parameter, GAction *action)
{
  const struct Action *row = actions;

  while (!g_str_equal (row->name, g_action_get_name (action)))
    row++;
  if (hbx_value_entry_commit_focused (GTK_WINDOW (window)))
    row->flow (hbx_window_get_current_tab (window));
}

static void
add_actions (HbxWindow *window)
{
  for (const struct Action *row = actions; row < actions + G_N_ELEMENTS (actions); row++) {
    g_autoptr (GSimpleAction) action =
        g_simple_action_new (row->name, (const GVariantType *) row->parameter);

    g_signal_connect_swapped (
        action, "activate", row->flow != NULL ? G_CALLBACK (start_flow_cb) : row->activate, window);
    g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
  }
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
  enable (window, "undo-own-batch", hbx_journal_exists ());
  enable (window, "export-json", document != NULL);
  enable (window, "import-json", document != NULL);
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
  g_signal_connect (tab, "carry-request", G_CALLBACK (hbx_save_flow_carry), NULL);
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
