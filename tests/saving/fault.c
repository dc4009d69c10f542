/* A preloaded library that logs the file calls of a save, and makes one of them go wrong.
 * tests/support/faults.py explains its variables. Counting starts at the first temporary file. */
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#define REAL(name) ((__typeof__ (&(name))) dlsym (RTLD_NEXT, #name))

static bool
is_fault (const char *name)
{
  const char *fault = getenv ("HBX_FAULT");

  return fault != NULL && strcmp (fault, name) == 0;
}

static bool
is_below (const char *path, const char *variable)
{
  const char *folder = getenv (variable);

  return folder != NULL && strncmp (path, folder, strlen (folder)) == 0;
}

static void
note (const char *call, const char *path, bool hit)
{
  const char *log = getenv ("HBX_FAULT_LOG");
  int fd = log != NULL ? REAL (open) (log, O_WRONLY | O_APPEND | O_CREAT, 0600) : -1;

  dprintf (fd, "%s\t%s\t%s\n", call, hit ? "hit" : "", path);
  REAL (close) (fd);
}

static bool
is_first_match (const char *call, const char *path)
{
  static _Atomic int matches;
  const char *pattern = getenv ("HBX_FAULT_AT");
  char text[PATH_MAX + 16];

  snprintf (text, sizeof text, "%s %s", call, path);
  return pattern != NULL && fnmatch (pattern, text, 0) == 0 && matches++ == 0;
}

/* Whether the fault strikes this call. */
static bool
strikes (const char *call, const char *path)
{
  static _Atomic long count;
  const char *text = getenv ("HBX_FAULT_STEP");
  long chosen = text != NULL ? strtol (text, NULL, 10) : -1, step;
  bool hit;

  if (!(is_below (path, "HBX_FAULT_FOLDER") || is_below (path, "HBX_FAULT_STATE")) ||
      (count == 0 && (strcmp (call, "create") != 0 || strstr (path, "/.hitbox-") == NULL)))
    return false;
  step = count++;
  if (is_fault ("full"))
    hit = step >= chosen && strstr ("create write mkdir link fsync", call) != NULL;
  else if (is_fault ("short"))
    hit = strcmp (call, "write") == 0;
  else
    hit = step == chosen || is_first_match (call, path);
  note (call, path, hit);
  return hit;
}

static bool
strikes_fd (const char *call, int fd)
{
  char name[32], path[PATH_MAX] = "";

  snprintf (name, sizeof name, "/proc/self/fd/%d", fd);
  return readlink (name, path, sizeof path - 1) > 0 && strikes (call, path);
}

static bool
fails (bool struck)
{
  if (!struck)
    return false;
  if (is_fault ("kill") || is_fault ("pause")) {
    raise (is_fault ("kill") ? SIGKILL : SIGSTOP);
    return false;
  }
  errno = is_fault ("full") ? ENOSPC : EIO;
  return true;
}

#define ON_PATH(call, path, name, parameters, ...)                                                 \
  int name parameters                                                                              \
  {                                                                                                \
    return fails (strikes (call, path)) ? -1 : REAL (name) (__VA_ARGS__);                          \
  }

#define ON_OPEN(name)                                                                              \
  int name (const char *path, int flags, ...)                                                      \
  {                                                                                                \
    va_list rest;                                                                                  \
    int mode;                                                                                      \
    va_start (rest, flags);                                                                        \
    mode = (flags & O_CREAT) ? va_arg (rest, int) : 0;                                             \
    va_end (rest);                                                                                 \
    return fails (strikes ((flags & O_CREAT) ? "create" : "open", path))                           \
               ? -1                                                                                \
               : REAL (name) (path, flags, mode);                                                  \
  }

#define ON_DISK(name)                                                                              \
  int name (const char *path, struct name *disk)                                                   \
  {                                                                                                \
    const char *bytes = getenv ("HBX_FAULT_FREE");                                                 \
    int result = REAL (name) (path, disk);                                                         \
    if (result == 0 && bytes != NULL)                                                              \
      disk->f_bavail = disk->f_bfree = strtoul (bytes, NULL, 10) / disk->f_frsize;                 \
    return result;                                                                                 \
  }

/* The C library's headers give the parameters reserved names. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
/* clang-format off */
ON_DISK (statfs64)
ON_DISK (statvfs64)
ON_OPEN (open)
ON_OPEN (open64)
ON_PATH ("mkdir", path, mkdir, (const char *path, mode_t mode), path, mode)
ON_PATH ("mode", path, chmod, (const char *path, mode_t mode), path, mode)
ON_PATH ("owner", path, chown, (const char *path, uid_t user, gid_t group), path, user, group)
ON_PATH ("link", to, link, (const char *from, const char *to), from, to)
ON_PATH ("rename", to, rename, (const char *from, const char *to), from, to)
ON_PATH ("remove", path, unlink, (const char *path), path)
ON_PATH ("times", path, utimes, (const char *path, const struct timeval times[2]), path, times)
ON_PATH ("times", path, utimensat, (int at, const char *path, const struct timespec times[2], int flags), at, path, times, flags)
/* clang-format on */

int
fsync (int fd)
{
  return fails (strikes_fd ("fsync", fd)) ? -1 : REAL (fsync) (fd);
}

int
close (int fd)
{
  bool failed = fails (strikes_fd ("close", fd));
  int result = REAL (close) (fd);

  if (failed)
    errno = EIO;
  return failed ? -1 : result;
}

ssize_t
pread64 (int fd, void *buffer, size_t size, off64_t offset)
{
  return fails (strikes_fd ("read", fd)) ? -1 : REAL (pread64) (fd, buffer, size, offset);
}

ssize_t
write (int fd, const void *data, size_t size)
{
  static _Atomic unsigned turn;

  if (!strikes_fd ("write", fd))
    return REAL (write) (fd, data, size);
  if (is_fault ("lose"))
    return (ssize_t) size;
  if (is_fault ("short")) {
    errno = EINTR;
    return turn++ % 3 == 0 ? -1 : REAL (write) (fd, data, (size + 1) / 2);
  }
  if (!is_fault ("pause"))
    REAL (write) (fd, data, size / 2);
  return fails (true) ? -1 : REAL (write) (fd, data, size);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* Makes permissions bind root as they do anyone. */
__attribute__ ((constructor)) static void
drop_privileges (void)
{
  struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3, 0 };
  struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = { { 0 } };

  if (is_fault ("unprivileged") && syscall (SYS_capset, &header, none) != 0)
    abort ();
}
