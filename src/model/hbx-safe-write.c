#include "hbx-safe-write.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-file-kind.h"
#include "hbx-platform.h"

/* Not g_file_replace(): that falls back to rewriting the target in place, and gives no chance to
 * check the new bytes or set their time before they take its name. */
struct _HbxSafeWrite {
  char *target;
  char *folder;
  char *temporary; /* NULL when there is none to remove */
  int fd;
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
  g_autofree char *temporary = NULL;

  self->fd = -1;
  self->target = hbx_platform_resolve (path);
  if (self->target == NULL) {
    hbx_fail_errno (error, errno, _ ("cannot write in that folder"));
    return NULL;
  }
  if (!check_target (self->target, error))
    return NULL;

  self->folder = g_path_get_dirname (self->target);
  temporary = g_build_filename (self->folder, ".hitbox-XXXXXX.tmp", NULL);
  self->fd = g_mkstemp_full (temporary, O_WRONLY, 0666);
  if (self->fd < 0) {
    hbx_fail_errno (error, errno, _ ("cannot write in that folder"));
    return NULL;
  }
  self->temporary = g_steal_pointer (&temporary);
  return g_steal_pointer (&self);
}

void
hbx_safe_write_free (HbxSafeWrite *self)
{
  if (self->fd >= 0)
    g_close (self->fd, NULL);
  if (self->temporary != NULL)
    g_unlink (self->temporary);
  g_free (self->temporary);
  g_free (self->folder);
  g_free (self->target);
  g_free (self);
}

gboolean
hbx_safe_write_append (HbxSafeWrite *self, const void *data, gsize size, GError **error)
{
  return hbx_platform_write_all (self->fd, data, size) ||
         hbx_fail_errno (error, errno, _ ("cannot write the file"));
}

HbxSource *
hbx_safe_write_reread (HbxSafeWrite *self, GError **error)
{
  return hbx_source_new_for_path (self->temporary, error);
}

static gboolean
copy_attributes (HbxSafeWrite *self, const char *path, const char *attributes, GError **error)
{
  g_autoptr (GFile) from = g_file_new_for_path (path);
  g_autoptr (GFile) to = g_file_new_for_path (self->temporary);
  g_autoptr (GFileInfo) info = g_file_query_info (from, attributes, 0, NULL, NULL);

  return info == NULL || g_file_set_attributes_from_info (to, info, 0, NULL, error);
}

gboolean
hbx_safe_write_commit (HbxSafeWrite *self, const char *time_from, GError **error)
{
  int fd = self->fd;

  if (g_fsync (fd) != 0)
    return hbx_fail_errno (error, errno, _ ("cannot write the file"));
  self->fd = -1;
  if (!g_close (fd, error))
    return FALSE;

  /* Only root may give a file away, and FAT and NTFS mounts refuse modes: neither stops a save. */
  copy_attributes (self, self->target, "unix::uid,unix::gid", NULL);
  copy_attributes (self, self->target, "unix::mode", NULL);
  if (time_from != NULL &&
      !copy_attributes (self, time_from, "time::modified,time::modified-usec,time::modified-nsec",
                        error))
    return FALSE;

  if (g_rename (self->temporary, self->target) != 0)
    return hbx_fail_errno (error, errno, _ ("cannot replace the file"));
  g_clear_pointer (&self->temporary, g_free);
  hbx_platform_sync_folder (self->folder);
  return TRUE;
}

gboolean
hbx_safe_write_contents (const char *path, const void *data, gsize size, GError **error)
{
  g_autoptr (HbxSafeWrite) write = hbx_safe_write_new (path, error);

  return write != NULL && hbx_safe_write_append (write, data, size, error) &&
         hbx_safe_write_commit (write, NULL, error);
}
