#include "hbx-safe-write.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-extents.h"
#include "hbx-file-kind.h"
#include "hbx-platform.h"
#include "hbx-temporary.h"

#define FLUSH_SIZE ((guint64) 8 * 1024 * 1024)

/* Not g_file_replace(): that falls back to rewriting the target in place, and gives no chance to
 * check the new bytes or set their time before they take its name. */
struct _HbxSafeWrite {
  char *target;
  char *folder;
  HbxTemporary temporary;
  HbxFingerprint written;
  HbxSafetyNet *net, no_net;
  gboolean sets_time;
  gint64 time;

  HbxFileStamp stamp; /* of the target, when the write began */
  gboolean expects;
  HbxFingerprint expected;
  HbxJournalEntry entry; /* has a path while the journal can undo this write */
  gboolean committed;
};

/* Takes @cause, and returns whether to go on without what it concerns. */
static gboolean
tolerate (HbxSafetyNet *net, GError *cause, const char *path, GError **error)
{
  if (net->warnings == NULL || cause->domain != HBX_BACKUP_ERROR) {
    g_propagate_error (error, cause);
    return FALSE;
  }
  if (path != NULL) {
    hbx_fail_in_file (&cause, path);
    g_ptr_array_add (net->warnings, g_strdup_printf (_ ("%s; saved all the same"), cause->message));
  } else if (!net->journal_failed) {
    net->journal_failed = TRUE;
    g_ptr_array_add (net->warnings,
                     g_strdup_printf (_ ("%s; undo will not restore every file"), cause->message));
  }
  g_error_free (cause);
  return TRUE;
}

void
hbx_safety_net_sync (HbxSafetyNet *self)
{
  GHashTableIter iter;
  gpointer folder;

  g_hash_table_iter_init (&iter, self->folders);
  while (g_hash_table_iter_next (&iter, &folder, NULL))
    hbx_platform_sync_folder (folder);
  g_hash_table_remove_all (self->folders);
}

static gboolean
check_target (const char *target, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (target);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "standard::type,access::can-write", 0, NULL, NULL);

  if (info == NULL)
    return TRUE;
  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("a folder or a device has that name"));
  if (hbx_file_kind_of_path (target) == HBX_FILE_ARCHIVE)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("this is an archive, and archives are never written"));
  if (!g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE))
    return hbx_fail_errno (error, EACCES, _ ("the file is read-only"));
  return TRUE;
}

HbxSafeWrite *
hbx_safe_write_new (const char *path, HbxSafetyNet *net, GError **error)
{
  g_autoptr (HbxSafeWrite) self = g_new0 (HbxSafeWrite, 1);

  self->temporary = HBX_TEMPORARY_INIT;
  self->net = net != NULL ? net : &self->no_net;
  self->target = hbx_platform_resolve (path);
  if (self->target == NULL) {
    hbx_fail_errno (error, errno, _ ("cannot write in that folder"));
    return NULL;
  }
  if (!check_target (self->target, error))
    return NULL;

  self->folder = g_path_get_dirname (self->target);
  self->stamp = hbx_platform_stamp (self->target);
  if (hbx_temporary_create (&self->temporary, self->folder, error))
    return g_steal_pointer (&self);
  hbx_backup_store_blame (error, self->folder);
  return NULL;
}

void
hbx_safe_write_free (HbxSafeWrite *self)
{
  if (self->committed && self->entry.path != NULL)
    hbx_journal_mark_done (self->net->journal, &self->entry);
  hbx_journal_entry_clear (&self->entry);
  hbx_temporary_clear (&self->temporary);
  g_free (self->folder);
  g_free (self->target);
  g_free (self);
}

gboolean
hbx_safe_write_append_known (HbxSafeWrite *self, const void *data, HbxFingerprint known,
                             GError **error)
{
  if ((self->written.size + known.size) / FLUSH_SIZE != self->written.size / FLUSH_SIZE)
    hbx_platform_start_flush (self->temporary.fd);
  hbx_fingerprint_join (&self->written, known);
  return hbx_platform_write_all (self->temporary.fd, data, known.size) ||
         hbx_fail_errno (error, errno, _ ("cannot write the file")) ||
         hbx_backup_store_blame (error, self->folder);
}

gboolean
hbx_safe_write_append (HbxSafeWrite *self, const void *data, gsize size, GError **error)
{
  HbxFingerprint known = { 0 };

  hbx_fingerprint_add (&known, data, size);
  return hbx_safe_write_append_known (self, data, known, error);
}

static gboolean
append_cb (const guint8 *data, gsize size, gpointer self, GError **error)
{
  return hbx_safe_write_append (self, data, size, error);
}

gboolean
hbx_safe_write_restore (HbxSafeWrite *self, const HbxSource *source, HbxFingerprint contents,
                        GError **error)
{
  return hbx_extents_stream_whole (source, append_cb, self, error) &&
         (hbx_fingerprint_equal (self->written, contents) ||
          hbx_fail (error, HBX_ERROR_DAMAGED,
                    _ ("the kept version is damaged, so nothing was replaced")));
}

HbxFingerprint
hbx_safe_write_get_fingerprint (HbxSafeWrite *self)
{
  return self->written;
}

void
hbx_safe_write_expect (HbxSafeWrite *self, HbxFingerprint contents)
{
  self->expects = TRUE;
  self->expected = contents;
}

void
hbx_safe_write_make_private (HbxSafeWrite *self)
{
  g_chmod (self->temporary.path, 0600);
}

void
hbx_safe_write_set_time (HbxSafeWrite *self, gint64 modified)
{
  self->sets_time = TRUE;
  self->time = modified;
}

HbxSource *
hbx_safe_write_reread (HbxSafeWrite *self, GError **error)
{
  return hbx_source_new_for_path (self->temporary.path, error);
}

/* The target is read again only if it was touched while the new file was written and flushed. */
static gboolean
identify_target (HbxSafeWrite *self, HbxFingerprint *contents, GError **error)
{
  g_autoptr (HbxSource) source = NULL;

  *contents = self->expected;
  if (self->expects && hbx_platform_stamp_equal (self->stamp, hbx_platform_stamp (self->target)))
    return TRUE;
  source = hbx_source_new_for_path (self->target, error);
  return source != NULL && (self->expects ? hbx_fingerprint_check (contents, source, NULL, error)
                                          : hbx_fingerprint_take (contents, source, NULL, error));
}

/* Takes @cause. */
static gboolean
go_without_journal (HbxSafeWrite *self, GError *cause, GError **error)
{
  hbx_journal_entry_clear (&self->entry);
  return tolerate (self->net, cause, NULL, error);
}

void
hbx_safe_write_start_flush (HbxSafeWrite *self)
{
  hbx_temporary_start_flush (&self->temporary);
}

gboolean
hbx_safe_write_announce (HbxSafeWrite *self, GError **error)
{
  HbxJournalEntry entry = { .created = self->stamp.n_names == 0,
                            .after = self->written,
                            .time_before = self->stamp.modified };
  GError *cause = NULL;

  if (!entry.created && !identify_target (self, &entry.before, error))
    return FALSE;
  if (!entry.created)
    hbx_safe_write_expect (self, entry.before);
  entry.path = g_strdup (self->target);
  self->entry = entry;
  return hbx_journal_add (self->net->journal, &self->entry, self->temporary.path, &cause) ||
         go_without_journal (self, cause, error);
}

/* Checks that the target is as expected, and keeps what is needed to bring it back. */
static gboolean
secure_target (HbxSafeWrite *self, GError **error)
{
  HbxSafetyNet *net = self->net;
  gboolean exists = g_file_test (self->target, G_FILE_TEST_EXISTS);
  HbxFingerprint old = { 0 };
  const char *kept = NULL;
  GError *cause = NULL;

  if (net->journal != NULL && exists != (self->stamp.n_names > 0))
    return hbx_fingerprint_fail_changed (error);
  if (exists && (net->store != NULL || self->expects) && !identify_target (self, &old, error))
    return FALSE;
  if (exists && net->store != NULL && !hbx_fingerprint_equal (old, self->written) &&
      (kept = hbx_backup_store_keep (net->store, self->target, old, &cause)) == NULL &&
      !tolerate (net, g_steal_pointer (&cause), self->target, error))
    return FALSE;
  return self->entry.path == NULL ||
         hbx_journal_secure (net->journal, &self->entry, kept, &cause) ||
         go_without_journal (self, cause, error);
}

static gboolean
replace_target (HbxSafeWrite *self, GError **error)
{
  HbxSafetyNet *net = self->net;
  g_auto (HbxFileLock) lock = HBX_FILE_LOCK_INIT;

  self->committed = hbx_file_lock_take (&lock, self->target, self->temporary.path, net->waiting,
                                        net->user_data, error) &&
                    secure_target (self, error) &&
                    hbx_temporary_rename (&self->temporary, self->target, error);
  if (self->committed && net->folders != NULL)
    g_hash_table_add (net->folders, g_strdup (self->folder));
  else if (self->committed)
    hbx_platform_sync_folder (self->folder);
  if (net->store != NULL)
    hbx_backup_store_settle (net->store, self->committed);
  return self->committed;
}

gboolean
hbx_safe_write_commit (HbxSafeWrite *self, GError **error)
{
  if (!hbx_temporary_finish (&self->temporary, error))
    return hbx_backup_store_blame (error, self->folder);

  /* Only root may give a file away, and FAT and NTFS mounts refuse modes: neither stops a save. */
  hbx_platform_copy_permissions (self->target, self->temporary.path);
  if (self->sets_time && !hbx_platform_set_time (self->temporary.path, self->time))
    return hbx_fail_errno (error, errno, _ ("cannot keep the modification time"));
  return replace_target (self, error) || hbx_backup_store_blame (error, self->folder);
}

gboolean
hbx_safe_write_contents (const char *path, const void *data, gsize size, GError **error)
{
  g_autoptr (HbxSafeWrite) write = hbx_safe_write_new (path, NULL, error);

  return write != NULL && hbx_safe_write_append (write, data, size, error) &&
         hbx_safe_write_commit (write, error);
}

gboolean
hbx_safe_write_export (const char *path, const void *data, gsize size, GError **error)
{
  if (hbx_file_kind_of_path (path) == HBX_FILE_NONE)
    return hbx_safe_write_contents (path, data, size, error);
  g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                       _ ("it is a mesh, a plugin or an archive; choose another name"));
  return FALSE;
}
