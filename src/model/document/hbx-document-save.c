/* A save in three parts: a snapshot is taken, any thread writes it, and the document adopts it. */

#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-platform.h"
#include "hbx-task.h"

struct _HbxSave {
  HbxDocument *document;
  char *path;
  HbxSaveFlags flags;
  HbxGame game;
  guint64 state;
  HbxExtents *extents;
  GCancellable *cancellable;

  HbxSafetyNet net;    /* unless it is one of a batch */
  HbxSafeWrite *write; /* or NULL, to gather the bytes only */
  guint64 done;
  HbxFingerprint fingerprint;
  HbxFingerprint seen; /* of the original, as far as it has been streamed */
  GByteArray *copy;    /* NULL when it is not to be held */
};

void
hbx_save_free (HbxSave *self)
{
  g_clear_pointer (&self->write, hbx_safe_write_free);
  g_object_unref (self->document);
  g_free (self->path);
  g_clear_pointer (&self->extents, hbx_extents_free);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->copy, g_byte_array_unref);
  g_free (self);
}

static void
waiting_cb (const char *message, gpointer document)
{
  g_atomic_int_set (&hbx_document_get_origin (document)->save_waiting, message != NULL);
}

void
hbx_document_spread_net (HbxDocument *self, HbxSafetyNet *net, gboolean keeps)
{
  *net = (HbxSafetyNet){ keeps ? hbx_backup_store_new () : NULL, NULL, waiting_cb, self };
  g_atomic_int_set (&hbx_document_get_origin (self)->save_permille, 0);
}

void
hbx_document_fold_net (HbxDocument *self, HbxSafetyNet *net)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  HbxOrigin *origin = hbx_document_get_origin (self);

  if (net->store != NULL)
    hbx_backup_store_take_warnings (net->store, warnings);
  g_clear_pointer (&net->store, hbx_backup_store_free);
  g_free (origin->save_warning);
  origin->save_warning = warnings->len > 0 ? g_strdup (warnings->pdata[0]) : NULL;
}

static HbxSave *
take_snapshot (HbxDocument *self, GError **error)
{
  g_autoptr (HbxSave) save = g_new0 (HbxSave, 1);

  save->document = g_object_ref (self);
  save->game = hbx_document_get_game (self);
  save->state = hbx_document_get_state (self);
  save->extents = HBX_DOCUMENT_GET_CLASS (self)->snapshot (self, error);
  return save->extents != NULL ? g_steal_pointer (&save) : NULL;
}

static HbxSave *
begin_save (HbxDocument *self, const char *path, HbxSaveFlags flags, GError **error)
{
  const char *target = path != NULL ? path : hbx_document_get_path (self);
  HbxSave *save;

  if (target == NULL || hbx_document_get_saving (self)) {
    hbx_fail (error, HBX_ERROR_VALUE, "%s: %s", hbx_document_get_title (self),
              target == NULL ? _ ("no file name has been chosen") : _ ("a save is under way"));
    return NULL;
  }
  save = take_snapshot (self, error);
  if (save != NULL && HBX_DOCUMENT_GET_CLASS (self)->prepare_save != NULL &&
      !HBX_DOCUMENT_GET_CLASS (self)->prepare_save (self, target, error))
    g_clear_pointer (&save, hbx_save_free);
  if (save == NULL) {
    hbx_fail_in_file (error, target);
    return NULL;
  }
  save->path = g_strdup (target);
  save->flags = flags;
  return save;
}

static gboolean
write_known (HbxSave *save, const guint8 *data, HbxFingerprint known, GError **error)
{
  save->done += known.size;
  if (save->copy != NULL)
    g_byte_array_append (save->copy, data, known.size);
  g_atomic_int_set (&hbx_document_get_origin (save->document)->save_permille,
                    (int) (save->done * 1000 / save->extents->size));
  return !g_cancellable_set_error_if_cancelled (save->cancellable, error) &&
         (save->write == NULL || hbx_safe_write_append_known (save->write, data, known, error));
}

static gboolean
write_cb (const guint8 *data, gsize size, gpointer save, GError **error)
{
  HbxFingerprint known = { 0 };

  hbx_fingerprint_add (&known, data, size);
  return write_known (save, data, known, error);
}

static gboolean
copy_cb (const guint8 *data, gsize size, gpointer save, GError **error)
{
  HbxFingerprint known = { 0 };

  hbx_fingerprint_add (&known, data, size);
  hbx_fingerprint_join (&((HbxSave *) save)->seen, known);
  return write_known (save, data, known, error);
}

static gboolean
is_streamed (HbxSave *save)
{
  return save->extents->has_ranges && hbx_document_get_origin (save->document)->held == NULL;
}

static gboolean
stream_extents (HbxSave *save, GError **error)
{
  const HbxOrigin *origin = hbx_document_get_origin (save->document);
  g_autoptr (HbxSource) file = NULL;

  if (!is_streamed (save))
    return hbx_extents_stream (save->extents, origin->held, write_cb, save, error);

  /* The ranges come in the file's order. So one reading both copies them and shows that they, and
   * the bytes between them, are what was opened. */
  file = hbx_source_new_for_path (origin->path, error);
  if (file == NULL)
    return FALSE;
  if (hbx_source_get_size (file) != origin->fingerprint.size)
    return hbx_fingerprint_fail_changed (error);
  for (guint i = 0; i < save->extents->extents->len; i++) {
    const HbxExtent *extent = &g_array_index (save->extents->extents, HbxExtent, i);

    if ((extent->bytes == NULL &&
         !hbx_fingerprint_extend (&save->seen, file, extent->offset, save->cancellable, error)) ||
        !hbx_extent_stream (extent, file, extent->bytes == NULL ? copy_cb : write_cb, save, error))
      return FALSE;
  }
  return hbx_fingerprint_extend (&save->seen, file, origin->fingerprint.size, save->cancellable,
                                 error) &&
         (hbx_fingerprint_equal (save->seen, origin->fingerprint) ||
          hbx_fingerprint_fail_changed (error));
}

/* A plugin that lacks a whole group still parses. */
static gboolean
is_complete (HbxSave *save, const HbxSource *written, GError **error)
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
verify_written (HbxSave *save, GError **error)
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
replaces_origin (HbxSave *save)
{
  const char *origin = hbx_document_get_path (save->document);
  g_autofree char *from = origin != NULL ? hbx_platform_resolve (origin) : NULL;
  g_autofree char *to = hbx_platform_resolve (save->path);

  return from != NULL && g_strcmp0 (from, to) == 0 && g_file_test (to, G_FILE_TEST_EXISTS);
}

static gboolean
check_unchanged (HbxSave *save, GError **error)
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

static void
keep_time (HbxSave *save)
{
  const char *origin = hbx_document_get_path (save->document);
  HbxFileStamp stamp = { 0 };

  if (!HBX_DOCUMENT_GET_CLASS (save->document)->keeps_time)
    return;
  stamp = hbx_platform_stamp (save->path);
  if (stamp.n_names == 0 && origin != NULL)
    stamp = hbx_platform_stamp (origin);
  if (stamp.n_names > 0)
    hbx_safe_write_set_time (save->write, stamp.modified);
}

/* A slip of the name must not put a mesh in a plugin's place, or the other way round. A file that
 * came with such a name may keep it, and a script may use a name like "out" for both. */
static gboolean
check_kind (HbxSave *save, GError **error)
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
stage (HbxSave *save, HbxSafetyNet *net, GError **error)
{
  save->write = check_kind (save, error) ? hbx_safe_write_new (save->path, net, error) : NULL;
  return (save->write != NULL && stream_extents (save, error) && verify_written (save, error) &&
          check_unchanged (save, error)) ||
         hbx_fail_in_file (error, save->path);
}

HbxSave *
hbx_save_stage (HbxDocument *document, const char *path, HbxSafetyNet *net, GError **error)
{
  g_autoptr (HbxSave) self = begin_save (document, path, HBX_SAVE_NONE, error);

  if (self == NULL || !stage (self, net, error))
    return NULL;
  g_clear_pointer (&self->extents, hbx_extents_free);
  return g_steal_pointer (&self);
}

void
hbx_save_start_flush (HbxSave *self)
{
  hbx_safe_write_start_flush (self->write);
}

gboolean
hbx_save_announce (HbxSave *self, GError **error)
{
  return hbx_safe_write_announce (self->write, error) || hbx_fail_in_file (error, self->path);
}

gboolean
hbx_save_commit (HbxSave *self, GError **error)
{
  keep_time (self);
  if (!hbx_safe_write_commit (self->write, error))
    return hbx_fail_in_file (error, self->path);
  self->fingerprint = hbx_safe_write_get_fingerprint (self->write);
  if (HBX_DOCUMENT_GET_CLASS (self->document)->written != NULL)
    HBX_DOCUMENT_GET_CLASS (self->document)->written (self->document, self->path);
  return TRUE;
}

guint64
hbx_save_get_size (HbxSave *self)
{
  return self->done;
}

/* A save that the document goes on from. */
static HbxSave *
begin_own_save (HbxDocument *self, const char *path, HbxSaveFlags flags, GError **error)
{
  HbxSave *save = begin_save (self, path, flags, error);

  if (save == NULL)
    return NULL;
  if (save->extents->size <= HBX_MAX_HELD_SIZE)
    save->copy = g_byte_array_sized_new (save->extents->size);
  hbx_document_spread_net (self, &save->net, !(flags & HBX_SAVE_KEEP_NOTHING));
  hbx_document_set_saving (self, TRUE);
  return save;
}

static gboolean
write_file (HbxSave *save, GError **error)
{
  gboolean written = stage (save, &save->net, error) && hbx_save_commit (save, error);

  g_clear_pointer (&save->write, hbx_safe_write_free);
  return written;
}

static gboolean
end_save (HbxSave *save, gboolean written)
{
  HbxDocument *self = save->document;
  HbxOrigin *origin = hbx_document_get_origin (self);

  hbx_document_fold_net (self, &save->net);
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
  g_autoptr (HbxSave) save = begin_own_save (self, path, flags, error);

  return save != NULL && end_save (save, write_file (save, error));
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
  g_autoptr (HbxSave) save = g_task_get_task_data (G_TASK (result));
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
  HbxSave *save = begin_own_save (self, path, flags, &error);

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

gboolean
hbx_document_get_save_waiting (HbxDocument *self)
{
  return g_atomic_int_get (&hbx_document_get_origin (self)->save_waiting);
}

const char *
hbx_document_get_save_warning (HbxDocument *self)
{
  return hbx_document_get_origin (self)->save_warning;
}

gboolean
hbx_document_needs_file (HbxDocument *self)
{
  const HbxOrigin *origin = hbx_document_get_origin (self);

  return hbx_document_get_kind (self) == HBX_FILE_PLUGIN && origin->path != NULL &&
         origin->held == NULL;
}

GBytes *
hbx_document_dup_bytes (HbxDocument *self, GError **error)
{
  g_autoptr (HbxSave) save = NULL;

  g_return_val_if_fail (!hbx_document_get_saving (self), NULL);

  save = take_snapshot (self, error);
  if (save == NULL)
    return NULL;
  save->copy = g_byte_array_new ();
  if (!stream_extents (save, error))
    return NULL;
  return g_byte_array_free_to_bytes (g_steal_pointer (&save->copy));
}
