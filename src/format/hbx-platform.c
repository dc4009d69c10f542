#include "hbx-platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/fs.h>
#endif

#define MAX_LINKS 40

int
hbx_platform_open (const char *path, guint64 *size)
{
  int fd = g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
  struct stat status;
  int cause;

  if (fd < 0)
    return -1;
  if (fstat (fd, &status) != 0) {
    cause = errno;
  } else if (!S_ISREG (status.st_mode)) {
    cause = S_ISDIR (status.st_mode) ? EISDIR : ESPIPE;
  } else {
    *size = status.st_size;
    return fd;
  }
  close (fd);
  errno = cause;
  return -1;
}

gssize
hbx_platform_read_at (int fd, void *buffer, gsize size, guint64 offset)
{
  gsize done = 0;

  while (done < size) {
    gssize count = pread (fd, (char *) buffer + done, size - done, (off_t) (offset + done));

    if (count == 0)
      break;
    if (count < 0 && errno != EINTR)
      return -1;
    done += MAX (count, 0);
  }
  return (gssize) done;
}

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
hbx_platform_rewind (int fd)
{
  return lseek (fd, 0, SEEK_SET) == 0;
}

void
hbx_platform_start_flush (int fd)
{
#ifdef SYNC_FILE_RANGE_WRITE
  sync_file_range (fd, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

void
hbx_platform_sync_folder (const char *folder)
{
  int fd = g_open (folder, O_RDONLY | O_CLOEXEC | O_DIRECTORY, 0);

  if (fd >= 0) {
    g_fsync (fd);
    close (fd);
  }
}

static void
clear_entry (gpointer data)
{
  g_free (((HbxFolderEntry *) data)->name);
}

GArray *
hbx_platform_list_folder (const char *folder)
{
  DIR *stream = opendir (folder);
  const struct dirent *found;
  GArray *entries;

  if (stream == NULL)
    return NULL;
  entries = g_array_new (FALSE, FALSE, sizeof (HbxFolderEntry));
  g_array_set_clear_func (entries, clear_entry);
  while ((found = readdir (stream)) != NULL) {
    HbxFolderEntry entry = { NULL, found->d_type == DT_DIR };
    struct stat status;

    if (strcmp (found->d_name, ".") == 0 || strcmp (found->d_name, "..") == 0)
      continue;
    if (found->d_type == DT_LNK || found->d_type == DT_UNKNOWN)
      entry.is_folder =
          fstatat (dirfd (stream), found->d_name, &status, 0) == 0 && S_ISDIR (status.st_mode);
    entry.name = g_strdup (found->d_name);
    g_array_append_val (entries, entry);
  }
  closedir (stream);
  return entries;
}

char *
hbx_platform_resolve (const char *path)
{
  char *existing = realpath (path, NULL);
  g_autofree char *current = NULL;

  if (existing != NULL)
    return existing;

  current = g_strdup (path);
  for (int i = 0; i < MAX_LINKS; i++) {
    g_autofree char *folder = g_path_get_dirname (current);
    g_autofree char *name = g_path_get_basename (current);
    g_autofree char *target = g_file_read_link (current, NULL);
    g_autofree char *real_folder = realpath (folder, NULL);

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

HbxFileStamp
hbx_platform_stamp (const char *path)
{
  struct stat status;

  if (stat (path, &status) != 0)
    return (HbxFileStamp){ 0 };
  return (HbxFileStamp){ status.st_dev, status.st_ino, status.st_size, status.st_nlink,
                         status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000 };
}

gboolean
hbx_platform_stamp_equal (HbxFileStamp a, HbxFileStamp b)
{
  return a.device == b.device && a.inode == b.inode && a.size == b.size && a.changed == b.changed;
}

int
hbx_platform_lock (int fd, gboolean exclusive)
{
#ifdef F_OFD_SETLK
  /* One byte far past the end, since locks on a Windows share are mandatory. */
  struct flock range = { .l_type = exclusive ? F_WRLCK : F_RDLCK,
                         .l_whence = SEEK_SET,
                         .l_start = (off_t) 1 << 62,
                         .l_len = 1 };
  int result = fcntl (fd, F_OFD_SETLK, &range);
#else
  int result = flock (fd, (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB);
#endif

  if (result != 0 && errno == EACCES)
    errno = EAGAIN;
  return result == 0 ? fcntl (fd, F_DUPFD_CLOEXEC, 0) : -1;
}

int
hbx_platform_lock_path (const char *path)
{
  int fd = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  struct stat status;
  int lock, cause;

  if (fd < 0)
    return -1;
  lock = hbx_platform_lock (fd, TRUE);
  cause = errno;
  /* The last holder removed the file after it was opened here. */
  if (lock >= 0 && fstat (fd, &status) == 0 && status.st_nlink == 0) {
    close (lock);
    lock = -1;
    cause = EAGAIN;
  }
  close (fd);
  errno = cause;
  return lock;
}

gboolean
hbx_platform_link (const char *path, const char *new_path)
{
  return link (path, new_path) == 0;
}

gboolean
hbx_platform_clone (const char *path, int to)
{
#ifdef FICLONE
  guint64 size;
  int from = hbx_platform_open (path, &size);
  gboolean cloned = from >= 0 && ioctl (to, FICLONE, from) == 0;

  if (from >= 0)
    close (from);
  return cloned;
#else
  errno = ENOTSUP;
  return FALSE;
#endif
}
