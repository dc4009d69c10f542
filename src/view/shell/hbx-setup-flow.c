#include "hbx-setup-flow.h"

#include <glib/gi18n.h>

#include "hbx-dialogs.h"
#include "hbx-installs.h"
#include "hbx-open-flow.h"
#include "hbx-recent-setups.h"
#include "hbx-setup-page.h"

typedef struct {
  HbxTab *tab;
  HbxSetupOptions options;
  gboolean chose_patch;
} Flow;

static void load (Flow *flow);

/* A tab that has no page yet goes with it. */
static void
finish (Flow *flow)
{
  HbxWindow *window = hbx_window_from_tab (flow->tab);

  if (window != NULL && hbx_tab_get_page (flow->tab) == NULL)
    hbx_window_remove_tab (window, flow->tab);
  hbx_setup_options_clear (&flow->options);
  g_object_unref (flow->tab);
  g_free (flow);
}

static void
remember_cb (HbxOpenSetup *setup)
{
  hbx_recent_setups_add (hbx_open_setup_get_setup (setup));
}

static void
fill_tab (HbxTab *tab, HbxOpenSetup *setup)
{
  HbxPage *page = hbx_setup_page_new (setup);

  hbx_workspace_note_setup (hbx_host_get_workspace (GTK_WIDGET (tab)), setup);
  hbx_open_flow_follow_rows (tab, page);
  hbx_tab_set_page (tab, page);
  g_signal_connect (setup, "changed", G_CALLBACK (remember_cb), NULL);
  remember_cb (setup);
}

static HbxTab *
find_tab (HbxWindow *window, const HbxSetupOptions *options)
{
  HbxTab *tab;

  for (int i = 0; (tab = hbx_window_get_tab (window, i)) != NULL; i++) {
    const HbxSetup *open = hbx_tab_get_reading (tab);

    if (open != NULL && g_str_equal (open->options.folder, options->folder) &&
        g_strcmp0 (open->options.profile, options->profile) == 0)
      return tab;
  }
  return NULL;
}

static void
show (Flow *flow, HbxOpenSetup *setup)
{
  HbxWindow *window = hbx_window_from_tab (flow->tab);
  HbxTab *old = find_tab (window, &hbx_open_setup_get_setup (setup)->options);
  gboolean is_held = old != NULL && (hbx_tab_get_modified (old) || hbx_tab_get_saving (old) ||
                                     hbx_page_get_busy (hbx_tab_get_page (old)));

  if (flow->chose_patch && is_held)
    hbx_dialog_show_error (
        GTK_WIDGET (window), _ ("Nothing Was Changed"),
        _ ("The setup’s patch has changes that are not saved. Save or undo them first."));
  else if (old == NULL || flow->chose_patch)
    fill_tab (old != NULL ? old : flow->tab, setup);
  if (old != NULL) {
    hbx_window_remove_tab (window, flow->tab);
    hbx_window_select_tab (window, old);
  }
  finish (flow);
}

static void
game_chosen_cb (const char *path, gpointer user_data)
{
  Flow *flow = user_data;

  g_free (flow->options.game_folder);
  flow->options.game_folder = g_strdup (path);
  if (path != NULL && hbx_window_from_tab (flow->tab) != NULL)
    load (flow);
  else
    finish (flow);
}

static void
game_asked_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  if (answer == HBX_DIALOG_CANCELLED || hbx_window_from_tab (flow->tab) == NULL)
    finish (flow);
  else
    hbx_dialog_choose_folder (GTK_WIDGET (flow->tab), _ ("Folder of the Game"), _ ("_Open"),
                              flow->options.folder, game_chosen_cb, flow);
}

/* Which profile is selected, and so which patch was its own, is known only after a first reading.
 */
static gboolean
recall_more (Flow *flow, const HbxSetupOptions *found)
{
  char *folder = g_strdup (found->folder), *profile = g_strdup (found->profile);

  g_free (flow->options.folder);
  g_free (flow->options.profile);
  flow->options.folder = folder;
  flow->options.profile = profile;
  return hbx_recent_setups_complete (&flow->options) &&
         (g_strcmp0 (flow->options.game_folder, found->game_folder) != 0 ||
          g_strcmp0 (flow->options.local, found->local) != 0 ||
          (flow->options.patch != NULL && !g_str_equal (flow->options.patch, found->patch)));
}

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  const HbxDialogButton buttons[] = { { _ ("Choose the _Game’s Folder…"), HBX_BUTTON_SUGGESTED },
                                      { NULL } };
  Flow *flow = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxOpenSetup) setup = hbx_open_setup_load_finish (result, &error);
  GtkWidget *window = GTK_WIDGET (hbx_window_from_tab (flow->tab));

  if (window == NULL) {
    finish (flow);
  } else if (setup != NULL && recall_more (flow, &hbx_open_setup_get_setup (setup)->options)) {
    load (flow);
  } else if (setup != NULL) {
    show (flow, setup);
  } else if (g_error_matches (error, HBX_SETUP_ERROR, HBX_SETUP_ERROR_NO_GAME)) {
    hbx_dialog_ask (window, _ ("Where Is the Game?"), error->message, buttons, game_asked_cb, flow);
  } else {
    if (!g_file_test (flow->options.folder, G_FILE_TEST_EXISTS))
      hbx_recent_setups_remove (flow->options.folder);
    hbx_dialog_show_error (window, _ ("The setup could not be opened"), error->message);
    finish (flow);
  }
}

static void
load (Flow *flow)
{
  hbx_open_setup_load_async (&flow->options, hbx_tab_begin_work (flow->tab), loaded_cb, flow);
}

void
hbx_setup_flow_open (HbxWindow *window, const char *folder, const char *profile, const char *patch)
{
  g_autofree char *named = NULL;
  g_autofree char *root = hbx_install_find_root (folder, &named);
  g_autofree char *title = g_filename_display_basename (root != NULL ? root : folder);
  HbxSetupOptions options = HBX_SETUP_OPTIONS (root != NULL ? root : folder);
  Flow *flow = g_new (Flow, 1);

  options.profile = profile != NULL ? (char *) profile : named;
  options.patch = (char *) patch;
  flow->tab = hbx_tab_new (title, NULL);
  flow->chose_patch = patch != NULL;
  hbx_setup_options_copy (&flow->options, &options);
  hbx_recent_setups_complete (&flow->options);
  hbx_window_add_tab (window, flow->tab);
  g_object_ref (flow->tab);
  load (flow);
}

static void
chosen_cb (const char *path, gpointer window)
{
  if (path != NULL)
    hbx_setup_flow_open (window, path, NULL, NULL);
}

void
hbx_setup_flow_choose (HbxWindow *window)
{
  hbx_dialog_choose_folder (GTK_WIDGET (window), _ ("Folder of a Game or of Mod Organizer"),
                            _ ("_Open"), NULL, chosen_cb, window);
}

void
hbx_setup_flow_sample (HbxWindow *window, HbxSampleSetup sample)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = hbx_sample_setup_write (sample, NULL, &error);

  if (folder != NULL)
    hbx_setup_flow_open (window, folder, NULL, NULL);
  else
    hbx_dialog_show_error (GTK_WIDGET (window), _ ("The setup could not be opened"),
                           error->message);
}

void
hbx_setup_flow_replace_patch (HbxTab *tab, HbxPluginDocument *patch)
{
  g_autoptr (HbxOpenSetup) setup = hbx_open_setup_new (hbx_tab_get_reading (tab), patch);

  fill_tab (tab, setup);
}
