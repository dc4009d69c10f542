#include "hbx-platform-private.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/fs.h>
#endif

#define NANOSECONDS 1000000000
#define MAX_PREFETCHED ((off_t) 4 * 1024 * 1024)

const char *
hbx_platform_describe_error (int errnum)
{
  return g_strerror (errnum);
}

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

int
hbx_platform_open_or_create (const char *path)
{
  return g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
}

int
hbx_platform_create_unique (char *path)
{
  return g_mkstemp_full (path, O_WRONLY, 0666);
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

void
hbx_platform_prefetch (const char *path)
{
#ifdef POSIX_FADV_WILLNEED
  guint64 size;
  int fd = hbx_platform_open (path, &size);

  if (fd >= 0) {
    posix_fadvise (fd, 0, MAX_PREFETCHED, POSIX_FADV_WILLNEED);
    close (fd);
  }
#endif
}

guint64
hbx_platform_count_disk_reads (void)
{
  struct rusage usage;

  return getrusage (RUSAGE_SELF, &usage) == 0 ? usage.ru_inblock : 0;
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

GArray *
hbx_platform_list_folder (const char *folder)
{
  DIR *stream = opendir (folder);
  const struct dirent *found;
  GArray *entries;

  if (stream == NULL)
    return NULL;
  entries = hbx_platform_entries_new ();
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

/* Dropping "link/.." as GLib does would lead to another folder. */
char *
hbx_platform_make_absolute (const char *path)
{
  const char *climb = g_strrstr (path, "../");
  g_autofree char *way = climb != NULL ? g_strndup (path, climb + strlen ("../") - path) : NULL;
  g_autofree char *folder = way != NULL ? realpath (way, NULL) : NULL;

  if (folder == NULL)
    return g_canonicalize_filename (path, NULL);
  return g_canonicalize_filename (climb + 2 + strspn (climb + 2, "/"), folder);
}

char *
hbx_platform_resolve_existing (const char *path)
{
  return realpath (path, NULL);
}

static HbxFileStamp
to_stamp (const struct stat *status)
{
  gint64 seconds =
      CLAMP (status->st_mtim.tv_sec, G_MININT64 / NANOSECONDS, G_MAXINT64 / NANOSECONDS - 1);

  return (HbxFileStamp){ status->st_dev,
                         status->st_ino,
                         status->st_size,
                         status->st_nlink,
                         status->st_ctim.tv_sec * G_USEC_PER_SEC + status->st_ctim.tv_nsec / 1000,
                         seconds * NANOSECONDS + status->st_mtim.tv_nsec };
}

HbxFileStamp
hbx_platform_stamp (const char *path)
{
  struct stat status;

  return stat (path, &status) == 0 ? to_stamp (&status) : (HbxFileStamp){ 0 };
}

gboolean
hbx_platform_stamp_open (int fd, HbxFileStamp *stamp)
{
  struct stat status;

  if (fstat (fd, &status) != 0)
    return FALSE;
  *stamp = to_stamp (&status);
  return TRUE;
}

gboolean
hbx_platform_copy_permissions (const char *from, const char *to)
{
  struct stat status;
  gboolean owned;

  if (stat (from, &status) != 0)
    return FALSE;
  /* The owner first, since changing it clears the set-ID bits. */
  owned = chown (to, status.st_uid, status.st_gid) == 0;
  return chmod (to, status.st_mode & ~S_IFMT) == 0 && owned;
}

gboolean
hbx_platform_set_time (const char *path, gint64 modified)
{
  struct timespec time = { modified / NANOSECONDS, modified % NANOSECONDS };

  if (time.tv_nsec < 0)
    time = (struct timespec){ time.tv_sec - 1, time.tv_nsec + NANOSECONDS };
  return utimensat (AT_FDCWD, path, (struct timespec[]){ { .tv_nsec = UTIME_OMIT }, time }, 0) == 0;
}

gboolean
hbx_platform_replace (const char *path, const char *new_path)
{
  return g_rename (path, new_path) == 0;
}

gboolean
hbx_platform_remove (const char *path)
{
  return g_unlink (path) == 0;
}

int
hbx_platform_lock (int fd, gboolean exclusive)
{
#ifdef F_OFD_SETLK
  struct flock range = { .l_type = exclusive ? F_WRLCK : F_RDLCK,
                         .l_whence = SEEK_SET,
                         .l_start = HBX_LOCKED_BYTE,
                         .l_len = 1 };
  int result = fcntl (fd, F_OFD_SETLK, &range);
#else
  int result = flock (fd, (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB);
#endif

  if (result != 0 && errno == EACCES)
    errno = EAGAIN;
  return result == 0 ? fcntl (fd, F_DUPFD_CLOEXEC, 0) : -1;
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
