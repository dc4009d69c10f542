#include "hbx-save-flow.h"

#include "hbx-backup-store.h"
#include "hbx-carry.h"
#include "hbx-data-path.h"
#include "hbx-dialogs.h"
#include "hbx-error.h"
#include "hbx-reload-flow.h"
#include "hbx-settings.h"
#include "hbx-window.h"

typedef struct {
  HbxTab *tab;
  HbxSavedFunc callback;
  gpointer user_data;
  char *path;
  HbxSaveFlags flags;
  gboolean moves;    /* to another path than the document has */
  const char *below; /* If this is set, a folder is chosen, and this is the path below it. */
} Flow;

enum {
  ANSWER_SAVE_AS,
  ANSWER_OVERWRITE,
};

static void choose_target (Flow *flow);
static void write_document (Flow *flow, HbxSaveFlags flags);

static Flow *
flow_new (HbxTab *tab, HbxSavedFunc callback, gpointer user_data)
{
  Flow flow = { g_object_ref (tab), callback, user_data, g_strdup (hbx_tab_get_path (tab)) };

  g_application_hold (g_application_get_default ());
  return g_memdup2 (&flow, sizeof flow);
}

static void
finish (Flow *flow, gboolean saved)
{
  if (flow->callback != NULL)
    flow->callback (saved, flow->user_data);
  g_object_unref (flow->tab);
  g_free (flow->path);
  g_free (flow);
  g_application_release (g_application_get_default ());
}

static void
fail (Flow *flow, const char *message)
{
  g_autofree char *heading =
      g_strdup_printf (_ ("“%s” was not saved"), hbx_tab_get_title (flow->tab));

  hbx_dialog_show_error (GTK_WIDGET (flow->tab), heading, message);
  finish (flow, FALSE);
}

static HbxTab *
find_holder (Flow *flow)
{
  return hbx_window_find_tab (hbx_window_from_tab (flow->tab), flow->path, NULL);
}

static void
replace_answered_cb (int answer, gpointer flow)
{
  if (answer == HBX_DIALOG_CANCELLED)
    choose_target (flow);
  else
    write_document (flow, HBX_SAVE_NONE);
}

static void
ask_to_replace (Flow *flow)
{
  const HbxDialogButton buttons[] = { { _ ("_Replace"), HBX_BUTTON_DESTRUCTIVE }, { NULL } };
  g_autofree char *name =
      flow->below != NULL ? g_strdup (flow->below) : g_filename_display_basename (flow->path);
  g_autofree char *heading = g_strdup_printf (_ ("“%s” already exists"), name);

  hbx_dialog_ask (
      GTK_WIDGET (flow->tab), heading,
      _ ("If you replace it, what it holds now is kept for a while as an earlier version."),
      buttons, replace_answered_cb, flow);
}

/* The chooser has asked about a file that exists, so that one is meant, whatever its name. */
static char *
complete_path (Flow *flow, const char *chosen)
{
  if (g_file_test (chosen, G_FILE_TEST_EXISTS))
    return g_strdup (chosen);
  return hbx_file_kind_complete_name (hbx_document_get_kind (hbx_tab_get_document (flow->tab)),
                                      chosen, hbx_tab_get_title (flow->tab));
}

static char *
find_target (Flow *flow, const char *chosen, GError **error)
{
  if (flow->below != NULL)
    return hbx_data_path_prepare (chosen, flow->below, error);
  return complete_path (flow, chosen);
}

static void
target_chosen_cb (const char *chosen, gpointer user_data)
{
  Flow *flow = user_data;
  g_autofree char *name = NULL;
  g_autofree char *refusal = NULL;
  g_autoptr (GError) error = NULL;
  HbxTab *holder;

  if (chosen == NULL) {
    finish (flow, FALSE);
    return;
  }

  g_free (flow->path);
  flow->path = find_target (flow, chosen, &error);
  name = g_filename_display_name (flow->path != NULL ? flow->path : chosen);
  if (error != NULL)
    refusal = g_strdup_printf ("%s: %s", name, error->message);
  else if (hbx_file_kind_of_path (flow->path) == HBX_FILE_ARCHIVE)
    refusal = g_strdup_printf (_ ("%s: an archive is never written; choose another name"), name);
  else if ((holder = find_holder (flow)) != NULL && holder != flow->tab)
    refusal = g_strdup_printf (
        _ ("%s: the file is open in another tab; close that tab, or choose another name"), name);

  if (refusal != NULL)
    fail (flow, refusal);
  else if (g_strcmp0 (chosen, flow->path) != 0 && g_file_test (flow->path, G_FILE_TEST_EXISTS))
    ask_to_replace (flow);
  else
    write_document (flow, HBX_SAVE_NONE);
}

static void
choose_folder (Flow *flow)
{
  const char *member = hbx_tab_get_member (flow->tab);
  g_autofree char *title = g_strdup_printf (_ ("Save “%s” Below a Folder"), member);
  g_autofree char *refusal = g_strdup_printf (_ ("Its name in the archive, “%s”, could lead out of "
                                                 "the folder. Use Save As to give it another."),
                                              member);

  if (hbx_data_path_is_safe (member))
    hbx_dialog_choose_folder (GTK_WIDGET (flow->tab), title, _ ("_Save"),
                              hbx_tab_get_archive (flow->tab), target_chosen_cb, flow);
  else
    fail (flow, refusal);
}

static void
choose_target (Flow *flow)
{
  const char *beside = flow->path != NULL ? flow->path : hbx_tab_get_archive (flow->tab);

  if (hbx_tab_get_member (flow->tab) == NULL)
    flow->below = NULL;
  if (flow->below != NULL)
    choose_folder (flow);
  else
    hbx_dialog_choose_target (GTK_WIDGET (flow->tab),
                              hbx_document_get_kind (hbx_tab_get_document (flow->tab)), beside,
                              hbx_tab_get_title (flow->tab), target_chosen_cb, flow);
}

static void
overwrite_answered_cb (int answer, gpointer flow)
{
  if (answer == ANSWER_OVERWRITE)
    write_document (flow, ((Flow *) flow)->flags | HBX_SAVE_OVERWRITE_CHANGED);
  else if (answer == ANSWER_SAVE_AS)
    choose_target (flow);
  else
    finish (flow, FALSE);
}

static void
ask_to_overwrite (Flow *flow)
{
  const HbxDialogButton buttons[] = {
    [ANSWER_SAVE_AS] = { _ ("Save _As…"), HBX_BUTTON_PLAIN },
    [ANSWER_OVERWRITE] = { _ ("_Overwrite"), HBX_BUTTON_DESTRUCTIVE },
    { NULL },
  };
  g_autofree char *heading =
      g_strdup_printf (_ ("Another program changed “%s”"), hbx_tab_get_title (flow->tab));

  hbx_dialog_ask (GTK_WIDGET (flow->tab), heading,
                  _ ("The file is no longer as Hitbox read it. If you overwrite it, the other "
                     "program’s changes are lost."),
                  buttons, overwrite_answered_cb, flow);
}

static void
keep_nothing_answered_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  if (answer == HBX_DIALOG_CANCELLED)
    finish (flow, FALSE);
  else
    write_document (flow, flow->flags | HBX_SAVE_KEEP_NOTHING);
}

static void
ask_to_keep_nothing (Flow *flow, const char *cause)
{
  const HbxDialogButton buttons[] = { { _ ("_Save Anyway"), HBX_BUTTON_DESTRUCTIVE }, { NULL } };
  g_autofree char *body = g_strdup_printf (
      _ ("If you save anyway, what the file holds now cannot be restored.\n\n%s"), cause);

  hbx_dialog_ask (GTK_WIDGET (flow->tab), _ ("The earlier version cannot be kept"), body, buttons,
                  keep_nothing_answered_cb, flow);
}

/* A plugin that is too large to hold cannot be written at all without the file that it came from.
 */

enum {
  ANSWER_PATCH,
  ANSWER_APPLY,
};

static void
make_patch (HbxTab *tab)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxPluginDocument) patch =
      hbx_carry_to_patch (HBX_PLUGIN_DOCUMENT (hbx_tab_get_document (tab)), notes, &error);
  HbxTab *shown;

  if (patch == NULL) {
    hbx_dialog_show_error (GTK_WIDGET (tab), _ ("Nothing Was Changed"), error->message);
    return;
  }
  shown = hbx_window_show_document (hbx_window_from_tab (tab), HBX_DOCUMENT (patch));
  if (notes->len > 0) {
    hbx_reload_flow_show_notes (GTK_WIDGET (shown), notes);
  } else {
    Flow *flow = flow_new (shown, NULL, NULL);

    flow->path = g_strdup (hbx_tab_get_path (tab));
    choose_target (flow);
  }
}

static void
carry_answered_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  if (answer == ANSWER_PATCH)
    make_patch (flow->tab);
  else if (answer == ANSWER_APPLY)
    hbx_reload_flow_carry (flow->tab);
  finish (flow, FALSE);
}

static void
ask_to_carry (Flow *flow)
{
  gboolean exists = g_file_test (hbx_tab_get_path (flow->tab), G_FILE_TEST_EXISTS);
  const HbxDialogButton buttons[] = {
    [ANSWER_PATCH] = { _ ("Save Edits as a _Patch…"), HBX_BUTTON_PLAIN },
    [ANSWER_APPLY] = { exists ? _ ("_Apply Edits to the New File") : NULL, HBX_BUTTON_SUGGESTED },
    { NULL },
  };
  g_autofree char *heading = g_strdup_printf (exists ? _ ("Another program changed “%s”")
                                                     : _ ("“%s” was removed or moved"),
                                              hbx_tab_get_title (flow->tab));
  const char *cause =
      _ ("The plugin is too large to hold in memory, so it can no longer be saved as "
         "Hitbox read it.");
  g_autofree char *body = g_strconcat (
      cause, " ",
      exists ? _ ("Your edits can go into a patch, or into the file as it is now, which keeps the "
                  "other program’s changes. You then look them over and save.")
             : _ ("Your edits can go into a patch."),
      NULL);

  if (hbx_tab_get_modified (flow->tab))
    hbx_dialog_ask (GTK_WIDGET (flow->tab), heading, body, buttons, carry_answered_cb, flow);
  else
    hbx_dialog_tell (GTK_WIDGET (flow->tab), heading, cause, NULL, carry_answered_cb, flow);
}

static gboolean
is_stranded_by (Flow *flow, const GError *error)
{
  return hbx_document_needs_file (hbx_tab_get_document (flow->tab)) &&
         (g_error_matches (error, HBX_ERROR, HBX_ERROR_CHANGED) ||
          hbx_tab_is_stranded (flow->tab) ||
          !g_file_test (hbx_tab_get_path (flow->tab), G_FILE_TEST_EXISTS));
}

static void
warning_closed_cb (int answer, gpointer flow)
{
  finish (flow, TRUE);
}

static void
written_cb (GObject *document, GAsyncResult *result, gpointer user_data)
{
  Flow *flow = user_data;
  g_autoptr (GError) error = NULL;

  if (hbx_document_save_finish (HBX_DOCUMENT (document), result, &error)) {
    const char *paths[] = { hbx_tab_get_path (flow->tab), NULL };
    const char *warning = hbx_document_get_save_warning (HBX_DOCUMENT (document));
    g_autofree char *advice = flow->moves && hbx_tab_get_setup (flow->tab) != NULL
                                  ? hbx_open_setup_dup_advice (hbx_tab_get_setup (flow->tab), FALSE)
                                  : NULL;

    hbx_recent_add (paths[0]);
    if (hbx_window_from_tab (flow->tab) != NULL)
      hbx_window_files_written (hbx_window_from_tab (flow->tab), paths);
    if (hbx_window_from_tab (flow->tab) != NULL && warning != NULL)
      hbx_dialog_tell (GTK_WIDGET (flow->tab), _ ("Earlier versions were removed"), warning, NULL,
                       warning_closed_cb, flow);
    else if (hbx_window_from_tab (flow->tab) != NULL && advice != NULL)
      hbx_dialog_tell (GTK_WIDGET (flow->tab), _ ("The Patch Is Saved"), advice, NULL,
                       warning_closed_cb, flow);
    else
      finish (flow, TRUE);
  } else if (hbx_window_from_tab (flow->tab) == NULL ||
             g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    finish (flow, FALSE);
  } else if (is_stranded_by (flow, error)) {
    ask_to_carry (flow);
  } else if (g_error_matches (error, HBX_ERROR, HBX_ERROR_CHANGED) &&
             !(flow->flags & HBX_SAVE_OVERWRITE_CHANGED) && find_holder (flow) == flow->tab) {
    ask_to_overwrite (flow);
  } else if (error->domain == HBX_BACKUP_ERROR) {
    ask_to_keep_nothing (flow, error->message);
  } else {
    fail (flow, error->message);
  }
}

static void
write_document (Flow *flow, HbxSaveFlags flags)
{
  flow->flags = flags;
  flow->moves = g_strcmp0 (flow->path, hbx_tab_get_path (flow->tab)) != 0;
  hbx_document_save_async (hbx_tab_get_document (flow->tab), flow->path, flags,
                           hbx_tab_begin_work (flow->tab), written_cb, flow);
}

/* The first save of a game setup's patch */

/* A game's folder has no mods, so its first place is Data already. */
static void
place_picked_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;
  const HbxSetup *setup = hbx_tab_get_reading (flow->tab);

  if (answer == HBX_DIALOG_CANCELLED || setup == NULL) {
    finish (flow, FALSE);
    return;
  }
  flow->below = answer <= (setup->profiles != NULL) ? hbx_tab_get_title (flow->tab) : NULL;
  if (flow->below != NULL)
    target_chosen_cb (answer == 0 ? setup->own_mod : setup->data, flow);
  else
    choose_target (flow);
}

static void
pick_place (Flow *flow)
{
  const HbxSetup *setup = hbx_tab_get_reading (flow->tab);
  g_autofree char *name = g_filename_display_basename (setup->own_mod);
  g_autofree char *mod =
      g_strdup_printf (g_file_test (setup->own_mod, G_FILE_TEST_IS_DIR) ? _ ("In the mod “%s”")
                                                                        : _ ("In a new mod, “%s”"),
                       name);
  g_autofree char *body =
      g_strdup_printf (_ ("“%s” is the only file that is written."), hbx_tab_get_title (flow->tab));
  const char *const options[] = { mod, _ ("In the game’s Data folder"),
                                  _ ("Under another name, or elsewhere"), NULL };

  hbx_dialog_pick (GTK_WIDGET (flow->tab), _ ("Where Should the Patch Go?"), body,
                   options + (setup->profiles == NULL), _ ("_Save"), place_picked_cb, flow);
}

void
hbx_save_flow_save (HbxTab *tab, HbxSavedFunc callback, gpointer user_data)
{
  Flow *flow = flow_new (tab, callback, user_data);

  flow->below = hbx_tab_get_member (tab);
  if (flow->path != NULL)
    write_document (flow, HBX_SAVE_NONE);
  else if (hbx_tab_get_setup (tab) != NULL)
    pick_place (flow);
  else if (hbx_tab_get_destination (tab) != NULL && hbx_data_path_is_safe (flow->below))
    target_chosen_cb (hbx_tab_get_destination (tab), flow);
  else
    choose_target (flow);
}

void
hbx_save_flow_save_as (HbxTab *tab)
{
  (hbx_tab_is_stranded (tab) ? ask_to_carry : choose_target) (flow_new (tab, NULL, NULL));
}

void
hbx_save_flow_carry (HbxTab *tab)
{
  ask_to_carry (flow_new (tab, NULL, NULL));
}
