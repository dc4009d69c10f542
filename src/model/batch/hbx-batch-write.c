/* A batch's later stages: each planned file is edited again and saved, and perhaps restored. */
#include "hbx-batch-private.h"

#include <glib/gi18n.h>

#include "hbx-data-path.h"
#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-platform.h"

static gboolean
fail_changed (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  return hbx_fail (error, HBX_ERROR_CHANGED, _ ("%s: the file has changed since the preview"),
                   name);
}

/* How many of the folders that lead to the file at @parts are not there, in any letter case. */
static guint
count_missing_folders (const char *folder, GStrv parts)
{
  guint missing = g_strv_length (parts) - 1;
  g_autoptr (GArray) entries = missing > 0 ? hbx_platform_list_folder (folder) : NULL;

  for (guint i = 0; entries != NULL && i < entries->len; i++) {
    const HbxFolderEntry *entry = &g_array_index (entries, HbxFolderEntry, i);

    if (entry->is_folder && hbx_data_name_equal (entry->name, parts[0])) {
      g_autofree char *path = g_build_filename (folder, entry->name, NULL);
      guint below = count_missing_folders (path, parts + 1);

      missing = MIN (missing, below);
    }
  }
  return missing;
}

/* Whether what is at @path is what the preview said would be replaced, or nothing. */
static gboolean
is_as_planned (const HbxBatchFile *file, const char *path)
{
  g_autoptr (HbxSource) source = NULL;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return !g_file_test (path, G_FILE_TEST_IS_SYMLINK);
  source = hbx_source_new_for_path (path, NULL);
  return file->replaces && source != NULL &&
         hbx_fingerprint_check (&file->replaced, source, NULL, NULL);
}

static char *
prepare_output (HbxBatch *self, guint index, guint *new_folders, GError **error)
{
  g_autofree char *relative = hbx_data_path_normalize (hbx_batch_get_relative (self, index));
  g_auto (GStrv) parts = g_strsplit (relative, "/", -1);
  g_autofree char *path = NULL;

  *new_folders = count_missing_folders (self->folder, parts);
  path = hbx_data_path_prepare (self->folder, relative, error);
  if (path == NULL)
    hbx_fail_in_file (error, relative);
  else if (!is_as_planned (&g_array_index (self->files, HbxBatchFile, index), path))
    fail_changed (path, error);
  else if (hbx_batch_check_saved (self, path, error))
    return g_steal_pointer (&path);
  return NULL;
}

static gboolean
write_file (HbxBatch *self, guint index, GError **error)
{
  const char *input = g_array_index (self->inputs, HbxInput, index).path;
  HbxFingerprint planned = g_array_index (self->files, HbxBatchFile, index).read;
  g_autoptr (HbxDocument) document = hbx_batch_edit_file (self, index, NULL, error);
  g_autofree char *path = NULL;
  guint new_folders = 0;

  if (document == NULL)
    return FALSE;
  if (!hbx_fingerprint_equal (hbx_document_get_origin (document)->fingerprint, planned))
    return fail_changed (input, error);
  path =
      self->folder != NULL ? prepare_output (self, index, &new_folders, error) : g_strdup (input);
  if (path == NULL || !hbx_journal_save (self->journal, document, path, new_folders, error))
    return FALSE;
  hbx_batch_add_written (self, path);
  return TRUE;
}

void
hbx_batch_write (HbxBatch *self, GCancellable *cancellable)
{
  hbx_batch_begin_stage (self);
  for (guint i = 0; i < self->files->len && !g_cancellable_is_cancelled (cancellable); i++) {
    g_autoptr (GError) error = NULL;

    if (g_array_index (self->files, HbxBatchFile, i).changes && !write_file (self, i, &error))
      g_ptr_array_add (self->report.skipped, g_strdup (error->message));
    hbx_batch_set_progress (self, i + 1, self->files->len);
  }
}

void
hbx_batch_undo (HbxBatch *self, GCancellable *cancellable)
{
  guint total = hbx_journal_get_length (self->journal);

  hbx_batch_begin_stage (self);
  /* Latest first, so that a new folder is empty when the file that it was made for goes. */
  for (guint i = total; i > 0 && !g_cancellable_is_cancelled (cancellable); i--) {
    g_autofree char *path = g_strdup (hbx_journal_get_path (self->journal, i - 1));
    g_autoptr (GError) error = NULL;

    if (hbx_batch_check_saved (self, path, &error) &&
        hbx_journal_restore (self->journal, i - 1, &error))
      hbx_batch_add_written (self, path);
    else
      g_ptr_array_add (self->report.skipped, g_strdup (error->message));
    hbx_batch_set_progress (self, total - i + 1, total);
  }
}
