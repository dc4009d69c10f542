/* What is the same on every system, given the calls of each. */
#include "hbx-platform-private.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_LINKS 40

gboolean
hbx_platform_write_all (int fd, const void *data, gsize size)
{
  for (gsize done = 0; done < size;) {
    gssize count = write (fd, (const char *) data + done, size - done);

    if (count < 0 && errno != EINTR)
      return FALSE;
    done += MAX (count, 0);
  }
  return TRUE;
}

gboolean
hbx_platform_seek (int fd, guint64 offset)
{
  return lseek (fd, (off_t) offset, SEEK_SET) >= 0;
}

int
hbx_folder_entry_compare (gconstpointer a, gconstpointer b)
{
  return strcmp (((const HbxFolderEntry *) a)->name, ((const HbxFolderEntry *) b)->name);
}

static void
clear_entry (gpointer data)
{
  g_free (((HbxFolderEntry *) data)->name);
}

GArray *
hbx_platform_entries_new (void)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (HbxFolderEntry));

  g_array_set_clear_func (entries, clear_entry);
  return entries;
}

char *
hbx_platform_resolve (const char *path)
{
  char *existing = hbx_platform_resolve_existing (path);
  g_autofree char *current = NULL;

  if (existing != NULL)
    return existing;

  current = g_strdup (path);
  for (int i = 0; i < MAX_LINKS; i++) {
    g_autofree char *folder = g_path_get_dirname (current);
    g_autofree char *name = g_path_get_basename (current);
    g_autofree char *target = g_file_read_link (current, NULL);
    g_autofree char *real_folder = hbx_platform_resolve_existing (folder);

    if (real_folder == NULL)
      return NULL;
    if (target == NULL)
      return g_build_filename (real_folder, name, NULL);
    g_free (current);
    current = g_path_is_absolute (target) ? g_steal_pointer (&target)
                                          : g_build_filename (real_folder, target, NULL);
  }
  errno = ELOOP;
  return NULL;
}

gboolean
hbx_platform_stamp_equal (HbxFileStamp a, HbxFileStamp b)
{
  return a.device == b.device && a.inode == b.inode && a.size == b.size && a.changed == b.changed;
}

int
hbx_platform_lock_path (const char *path)
{
  int fd = hbx_platform_open_or_create (path);
  HbxFileStamp stamp;
  int lock, cause;

  if (fd < 0)
    return -1;
  lock = hbx_platform_lock (fd, TRUE);
  cause = errno;
  /* The last holder removed the file after it was opened here. */
  if (lock >= 0 && hbx_platform_stamp_open (fd, &stamp) &&
      (stamp.n_names == 0 || stamp.inode != hbx_platform_stamp (path).inode)) {
    close (lock);
    lock = -1;
    cause = EAGAIN;
  }
  close (fd);
  errno = cause;
  return lock;
}
