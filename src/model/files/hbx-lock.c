#include "hbx-lock.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-data-path.h"
#include "hbx-error.h"
#include "hbx-platform.h"

#define MOMENT (200 * G_TIME_SPAN_MILLISECOND)
#define PATIENCE (3 * G_TIME_SPAN_SECOND)
#define PAUSE G_TIME_SPAN_MILLISECOND
#define PATTERN ".hitbox-????????.lock"

/* A lock that is @forbidden is waited for too. */
static int
lock_within (const char *path, GTimeSpan patience, gboolean forbidden)
{
  gint64 deadline = g_get_monotonic_time () + patience;
  int fd;

  while ((fd = hbx_platform_lock_path (path)) < 0 &&
         (errno == EAGAIN || (forbidden && errno == EACCES)) && g_get_monotonic_time () < deadline)
    g_usleep (PAUSE);
  return fd;
}

int
hbx_lock_briefly (const char *path)
{
  return lock_within (path, MOMENT, FALSE);
}

static char *
locate (const char *resolved)
{
  g_autofree char *folder = g_path_get_dirname (resolved);
  g_autofree char *name = g_path_get_basename (resolved);
  g_autofree char *folded = hbx_data_name_fold (name);
  g_autofree char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, folded, -1);
  g_autofree char *hidden = g_strdup_printf (".hitbox-%.8s.lock", key);

  return g_build_filename (folder, hidden, NULL);
}

gboolean
hbx_file_lock_take (HbxFileLock *self, const char *resolved, const char *held, HbxWaitFunc waiting,
                    gpointer user_data, GError **error)
{
  g_autofree char *path = locate (resolved);
  int fd, cause;

  if (held != NULL && hbx_platform_link (held, path)) {
    *self = (HbxFileLock){ g_steal_pointer (&path), -1 };
    return TRUE;
  }
  /* Another user's lock is forbidden, and so on Windows is one that is being removed. */
  fd = lock_within (path, MOMENT, TRUE);
  cause = errno;
  if (fd < 0 && (cause == EAGAIN || cause == EACCES)) {
    g_autofree char *name = g_filename_display_basename (resolved);
    g_autofree char *message =
        g_strdup_printf (_ ("Waiting for another Hitbox that is saving “%s”…"), name);

    if (waiting != NULL)
      waiting (message, user_data);
    fd = lock_within (path, PATIENCE, TRUE);
    cause = errno;
    if (waiting != NULL)
      waiting (NULL, user_data);
  }
  if (fd < 0 && cause == EAGAIN) {
    g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_AGAIN,
                         _ ("another Hitbox is saving this file; let it finish, and try again"));
    return FALSE;
  }
  if (fd < 0 && cause != ENOLCK && cause != ENOTSUP && cause != ENOSYS)
    return hbx_fail_errno (error, cause, _ ("cannot lock the file"));
  *self = (HbxFileLock){ g_steal_pointer (&path), fd };
  return TRUE;
}

void
hbx_file_lock_clear (HbxFileLock *self)
{
  if (self->path != NULL)
    g_unlink (self->path);
  if (self->fd >= 0)
    g_close (self->fd, NULL);
  g_free (self->path);
  *self = HBX_FILE_LOCK_INIT;
}

void
hbx_file_lock_sweep (const char *folder, const char *name)
{
  g_autofree char *path =
      g_pattern_match_simple (PATTERN, name) ? g_build_filename (folder, name, NULL) : NULL;
  int fd = path != NULL ? hbx_platform_lock_path (path) : -1;

  if (fd >= 0)
    hbx_file_lock_clear (&(HbxFileLock){ g_steal_pointer (&path), fd });
}
