#include "hbx-restore.h"

#include "hbx-document-private.h"
#include "hbx-platform.h"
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

gboolean
hbx_restore (const char *path, const HbxBackup *version, HbxSafetyNet *net, GError **error)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_path (version->path, error);
  g_autoptr (HbxSafeWrite) write = source != NULL ? hbx_safe_write_new (path, net, error) : NULL;
  HbxFileStamp stamp;

  if (write == NULL || !hbx_safe_write_restore (write, source, version->fingerprint, error))
    return FALSE;
  /* The version may make room for the one that is kept now. */
  g_clear_pointer (&source, hbx_source_unref);
  stamp = hbx_platform_stamp (path);
  if (stamp.n_names > 0 && hbx_file_kind_of_path (version->path) == HBX_FILE_PLUGIN)
    hbx_safe_write_set_time (write, stamp.modified);
  return hbx_safe_write_commit (write, error);
}

typedef struct {
  const HbxBackup *version;
  HbxSafetyNet net;
} Restoring;

static void
restore_in_thread (GTask *task, gpointer document, gpointer data, GCancellable *cancellable)
{
  Restoring *restoring = data;
  GError *error = NULL;

  if (hbx_restore (hbx_document_get_path (document), restoring->version, &restoring->net, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
hbx_restore_async (HbxDocument *document, const HbxBackup *version, GAsyncReadyCallback callback,
                   gpointer user_data)
{
  Restoring restoring = { version };

  g_return_if_fail (!hbx_document_get_saving (document));

  hbx_document_spread_net (document, &restoring.net, TRUE);
  hbx_document_set_saving (document, TRUE);
  hbx_task_run (document, NULL, restore_in_thread, g_memdup2 (&restoring, sizeof restoring), g_free,
                callback, user_data);
}

gboolean
hbx_restore_finish (HbxDocument *document, GAsyncResult *result, GError **error)
{
  hbx_document_fold_net (document, &((Restoring *) g_task_get_task_data (G_TASK (result)))->net);
  hbx_document_set_saving (document, FALSE);
  return g_task_propagate_boolean (G_TASK (result), error);
}
