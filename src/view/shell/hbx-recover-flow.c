#include "hbx-recover-flow.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "hbx-dialogs.h"
#include "hbx-draft.h"
#include "hbx-error.h"

#define MAX_LISTED 10

typedef struct {
  HbxDraftSlot *slot;
  HbxDraft *draft;
  HbxDocument *document;
} Orphan;

typedef struct {
  HbxWindow *window; /* weak */
  GArray *orphans;
  GString *failures;
} Flow;

enum {
  ANSWER_DISCARD,
  ANSWER_RECOVER,
};

static void
clear_orphan (gpointer data)
{
  Orphan *orphan = data;

  g_clear_pointer (&orphan->slot, hbx_draft_slot_free);
  g_clear_pointer (&orphan->draft, hbx_draft_free);
  g_clear_object (&orphan->document);
}

static void
add_failure (Flow *flow, const char *message, const char *kept)
{
  g_autofree char *name = g_filename_display_name (kept);

  g_string_append_printf (flow->failures, "%s\n", message);
  g_string_append_printf (flow->failures, _ ("The recovery file is kept as %s"), name);
  g_string_append (flow->failures, "\n\n");
}

static void
finish (Flow *flow)
{
  if (flow->window != NULL && flow->failures->len > 0)
    hbx_dialog_show_error (GTK_WIDGET (flow->window), _ ("Some edits could not be recovered"),
                           g_strchomp (flow->failures->str));
  g_clear_weak_pointer (&flow->window);
  g_array_unref (flow->orphans);
  g_string_free (flow->failures, TRUE);
  g_free (flow);
  g_application_release (g_application_get_default ());
}

static void
run (Flow *flow, GTaskThreadFunc work, GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, flow);

  g_task_set_task_data (task, flow, NULL);
  g_task_run_in_thread (task, work);
}

static void
open_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Flow *flow = data;

  for (guint i = 0; i < flow->orphans->len; i++) {
    Orphan *orphan = &g_array_index (flow->orphans, Orphan, i);
    g_autoptr (GError) error = NULL;

    orphan->document = hbx_draft_open (orphan->draft, &error);
    if (orphan->document == NULL)
      add_failure (flow, error->message, orphan->slot->path);
  }
  g_task_return_boolean (task, TRUE);
}

static void
show (Flow *flow, Orphan *orphan)
{
  const HbxDraft *draft = orphan->draft;
  const char *origin = draft->path != NULL ? draft->path : draft->archive;
  HbxTab *tab =
      origin != NULL ? hbx_window_find_member (flow->window, origin, draft->member) : NULL;

  if (tab != NULL && (hbx_tab_get_modified (tab) || hbx_tab_get_saving (tab))) {
    g_autofree char *message =
        g_strdup_printf (_ ("%s: the file is open with other unsaved edits"), draft->title);

    add_failure (flow, message, orphan->slot->path);
    return;
  }
  if (tab != NULL)
    hbx_window_remove_tab (flow->window, tab);
  tab = hbx_tab_new (NULL, NULL);
  if (draft->archive != NULL && draft->member != NULL)
    hbx_tab_set_member (tab, draft->archive, draft->member);
  hbx_tab_set_recovered (tab, orphan->document, g_steal_pointer (&orphan->slot));
  hbx_window_add_tab (flow->window, tab);
}

static void
opened_cb (GObject *object, GAsyncResult *result, gpointer user_data)
{
  Flow *flow = user_data;

  for (guint i = 0; flow->window != NULL && i < flow->orphans->len; i++)
    if (g_array_index (flow->orphans, Orphan, i).document != NULL)
      show (flow, &g_array_index (flow->orphans, Orphan, i));
  finish (flow);
}

static void
answered_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  for (guint i = 0; answer == ANSWER_DISCARD && i < flow->orphans->len; i++)
    g_unlink (g_array_index (flow->orphans, Orphan, i).slot->path);
  if (answer == ANSWER_RECOVER)
    run (flow, open_in_thread, opened_cb);
  else
    finish (flow);
}

static void
found_cb (GObject *object, GAsyncResult *result, gpointer user_data)
{
  const HbxDialogButton buttons[] = {
    [ANSWER_DISCARD] = { _ ("_Discard"), HBX_BUTTON_DESTRUCTIVE },
    [ANSWER_RECOVER] = { _ ("_Recover"), HBX_BUTTON_SUGGESTED },
    { NULL },
  };
  Flow *flow = user_data;
  guint count = flow->orphans->len;
  g_autoptr (GString) body = g_string_new (
      _ ("Hitbox ended before these were saved. Recovering changes no file until you save."));

  if (flow->window == NULL || count == 0) {
    finish (flow);
    return;
  }
  g_string_append_c (body, '\n');
  for (guint i = 0; i < MIN (count, MAX_LISTED); i++)
    g_string_append_printf (body, "\n%s", g_array_index (flow->orphans, Orphan, i).draft->title);
  if (count > MAX_LISTED)
    g_string_append_printf (g_string_append_c (body, '\n'),
                            ngettext ("and %u more", "and %u more", count - MAX_LISTED),
                            count - MAX_LISTED);
  hbx_dialog_offer (GTK_WIDGET (flow->window), _ ("Recover unsaved edits?"), body->str, buttons,
                    answered_cb, flow);
}

static void
find_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Flow *flow = data;
  g_autoptr (GPtrArray) slots = hbx_draft_slot_claim_orphans ();

  while (slots->len > 0) {
    g_autoptr (HbxDraftSlot) slot = g_ptr_array_steal_index (slots, 0);
    g_autofree char *aside = g_strconcat (slot->path, ".damaged", NULL);
    g_autoptr (GError) error = NULL;
    Orphan orphan = { .draft = hbx_draft_read (slot->path, &error) };

    if (orphan.draft != NULL) {
      orphan.slot = g_steal_pointer (&slot);
      g_array_append_val (flow->orphans, orphan);
    } else if (g_error_matches (error, HBX_ERROR, HBX_ERROR_DAMAGED) &&
               g_rename (slot->path, aside) == 0) {
      add_failure (flow, error->message, aside);
    } else if (!g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT)) {
      add_failure (flow, error->message, slot->path);
    }
  }
  g_task_return_boolean (task, TRUE);
}

void
hbx_recover_flow_offer (HbxWindow *window)
{
  Flow *flow = g_new0 (Flow, 1);

  g_application_hold (g_application_get_default ());
  g_set_weak_pointer (&flow->window, window);
  flow->orphans = g_array_new (FALSE, FALSE, sizeof (Orphan));
  g_array_set_clear_func (flow->orphans, clear_orphan);
  flow->failures = g_string_new (NULL);
  run (flow, find_in_thread, found_cb);
}
