#include "hbx-temporary.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-platform.h"

#define TEMPLATE ".hitbox-XXXXXX.tmp"
#define PATTERN ".hitbox-??????.tmp"
#define ATTEMPTS 8

static void
remove_if_abandoned (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  guint64 size;
  int fd = hbx_platform_open (path, &size);
  int lock = fd >= 0 ? hbx_platform_lock (fd, FALSE) : -1;

  if (lock >= 0) {
    g_unlink (path);
    g_close (lock, NULL);
  }
  if (fd >= 0)
    g_close (fd, NULL);
}

/* A batch must not list a folder once for each of its files. */
static gboolean
is_sweep_due (const char *folder)
{
  static GMutex mutex;
  static char *last_folder;
  static gint64 last_time;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&mutex);
  gint64 now = g_get_monotonic_time ();

  if (g_strcmp0 (folder, last_folder) == 0 && now - last_time < G_TIME_SPAN_SECOND)
    return FALSE;
  g_free (last_folder);
  last_folder = g_strdup (folder);
  last_time = now;
  return TRUE;
}

void
hbx_temporary_sweep (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    if (name[0] == '.' && g_str_is_ascii (name) && g_pattern_match_simple (PATTERN, name))
      remove_if_abandoned (folder, name);
}

gboolean
hbx_temporary_create (HbxTemporary *self, const char *folder, GError **error)
{
  if (is_sweep_due (folder))
    hbx_temporary_sweep (folder);
  /* Another process's sweep can take a file in the moment before it is locked. */
  for (int i = 0; i < ATTEMPTS; i++) {
    g_autofree char *path = g_build_filename (folder, TEMPLATE, NULL);

    self->fd = hbx_platform_create_unique (path);
    if (self->fd < 0)
      return hbx_fail_errno (error, errno, _ ("cannot write in that folder"));
    self->path = g_steal_pointer (&path);
    self->lock = hbx_platform_lock (self->fd, TRUE);
    if ((self->lock >= 0 || errno != EAGAIN) && g_file_test (self->path, G_FILE_TEST_EXISTS))
      return TRUE;
    hbx_temporary_clear (self);
  }
  return hbx_fail_errno (error, EAGAIN, _ ("cannot write in that folder"));
}

gboolean
hbx_temporary_finish (HbxTemporary *self, GError **error)
{
  int fd = self->fd;

  if (g_fsync (fd) != 0)
    return hbx_fail_errno (error, errno, _ ("cannot write the file"));
  self->fd = -1;
  return g_close (fd, NULL) || hbx_fail_errno (error, errno, _ ("cannot write the file"));
}

gboolean
hbx_temporary_rename (HbxTemporary *self, const char *path, GError **error)
{
  if (!hbx_platform_replace (self->path, path))
    return hbx_fail_errno (error, errno, _ ("cannot replace the file"));
  g_clear_pointer (&self->path, g_free);
  return TRUE;
}

void
hbx_temporary_clear (HbxTemporary *self)
{
  if (self->fd >= 0)
    g_close (self->fd, NULL);
  if (self->lock >= 0)
    g_close (self->lock, NULL);
  if (self->path != NULL)
    g_unlink (self->path);
  g_free (self->path);
  *self = HBX_TEMPORARY_INIT;
}
