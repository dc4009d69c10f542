#include "hbx-restore.h"

#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-platform.h"
#include "hbx-safe-write.h"
#include "hbx-task.h"

GArray *
hbx_restore_list (const char *path)
{
  g_autofree char *resolved = hbx_platform_resolve (path);
  g_autofree char *folder = hbx_backups_locate (resolved != NULL ? resolved : path);
  GArray *versions = hbx_backups_list (folder);

  for (guint i = versions->len; i > 0; i--)
    if (hbx_backup_is_live (&g_array_index (versions, HbxBackup, i - 1), path))
      g_array_remove_index (versions, i - 1);
  return versions;
}

static void
list_in_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  g_task_return_pointer (task, hbx_restore_list (path), (GDestroyNotify) g_array_unref);
}

void
hbx_restore_list_async (const char *path, GAsyncReadyCallback callback, gpointer user_data)
{
  hbx_task_run (NULL, NULL, list_in_thread, g_strdup (path), g_free, callback, user_data);
}

GArray *
hbx_restore_list_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

static gboolean
append_cb (const guint8 *data, gsize size, gpointer write, GError **error)
{
  return hbx_safe_write_append (write, data, size, error);
}

gboolean
hbx_restore (const char *path, const HbxBackup *version, GError **error)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_path (version->path, error);
  g_autoptr (HbxSafeWrite) write = source != NULL ? hbx_safe_write_new (path, error) : NULL;
  gboolean is_plugin = hbx_file_kind_of_path (version->path) == HBX_FILE_PLUGIN;

  if (write == NULL || !hbx_extents_stream_whole (source, append_cb, write, error))
    return FALSE;
  if (!hbx_fingerprint_equal (hbx_safe_write_get_fingerprint (write), version->fingerprint))
    return hbx_fail (error, HBX_ERROR_DAMAGED,
                     _ ("the kept version is damaged, so nothing was replaced"));
  hbx_safe_write_keep_replaced (write);
  return hbx_safe_write_commit (write, is_plugin ? path : NULL, error);
}

static void
restore_in_thread (GTask *task, gpointer document, gpointer version, GCancellable *cancellable)
{
  GError *error = NULL;

  if (hbx_restore (hbx_document_get_path (document), version, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
hbx_restore_async (HbxDocument *document, const HbxBackup *version, GAsyncReadyCallback callback,
                   gpointer user_data)
{
  g_return_if_fail (!hbx_document_get_saving (document));

  g_atomic_int_set (&hbx_document_get_origin (document)->save_permille, 0);
  hbx_document_set_saving (document, TRUE);
  hbx_task_run (document, NULL, restore_in_thread, (gpointer) version, NULL, callback, user_data);
}

gboolean
hbx_restore_finish (HbxDocument *document, GAsyncResult *result, GError **error)
{
  hbx_document_set_saving (document, FALSE);
  return g_task_propagate_boolean (G_TASK (result), error);
}
