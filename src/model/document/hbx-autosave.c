#include "hbx-autosave.h"

#include <glib/gstdio.h>

#include "hbx-task.h"

#define DELAY_MS 1000

struct _HbxAutosave {
  HbxDocument *document; /* NULL once ended */
  char *archive;
  HbxAutosaveFunc report;
  gpointer user_data;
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
  if (self->document != NULL)
    self->report (self->user_data, error);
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

  self->timer = 0;
  if (hbx_document_get_saving (self->document))
    return;
  self->writing = hbx_draft_take (
      self->document, hbx_document_get_path (self->document) == NULL ? self->archive : NULL,
      &error);
  if (self->writing == NULL) {
    report (self, error);
    return;
  }
  if (self->slot == NULL)
    self->slot = hbx_draft_slot_new ();
  self->held = g_application_get_default ();
  if (self->held != NULL)
    g_application_hold (self->held);
  hbx_task_run (NULL, NULL, write_in_thread, self, NULL, written_cb, self);
}

static void
update (HbxAutosave *self)
{
  self->behind = self->writing != NULL;
  if (self->behind)
    return;
  if (self->document != NULL && hbx_document_get_modified (self->document)) {
    if (self->timer == 0)
      self->timer = g_timeout_add_once (DELAY_MS, delay_over_cb, self);
    return;
  }
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->slot != NULL)
    g_unlink (self->slot->path);
  g_clear_pointer (&self->slot, hbx_draft_slot_free);
  report (self, NULL);
  if (self->document == NULL) {
    g_free (self->archive);
    g_free (self);
  }
}

HbxAutosave *
hbx_autosave_new (HbxDocument *document, const char *archive, HbxAutosaveFunc report_func,
                  gpointer user_data)
{
  HbxAutosave *self = g_new (HbxAutosave, 1);

  *self = (HbxAutosave){ document, g_strdup (archive), report_func, user_data };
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
  g_signal_handlers_disconnect_by_data (self->document, self);
  self->document = NULL;
  update (self);
}
