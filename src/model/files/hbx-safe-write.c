#include "hbx-safe-write.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-backup-store.h"
#include "hbx-error.h"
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
  gboolean keeps;

  HbxFileStamp stamp; /* of the target, when the write began */
  gboolean expects;
  HbxFingerprint expected;
};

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
hbx_safe_write_new (const char *path, GError **error)
{
  g_autoptr (HbxSafeWrite) self = g_new0 (HbxSafeWrite, 1);

  self->temporary = HBX_TEMPORARY_INIT;
  self->target = hbx_platform_resolve (path);
  if (self->target == NULL) {
    hbx_fail_errno (error, errno, _ ("cannot write in that folder"));
    return NULL;
  }
  if (!check_target (self->target, error))
    return NULL;

  self->folder = g_path_get_dirname (self->target);
  self->stamp = hbx_platform_stamp (self->target);
  return hbx_temporary_create (&self->temporary, self->folder, error) ? g_steal_pointer (&self)
                                                                      : NULL;
}

void
hbx_safe_write_free (HbxSafeWrite *self)
{
  hbx_temporary_clear (&self->temporary);
  g_free (self->folder);
  g_free (self->target);
  g_free (self);
}

gboolean
hbx_safe_write_append (HbxSafeWrite *self, const void *data, gsize size, GError **error)
{
  if ((self->written.size + size) / FLUSH_SIZE != self->written.size / FLUSH_SIZE)
    hbx_platform_start_flush (self->temporary.fd);
  hbx_fingerprint_add (&self->written, data, size);
  return hbx_platform_write_all (self->temporary.fd, data, size) ||
         hbx_fail_errno (error, errno, _ ("cannot write the file"));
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
hbx_safe_write_keep_replaced (HbxSafeWrite *self)
{
  self->keeps = TRUE;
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

static gboolean
replace_target (HbxSafeWrite *self, GError **error)
{
  gboolean exists = g_file_test (self->target, G_FILE_TEST_EXISTS);
  g_autoptr (HbxBackupStore) store = NULL;
  HbxFingerprint old = { 0 };

  /* The store comes first: its lock also orders two saves of one file. */
  if (exists && self->keeps && (store = hbx_backup_store_new (self->target, error)) == NULL)
    return FALSE;
  if (exists && (self->keeps || self->expects) && !identify_target (self, &old, error))
    return FALSE;
  if (store != NULL && !hbx_fingerprint_equal (old, self->written) &&
      !hbx_backup_store_keep (store, old, error))
    return FALSE;
  if (!hbx_temporary_rename (&self->temporary, self->target, error))
    return FALSE;
  hbx_platform_sync_folder (self->folder);
  if (store != NULL)
    hbx_backup_store_confirm (store);
  return TRUE;
}

gboolean
hbx_safe_write_commit (HbxSafeWrite *self, const char *time_from, GError **error)
{
  if (!hbx_temporary_finish (&self->temporary, error))
    return FALSE;

  /* Only root may give a file away, and FAT and NTFS mounts refuse modes: neither stops a save. */
  hbx_platform_copy_permissions (self->target, self->temporary.path);
  if (time_from != NULL && !hbx_platform_copy_time (time_from, self->temporary.path))
    return hbx_fail_errno (error, errno, _ ("cannot keep the modification time"));
  return replace_target (self, error);
}

gboolean
hbx_safe_write_contents (const char *path, const void *data, gsize size, GError **error)
{
  g_autoptr (HbxSafeWrite) write = hbx_safe_write_new (path, error);

  return write != NULL && hbx_safe_write_append (write, data, size, error) &&
         hbx_safe_write_commit (write, NULL, error);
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
