#include "hbx-autosave.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "hbx-draft.h"

#define DELAY_MS 1000

struct _HbxAutosave {
  HbxTab *tab; /* NULL once ended */
  HbxDraftSlot *slot;
  HbxDraft *writing;
  gboolean behind; /* the document changed during the write */
  guint timer;
  GApplication *held; /* during the write, so that a quit leaves no draft behind */
};

static void update (HbxAutosave *self);

static void
report (HbxAutosave *self, const GError *error)
{
  g_autofree char *text =
      error == NULL
          ? NULL
          : g_strdup_printf (_ ("The latest edits would be lost in a crash: %s"), error->message);

  if (self->tab != NULL)
    hbx_tab_set_warning (self->tab, text);
}

static void
write_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  const HbxAutosave *self = data;
  GError *error = NULL;

  if (hbx_draft_write (self->writing, self->slot->path, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
written_cb (GObject *object, GAsyncResult *result, gpointer user_data)
{
  HbxAutosave *self = user_data;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  report (self, error);
  g_clear_pointer (&self->writing, hbx_draft_free);
  g_clear_pointer (&self->held, g_application_release);
  if (self->behind)
    update (self);
}

static void
delay_over_cb (gpointer user_data)
{
  HbxAutosave *self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GTask) task = NULL;

  self->timer = 0;
  if (hbx_tab_get_saving (self->tab))
    return;
  self->writing =
      hbx_draft_take (hbx_tab_get_document (self->tab), hbx_tab_get_archive (self->tab), &error);
  if (self->writing == NULL) {
    report (self, error);
    return;
  }
  if (self->slot == NULL)
    self->slot = hbx_draft_slot_new ();
  self->held = g_application_get_default ();
  if (self->held != NULL)
    g_application_hold (self->held);
  task = g_task_new (NULL, NULL, written_cb, self);
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, write_in_thread);
}

static void
update (HbxAutosave *self)
{
  self->behind = self->writing != NULL;
  if (self->behind)
    return;
  if (self->tab != NULL && hbx_tab_get_modified (self->tab)) {
    if (self->timer == 0)
      self->timer = g_timeout_add_once (DELAY_MS, delay_over_cb, self);
    return;
  }
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->slot != NULL)
    g_unlink (self->slot->path);
  g_clear_pointer (&self->slot, hbx_draft_slot_free);
  report (self, NULL);
  if (self->tab == NULL)
    g_free (self);
}

HbxAutosave *
hbx_autosave_new (HbxTab *tab)
{
  HbxAutosave *self = g_new0 (HbxAutosave, 1);
  HbxDocument *document = hbx_tab_get_document (tab);

  self->tab = tab;
  g_signal_connect_swapped (document, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (document, "notify::saving", G_CALLBACK (update), self);
  update (self);
  return self;
}

void
hbx_autosave_adopt (HbxAutosave *self, HbxDraftSlot *slot)
{
  g_return_if_fail (self->slot == NULL);

  self->slot = slot;
}

void
hbx_autosave_end (HbxAutosave *self)
{
  g_signal_handlers_disconnect_by_data (hbx_tab_get_document (self->tab), self);
  self->tab = NULL;
  update (self);
}
