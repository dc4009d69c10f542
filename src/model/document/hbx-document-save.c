/* A save in three parts: a snapshot is taken, any thread writes it, and the document adopts it. */

#include "hbx-backup-store.h"
#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-platform.h"
#include "hbx-safe-write.h"
#include "hbx-task.h"

typedef struct {
  HbxDocument *document;
  char *path;
  HbxSaveFlags flags;
  HbxGame game;
  guint64 state;
  HbxExtents *extents;
  GCancellable *cancellable;

  HbxSafeWrite *write; /* or NULL, to gather the bytes only */
  guint64 done;
  HbxFingerprint fingerprint;
  GByteArray *copy; /* NULL when too large to hold */
} Save;

static void
save_free (Save *save)
{
  g_object_unref (save->document);
  g_free (save->path);
  g_clear_pointer (&save->extents, hbx_extents_free);
  g_clear_object (&save->cancellable);
  g_clear_pointer (&save->copy, g_byte_array_unref);
  g_free (save);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Save, save_free)

static Save *
take_snapshot (HbxDocument *self, GError **error)
{
  g_autoptr (Save) save = g_new0 (Save, 1);

  save->document = g_object_ref (self);
  save->game = hbx_document_get_game (self);
  save->state = hbx_document_get_state (self);
  save->extents = HBX_DOCUMENT_GET_CLASS (self)->snapshot (self, error);
  return save->extents != NULL ? g_steal_pointer (&save) : NULL;
}

static Save *
begin_save (HbxDocument *self, const char *path, HbxSaveFlags flags, GError **error)
{
  const char *target = path != NULL ? path : hbx_document_get_path (self);
  Save *save;

  if (target == NULL || hbx_document_get_saving (self)) {
    hbx_fail (error, HBX_ERROR_VALUE, "%s: %s", hbx_document_get_title (self),
              target == NULL ? _ ("no file name has been chosen") : _ ("a save is under way"));
    return NULL;
  }
  save = take_snapshot (self, error);
  if (save != NULL && HBX_DOCUMENT_GET_CLASS (self)->prepare_save != NULL &&
      !HBX_DOCUMENT_GET_CLASS (self)->prepare_save (self, target, error))
    g_clear_pointer (&save, save_free);
  if (save == NULL) {
    hbx_fail_in_file (error, target);
    return NULL;
  }
  save->path = g_strdup (target);
  save->flags = flags;
  if (save->extents->size <= HBX_MAX_HELD_SIZE)
    save->copy = g_byte_array_sized_new (save->extents->size);
  g_atomic_int_set (&hbx_document_get_origin (self)->save_permille, 0);
  hbx_document_set_saving (self, TRUE);
  return save;
}

static gboolean
write_cb (const guint8 *data, gsize size, gpointer user_data, GError **error)
{
  Save *save = user_data;

  save->done += size;
  if (save->copy != NULL)
    g_byte_array_append (save->copy, data, size);
  g_atomic_int_set (&hbx_document_get_origin (save->document)->save_permille,
                    (int) (save->done * 1000 / save->extents->size));
  return !g_cancellable_set_error_if_cancelled (save->cancellable, error) &&
         (save->write == NULL || hbx_safe_write_append (save->write, data, size, error));
}

static gboolean
is_streamed (Save *save)
{
  return save->extents->has_ranges && hbx_document_get_origin (save->document)->held == NULL;
}

static gboolean
stream_extents (Save *save, GError **error)
{
  const HbxOrigin *origin = hbx_document_get_origin (save->document);
  g_autoptr (HbxSource) file = NULL;

  if (!is_streamed (save))
    return hbx_extents_stream (save->extents, origin->held, write_cb, save, error);

  /* Checked after the copy, so that a change during it is seen too. */
  file = hbx_source_new_for_path (origin->path, error);
  return file != NULL &&
         (hbx_source_get_size (file) != origin->fingerprint.size ||
          hbx_extents_stream (save->extents, file, write_cb, save, error)) &&
         hbx_fingerprint_check (&origin->fingerprint, file, save->cancellable, error);
}

/* A plugin that lacks a whole group still parses. */
static gboolean
is_complete (Save *save, const HbxSource *written, GError **error)
{
  HbxFingerprint wanted = hbx_safe_write_get_fingerprint (save->write);
  HbxFingerprint found = { hbx_source_get_size (written), wanted.crc };

  if (found.size <= HBX_MAX_HELD_SIZE &&
      !hbx_fingerprint_take (&found, written, save->cancellable, error))
    return FALSE;
  return hbx_fingerprint_equal (found, wanted) ||
         hbx_fail (error, HBX_ERROR_DAMAGED, _ ("the disk holds other bytes than were written"));
}

static gboolean
verify_written (Save *save, GError **error)
{
  g_autoptr (HbxSource) written = hbx_safe_write_reread (save->write, error);

  if (written != NULL &&
      HBX_DOCUMENT_GET_CLASS (save->document)->verify (written, save->game, error) &&
      is_complete (save, written, error))
    return TRUE;
  g_prefix_error (error, "%s: ", _ ("the new contents did not read back, so nothing was replaced"));
  return FALSE;
}

static gboolean
replaces_origin (Save *save)
{
  const char *origin = hbx_document_get_path (save->document);
  g_autofree char *from = origin != NULL ? hbx_platform_resolve (origin) : NULL;
  g_autofree char *to = hbx_platform_resolve (save->path);

  return from != NULL && g_strcmp0 (from, to) == 0 && g_file_test (to, G_FILE_TEST_EXISTS);
}

static gboolean
check_unchanged (Save *save, GError **error)
{
  const HbxFingerprint *known = &hbx_document_get_origin (save->document)->fingerprint;
  g_autoptr (HbxSource) file = NULL;

  if ((save->flags & HBX_SAVE_OVERWRITE_CHANGED) || !replaces_origin (save))
    return TRUE;
  hbx_safe_write_expect (save->write, *known);
  if (is_streamed (save))
    return TRUE;
  file = hbx_source_new_for_path (save->path, error);
  return file != NULL && hbx_fingerprint_check (known, file, save->cancellable, error);
}

static const char *
choose_time (Save *save)
{
  if (!HBX_DOCUMENT_GET_CLASS (save->document)->keeps_time)
    return NULL;
  return g_file_test (save->path, G_FILE_TEST_EXISTS) ? save->path
                                                      : hbx_document_get_path (save->document);
}

/* A slip of the name must not put a mesh in a plugin's place, or the other way round. A file that
 * came with such a name may keep it, and a script may use a name like "out" for both. */
static gboolean
check_kind (Save *save, GError **error)
{
  HbxFileKind kind = hbx_document_get_kind (save->document);
  HbxFileKind other = kind == HBX_FILE_MESH ? HBX_FILE_PLUGIN : HBX_FILE_MESH;
  const char *origin = hbx_document_get_path (save->document);
  g_autofree char *name = g_path_get_basename (save->path);
  gboolean replaces = strchr (name, '.') != NULL && hbx_file_kind_of_path (save->path) == other;
  gboolean misnamed = hbx_file_kind_from_name (name) == other &&
                      (origin == NULL || hbx_file_kind_from_name (origin) != other);

  if (!replaces && !misnamed)
    return TRUE;
  return hbx_fail (error, HBX_ERROR_VALUE, "%s",
                   kind == HBX_FILE_MESH
                       ? _ ("a mesh cannot take the place or the name of a plugin")
                       : _ ("a plugin cannot take the place or the name of a mesh"));
}

static gboolean
write_file (Save *save, GError **error)
{
  g_autoptr (HbxSafeWrite) write =
      check_kind (save, error) ? hbx_safe_write_new (save->path, error) : NULL;

  save->write = write;
  if (write != NULL && !(save->flags & HBX_SAVE_KEEP_NOTHING))
    hbx_safe_write_keep_replaced (write);
  if (write == NULL || !stream_extents (save, error) || !verify_written (save, error) ||
      !check_unchanged (save, error) || !hbx_safe_write_commit (write, choose_time (save), error))
    return hbx_fail_in_file (error, save->path);
  save->fingerprint = hbx_safe_write_get_fingerprint (write);
  if (HBX_DOCUMENT_GET_CLASS (save->document)->written != NULL)
    HBX_DOCUMENT_GET_CLASS (save->document)->written (save->document, save->path);
  return TRUE;
}

static gboolean
end_save (Save *save, gboolean written)
{
  HbxDocument *self = save->document;
  HbxOrigin *origin = hbx_document_get_origin (self);

  if (written) {
    g_autofree char *path = hbx_platform_make_absolute (save->path);

    g_clear_pointer (&origin->held, hbx_source_unref);
    if (save->copy != NULL) {
      g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (g_steal_pointer (&save->copy));

      origin->held = hbx_source_new_for_bytes (bytes);
    }
    origin->fingerprint = save->fingerprint;
    if (HBX_DOCUMENT_GET_CLASS (self)->saved != NULL)
      HBX_DOCUMENT_GET_CLASS (self)->saved (self);
    hbx_document_set_path (self, path);
    hbx_document_set_saved_state (self, save->state);
  }
  hbx_document_set_saving (self, FALSE);
  return written;
}

gboolean
hbx_document_save (HbxDocument *self, const char *path, HbxSaveFlags flags, GError **error)
{
  g_autoptr (Save) save = begin_save (self, path, flags, error);

  return save != NULL && end_save (save, write_file (save, error));
}

gboolean
hbx_document_save_unattended (HbxDocument *self, const char *path, GError **warning, GError **error)
{
  g_autoptr (GError) first = NULL;

  if (hbx_document_save (self, path, HBX_SAVE_NONE, &first))
    return TRUE;
  if (first->domain != HBX_BACKUP_ERROR) {
    g_propagate_error (error, g_steal_pointer (&first));
    return FALSE;
  }
  if (!hbx_document_save (self, path, HBX_SAVE_KEEP_NOTHING, error))
    return FALSE;
  g_propagate_error (warning, g_steal_pointer (&first));
  return TRUE;
}

static void
write_in_thread (GTask *worker, gpointer self, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (write_file (data, &error))
    g_task_return_boolean (worker, TRUE);
  else
    g_task_return_error (worker, error);
}

static void
written_cb (GObject *self, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (Save) save = g_task_get_task_data (G_TASK (result));
  GError *error = NULL;

  if (end_save (save, g_task_propagate_boolean (G_TASK (result), &error)))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
hbx_document_save_async (HbxDocument *self, const char *path, HbxSaveFlags flags,
                         GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data)
{
  /* The tasks are not given the cancellable: a save that got past its last check has happened. */
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);

  GError *error = NULL;
  Save *save = begin_save (self, path, flags, &error);

  if (save == NULL) {
    g_task_return_error (task, error);
    return;
  }
  g_set_object (&save->cancellable, cancellable);
  hbx_task_run (NULL, NULL, write_in_thread, save, NULL, written_cb, g_steal_pointer (&task));
}

gboolean
hbx_document_save_finish (HbxDocument *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error);
}

double
hbx_document_get_save_progress (HbxDocument *self)
{
  return g_atomic_int_get (&hbx_document_get_origin (self)->save_permille) / 1000.0;
}

GBytes *
hbx_document_dup_bytes (HbxDocument *self, GError **error)
{
  g_autoptr (Save) save = NULL;

  g_return_val_if_fail (!hbx_document_get_saving (self), NULL);

  save = take_snapshot (self, error);
  if (save == NULL)
    return NULL;
  save->copy = g_byte_array_new ();
  if (!stream_extents (save, error))
    return NULL;
  return g_byte_array_free_to_bytes (g_steal_pointer (&save->copy));
}

static void
export_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  const char *path = ((GStrv) data)[0], *text = ((GStrv) data)[1];
  GError *error = NULL;

  if (hbx_file_kind_from_name (path) != HBX_FILE_NONE)
    hbx_fail (&error, HBX_ERROR_VALUE, _ ("this is the name of a game file; end it with .json"));
  if (error != NULL || !hbx_safe_write_export (path, text, strlen (text), &error))
    hbx_fail_in_file (&error, path);
  hbx_task_end (task, error);
}

void
hbx_document_export_async (HbxDocument *self, const char *path, GAsyncReadyCallback callback,
                           gpointer user_data)
{
  char *job[] = { g_strdup (path), hbx_document_dup_listing (self), NULL };

  hbx_task_run (NULL, NULL, export_in_thread, g_memdup2 (job, sizeof job),
                (GDestroyNotify) g_strfreev, callback, user_data);
}

gboolean
hbx_document_export_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
