#include "hbx-recovery.h"

#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-open.h"
#include "hbx-platform.h"
#include "hbx-task.h"

static void
clear_orphan (gpointer data)
{
  HbxOrphan *orphan = data;

  g_clear_pointer (&orphan->slot, hbx_draft_slot_free);
  g_clear_pointer (&orphan->draft, hbx_draft_free);
  g_clear_object (&orphan->document);
}

void
hbx_recovery_add_failure (HbxRecovery *self, const char *message, const char *kept)
{
  g_autofree char *name = g_filename_display_name (kept);

  g_string_append_printf (self->failures, "%s\n", message);
  g_string_append_printf (self->failures, _ ("The recovery file is kept as %s"), name);
  g_string_append (self->failures, "\n\n");
}

static void
find_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  HbxRecovery *self = data;
  g_autoptr (GPtrArray) slots = hbx_draft_slot_claim_orphans ();

  while (slots->len > 0) {
    g_autoptr (HbxDraftSlot) slot = g_ptr_array_steal_index (slots, 0);
    g_autofree char *aside = g_strconcat (slot->path, ".damaged", NULL);
    g_autoptr (GError) error = NULL;
    HbxOrphan orphan = { .draft = hbx_draft_read (slot->path, &error) };

    if (orphan.draft != NULL) {
      orphan.time = hbx_platform_stamp (slot->path).modified / 1000;
      orphan.slot = g_steal_pointer (&slot);
      g_array_append_val (self->orphans, orphan);
    } else if (g_error_matches (error, HBX_ERROR, HBX_ERROR_DAMAGED) &&
               g_rename (slot->path, aside) == 0) {
      hbx_recovery_add_failure (self, error->message, aside);
    } else if (!g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT)) {
      hbx_recovery_add_failure (self, error->message, slot->path);
    }
  }
  g_task_return_boolean (task, TRUE);
}

static void
open_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  HbxRecovery *self = data;

  for (guint i = 0; i < self->orphans->len; i++) {
    HbxOrphan *orphan = &g_array_index (self->orphans, HbxOrphan, i);
    g_autoptr (GError) error = NULL;

    orphan->document = hbx_document_open_draft (orphan->draft, &error);
    if (orphan->document == NULL)
      hbx_recovery_add_failure (self, error->message, orphan->slot->path);
  }
  g_task_return_boolean (task, TRUE);
}

HbxRecovery *
hbx_recovery_new (void)
{
  HbxRecovery *self = g_new (HbxRecovery, 1);

  *self = (HbxRecovery){ g_array_new (FALSE, FALSE, sizeof (HbxOrphan)), g_string_new (NULL) };
  g_array_set_clear_func (self->orphans, clear_orphan);
  return self;
}

void
hbx_recovery_free (HbxRecovery *self)
{
  g_array_unref (self->orphans);
  g_string_free (self->failures, TRUE);
  g_free (self);
}

void
hbx_recovery_find_async (HbxRecovery *self, GAsyncReadyCallback callback, gpointer user_data)
{
  hbx_task_run (NULL, NULL, find_in_thread, self, NULL, callback, user_data);
}

void
hbx_recovery_open_async (HbxRecovery *self, GAsyncReadyCallback callback, gpointer user_data)
{
  hbx_task_run (NULL, NULL, open_in_thread, self, NULL, callback, user_data);
}

void
hbx_recovery_discard (HbxRecovery *self)
{
  for (guint i = 0; i < self->orphans->len; i++)
    g_unlink (g_array_index (self->orphans, HbxOrphan, i).slot->path);
}
