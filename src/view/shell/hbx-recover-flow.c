#include "hbx-recover-flow.h"

#include <glib/gi18n.h>

#include "hbx-dialogs.h"
#include "hbx-recovery.h"
#include "hbx-settings.h"

#define MAX_LISTED 8

typedef struct {
  HbxWindow *window; /* weak */
  HbxRecovery *recovery;
} Flow;

enum {
  ANSWER_DISCARD,
  ANSWER_RECOVER,
};

static void
finish (Flow *flow)
{
  if (flow->window != NULL && flow->recovery->failures->len > 0)
    hbx_dialog_show_error (GTK_WIDGET (flow->window), _ ("Some edits could not be recovered"),
                           g_strchomp (flow->recovery->failures->str));
  g_clear_weak_pointer (&flow->window);
  hbx_recovery_free (flow->recovery);
  g_free (flow);
  g_application_release (g_application_get_default ());
}

static void
show (Flow *flow, HbxOrphan *orphan)
{
  const HbxDraft *draft = orphan->draft;
  const char *origin = draft->path != NULL ? draft->path : draft->archive;
  HbxTab *tab = origin != NULL ? hbx_window_find_tab (flow->window, origin, draft->member) : NULL;

  if (tab != NULL && (hbx_tab_get_modified (tab) || hbx_tab_get_saving (tab))) {
    g_autofree char *message =
        g_strdup_printf (_ ("%s: the file is open with other unsaved edits"), draft->title);

    hbx_recovery_add_failure (flow->recovery, message, orphan->slot->path);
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

  for (guint i = 0; flow->window != NULL && i < flow->recovery->orphans->len; i++)
    if (g_array_index (flow->recovery->orphans, HbxOrphan, i).document != NULL)
      show (flow, &g_array_index (flow->recovery->orphans, HbxOrphan, i));
  finish (flow);
}

static void
answered_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  if (answer == ANSWER_DISCARD)
    hbx_recovery_discard (flow->recovery);
  if (answer == ANSWER_RECOVER)
    hbx_recovery_open_async (flow->recovery, opened_cb, flow);
  else
    finish (flow);
}

static void
describe (GString *body, const HbxOrphan *orphan)
{
  const HbxDraft *draft = orphan->draft;
  g_autofree char *time = hbx_text_format_time (orphan->time);
  g_autofree char *place = draft->path != NULL      ? hbx_recent_describe_folder (draft->path)
                           : draft->archive != NULL ? g_filename_display_name (draft->archive)
                                                    : g_strdup (_ ("Not saved to a file yet"));

  g_string_append (body, "\n\n");
  /* Translators: the name of a file, and a date and a time. */
  g_string_append_printf (body, _ ("%s, edited %s"), draft->title, time);
  g_string_append_printf (body, "\n%s", place);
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
  guint count = flow->recovery->orphans->len;
  g_autoptr (GString) body = g_string_new (
      _ ("Hitbox ended before these were saved. Recovering changes no file until you save."));

  if (flow->window == NULL || count == 0) {
    finish (flow);
    return;
  }
  for (guint i = 0; i < MIN (count, MAX_LISTED); i++)
    describe (body, &g_array_index (flow->recovery->orphans, HbxOrphan, i));
  if (count > MAX_LISTED)
    g_string_append_printf (g_string_append (body, "\n\n"),
                            ngettext ("and %u more", "and %u more", count - MAX_LISTED),
                            count - MAX_LISTED);
  hbx_dialog_offer (GTK_WIDGET (flow->window), _ ("Recover unsaved edits?"), body->str, buttons,
                    answered_cb, flow);
}

void
hbx_recover_flow_offer (HbxWindow *window)
{
  Flow *flow = g_new0 (Flow, 1);

  g_application_hold (g_application_get_default ());
  g_set_weak_pointer (&flow->window, window);
  flow->recovery = hbx_recovery_new ();
  hbx_recovery_find_async (flow->recovery, found_cb, flow);
}
