#include "hbx-open-flow.h"

#include <glib/gi18n.h>

#include "hbx-calculator-page.h"
#include "hbx-dialogs.h"
#include "hbx-folder-page.h"
#include "hbx-mesh-page.h"
#include "hbx-object.h"
#include "hbx-open.h"
#include "hbx-settings.h"

/* Files that were asked for together. Each file being read holds a reference. */
typedef struct {
  HbxWindow *window; /* weak */
  GPtrArray *failures;
} Request;

typedef struct {
  Request *request;
  HbxTab *tab;
  HbxGame game;
  guint32 body; /* to select, or HBX_NO_BLOCK */
} Opening;

static void open_path (Request *request, const char *path, const char *member, HbxGame game,
                       guint32 body);

static int
compare_messages (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (*(const char *const *) a, *(const char *const *) b);
}

static void
report_failures (HbxWindow *window, GPtrArray *failures)
{
  guint count = failures->len;
  g_autofree char *heading = g_strdup_printf (
      ngettext ("%u file could not be opened", "%u files could not be opened", count), count);
  g_autofree char *text = NULL;

  g_ptr_array_sort (failures, compare_messages);
  text = g_strjoinv ("\n\n", (char **) failures->pdata);
  hbx_dialog_show_error (GTK_WIDGET (window),
                         count == 1 ? _ ("The file could not be opened") : heading, text);
}

static void
finish_request (gpointer data)
{
  Request *request = data;

  if (request->window != NULL && request->failures->len > 0)
    report_failures (request->window, request->failures);
  g_clear_weak_pointer (&request->window);
  g_ptr_array_unref (request->failures);
}

static Request *
request_new (HbxWindow *window)
{
  Request *request = g_rc_box_new0 (Request);

  g_set_weak_pointer (&request->window, window);
  request->failures = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  return request;
}

static void
reveal_body (HbxTab *tab, guint32 body)
{
  if (body != HBX_NO_BLOCK && HBX_IS_MESH_PAGE (hbx_tab_get_page (tab)))
    hbx_mesh_page_reveal (HBX_MESH_PAGE (hbx_tab_get_page (tab)), body);
}

/* A setup's mesh is opened as a member of its mod, unless that is where it would be saved. */
static void
row_activated_cb (HbxTab *tab, const HbxBodyRow *row, HbxPage *page)
{
  HbxWindow *window = hbx_window_from_tab (tab);
  const HbxSetup *setup = hbx_tab_get_reading (tab);
  HbxGame game = setup != NULL
                     ? setup->game
                     : hbx_folder_get_game (hbx_folder_page_get_folder (HBX_FOLDER_PAGE (page)));
  const HbxInput *input = &row->file->input;
  g_autofree char *root = hbx_input_dup_root (input);
  gboolean is_member = input->archive != NULL || (input->provider != NULL && setup != NULL &&
                                                  !g_str_equal (root, setup->own_mod));
  Request *request = request_new (window);

  open_path (request, is_member ? root : input->path, is_member ? input->relative : NULL, game,
             row->block);
  if (setup != NULL && is_member)
    hbx_tab_set_destination (hbx_window_get_current_tab (window), setup->own_mod);
  g_rc_box_release_full (request, finish_request);
}

void
hbx_open_flow_follow_rows (HbxTab *tab, HbxPage *page)
{
  HBX_CONNECT (page, "activated", row_activated_cb, tab);
  HBX_CONNECT (page, "written", hbx_window_files_written, hbx_window_from_tab (tab));
}

static void
apply_game (HbxTab *tab, HbxGame game)
{
  HbxPage *page = hbx_tab_get_page (tab);

  if (game == HBX_GAME_DETECT)
    return;
  if (hbx_tab_get_document (tab) != NULL)
    hbx_document_set_game (hbx_tab_get_document (tab), game);
  else if (HBX_IS_FOLDER_PAGE (page))
    hbx_folder_set_game (hbx_folder_page_get_folder (HBX_FOLDER_PAGE (page)), game);
}

static gboolean
select_if_open (HbxWindow *window, const char *path, const char *member, HbxGame game)
{
  HbxTab *tab = hbx_window_find_tab (window, path, member);

  if (tab == NULL)
    return FALSE;
  apply_game (tab, game);
  hbx_window_select_tab (window, tab);
  return TRUE;
}

static void
fill_tab (HbxWindow *window, HbxTab *tab, const HbxOpened *opened, HbxGame game)
{
  /* That a path leads into an archive, and to which member, is only known now. */
  if (opened->archive != NULL && hbx_tab_get_archive (tab) == NULL) {
    const char *member = hbx_document_get_member (opened->document);

    if (select_if_open (window, opened->archive, member, game)) {
      hbx_window_remove_tab (window, tab);
      return;
    }
    hbx_tab_set_member (tab, opened->archive, member);
  }
  if (opened->document != NULL) {
    HbxOpenSetup *setup = hbx_workspace_find_setup (hbx_host_get_workspace (GTK_WIDGET (window)),
                                                    hbx_tab_get_origin (tab));

    if (setup != NULL)
      hbx_open_setup_adopt (setup, opened->document);
    hbx_tab_set_document (tab, opened->document);
  } else if (opened->setup != NULL && !g_file_test (hbx_tab_get_path (tab), G_FILE_TEST_IS_DIR)) {
    gtk_widget_activate_action (GTK_WIDGET (tab), "win.open-setup", "(^ay^ay^ay)",
                                hbx_tab_get_path (tab), "", "");
    hbx_window_remove_tab (window, tab);
    return;
  } else {
    HbxPage *page = hbx_folder_page_new (hbx_tab_get_path (tab), game);

    if (opened->setup != NULL)
      hbx_folder_page_offer_setup (HBX_FOLDER_PAGE (page), opened->setup);
    hbx_open_flow_follow_rows (tab, page);
    hbx_tab_set_page (tab, page);
  }
  if (hbx_tab_get_destination (tab) == NULL)
    hbx_recent_add (hbx_tab_get_origin (tab));
}

static void
opened_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Opening *opening = user_data;
  g_autoptr (HbxTab) tab = opening->tab;
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxOpened) opened = hbx_opened_load_finish (result, &error);
  HbxWindow *window = hbx_window_from_tab (tab);

  if (window != NULL && opened != NULL) {
    fill_tab (window, tab, opened, opening->game);
    reveal_body (tab, opening->body);
  } else if (window != NULL) {
    g_ptr_array_add (opening->request->failures, g_strdup (error->message));
    if (g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT) && hbx_tab_get_path (tab) != NULL)
      hbx_recent_remove (hbx_tab_get_path (tab));
    hbx_window_remove_tab (window, tab);
  }
  g_rc_box_release_full (opening->request, finish_request);
}

static void
open_path (Request *request, const char *path, const char *member, HbxGame game, guint32 body)
{
  g_autofree char *title = g_filename_display_basename (member != NULL ? member : path);
  Opening *opening;
  HbxTab *tab;

  if (select_if_open (request->window, path, member, game)) {
    reveal_body (hbx_window_get_current_tab (request->window), body);
    return;
  }
  tab = hbx_tab_new (title, path);
  if (member != NULL)
    hbx_tab_set_member (tab, path, member);
  hbx_window_add_tab (request->window, tab);
  opening = g_new (Opening, 1);
  *opening = (Opening){ g_rc_box_acquire (request), g_object_ref (tab), game, body };
  hbx_opened_load_async (path, member, game, hbx_tab_begin_work (tab), opened_cb, opening);
}

void
hbx_open_flow_path (HbxWindow *window, const char *path, HbxGame game)
{
  Request *request = request_new (window);

  open_path (request, path, NULL, game, HBX_NO_BLOCK);
  g_rc_box_release_full (request, finish_request);
}

static void
folder_chosen_cb (const char *path, gpointer window)
{
  if (path != NULL)
    hbx_open_flow_path (window, path, HBX_GAME_DETECT);
}

void
hbx_open_flow_files (HbxWindow *window, GListModel *files, HbxGame game)
{
  Request *request = request_new (window);

  for (guint i = 0; i < g_list_model_get_n_items (files); i++) {
    g_autoptr (GFile) file = g_list_model_get_item (files, i);
    g_autofree char *name = g_file_get_parse_name (file);

    if (g_file_peek_path (file) != NULL)
      open_path (request, g_file_peek_path (file), NULL, game, HBX_NO_BLOCK);
    else
      g_ptr_array_add (request->failures, g_strdup_printf (_ ("%s: not a local file"), name));
  }
  g_rc_box_release_full (request, finish_request);
}

static void
chosen_cb (GListModel *files, gpointer window)
{
  if (files != NULL)
    hbx_open_flow_files (window, files, HBX_GAME_DETECT);
}

/* A chooser starts in the folder that holds this. */
static const char *
get_starting_point (HbxWindow *window)
{
  HbxTab *tab = hbx_window_get_current_tab (window);

  return tab != NULL ? hbx_tab_get_origin (tab) : NULL;
}

void
hbx_open_flow_choose (HbxWindow *window)
{
  const char *beside = get_starting_point (window);

  hbx_dialog_choose_files (GTK_WIDGET (window), beside, chosen_cb, window);
}

void
hbx_open_flow_choose_folder (HbxWindow *window)
{
  const char *beside = get_starting_point (window);

  hbx_dialog_choose_folder (GTK_WIDGET (window), _ ("Open Folder"), _ ("_Open"), beside,
                            folder_chosen_cb, window);
}

void
hbx_open_flow_sample (HbxWindow *window, HbxSample sample)
{
  g_autoptr (HbxDocument) document = hbx_sample_open (sample);

  hbx_window_show_document (window, document);
}

/* Oblivion has no Body Part Data. */
static const HbxGame plugin_games[] = { HBX_GAME_FALLOUTNV, HBX_GAME_FALLOUT3, HBX_GAME_SKYRIM,
                                        HBX_GAME_SKYRIMSE, HBX_GAME_FALLOUT4 };

static void
game_picked_cb (int answer, gpointer window)
{
  g_autoptr (HbxPluginDocument) document = NULL;

  if (answer == HBX_DIALOG_CANCELLED)
    return;
  document = hbx_plugin_document_new_empty (plugin_games[answer]);
  hbx_window_show_document (window, HBX_DOCUMENT (document));
}

void
hbx_open_flow_new_plugin (HbxWindow *window)
{
  const char *titles[G_N_ELEMENTS (plugin_games) + 1] = { NULL };

  for (gsize i = 0; i < G_N_ELEMENTS (plugin_games); i++)
    titles[i] = hbx_game_get_title (plugin_games[i]);
  hbx_dialog_pick (GTK_WIDGET (window), _ ("New Plugin"), _ ("Which game is the plugin for?"),
                   titles, _ ("C_reate"), game_picked_cb, window);
}

void
hbx_open_flow_calculator (HbxWindow *window)
{
  HbxTab *tab;

  for (int i = 0; (tab = hbx_window_get_tab (window, i)) != NULL; i++)
    if (HBX_IS_CALCULATOR_PAGE (hbx_tab_get_page (tab))) {
      hbx_window_select_tab (window, tab);
      return;
    }
  tab = hbx_tab_new (_ ("Filter Calculator"), NULL);
  hbx_tab_set_page (tab, g_object_new (HBX_TYPE_CALCULATOR_PAGE, NULL));
  hbx_window_add_tab (window, tab);
}
