#include "hbx-temporary.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-extents.h"
#include "hbx-fingerprint.h"
#include "hbx-lock.h"
#include "hbx-platform.h"

#define TEMPLATE ".hitbox-XXXXXX.tmp"
#define PATTERN ".hitbox-??????.tmp"
#define ATTEMPTS 8
#define FLUSHERS 4
#define SWEEP_EVERY_SECONDS 60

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
  static GHashTable *swept;
  static gint64 since;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&mutex);
  gint64 now = g_get_monotonic_time ();

  if (swept == NULL)
    swept = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (now - since > SWEEP_EVERY_SECONDS * G_TIME_SPAN_SECOND) {
    g_hash_table_remove_all (swept);
    since = now;
  }
  return g_hash_table_add (swept, g_strdup (folder));
}

void
hbx_temporary_sweep (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL) {
    if (name[0] != '.' || !g_str_is_ascii (name))
      continue;
    if (g_pattern_match_simple (PATTERN, name))
      remove_if_abandoned (folder, name);
    hbx_file_lock_sweep (folder, name);
  }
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

static void
flush_cb (gpointer data, gpointer user_data)
{
  const HbxTemporary *self = data;
  g_autoptr (GAsyncQueue) answer = g_async_queue_ref (self->flushing);

  g_async_queue_push (answer, GINT_TO_POINTER (g_fsync (self->fd) == 0 ? 1 : errno + 1));
}

void
hbx_temporary_start_flush (HbxTemporary *self)
{
  static GThreadPool *flushers;

  if (g_once_init_enter (&flushers))
    g_once_init_leave (&flushers, g_thread_pool_new (flush_cb, NULL, FLUSHERS, TRUE, NULL));
  if (g_thread_pool_get_num_threads (flushers) == 0)
    return;
  self->flushing = g_async_queue_new ();
  g_thread_pool_push (flushers, self, NULL);
}

/* Returns its errno, or 0. */
static int
await_flush (HbxTemporary *self)
{
  int cause = GPOINTER_TO_INT (g_async_queue_pop (self->flushing)) - 1;

  g_clear_pointer (&self->flushing, g_async_queue_unref);
  return cause;
}

gboolean
hbx_temporary_finish (HbxTemporary *self, GError **error)
{
  int fd = self->fd;
  int cause = self->flushing != NULL ? await_flush (self) : g_fsync (fd) != 0 ? errno : 0;

  if (cause != 0)
    return hbx_fail_errno (error, cause, _ ("cannot write the file"));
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
  if (self->flushing != NULL)
    await_flush (self);
  if (self->fd >= 0)
    g_close (self->fd, NULL);
  if (self->lock >= 0)
    g_close (self->lock, NULL);
  if (self->path != NULL)
    g_unlink (self->path);
  g_free (self->path);
  *self = HBX_TEMPORARY_INIT;
}

static gboolean
append_cb (const guint8 *data, gsize size, gpointer copy, GError **error)
{
  return hbx_platform_write_all (((HbxTemporary *) copy)->fd, data, size) ||
         hbx_fail_errno (error, errno, _ ("cannot write the file"));
}

gboolean
hbx_temporary_copy (const char *path, const char *folder, const char *new_path, GError **error)
{
  HbxFileStamp before = hbx_platform_stamp (path);
  g_autoptr (HbxSource) source = hbx_source_new_for_path (path, error);
  g_auto (HbxTemporary) copy = HBX_TEMPORARY_INIT;

  if (source == NULL || !hbx_temporary_create (&copy, folder, error) ||
      !(hbx_platform_clone (path, copy.fd) ||
        hbx_extents_stream_whole (source, append_cb, &copy, error)) ||
      !hbx_temporary_finish (&copy, error))
    return FALSE;
  if (!hbx_platform_stamp_equal (before, hbx_platform_stamp (path)))
    return hbx_fingerprint_fail_changed (error);
  return hbx_temporary_rename (&copy, new_path, error);
}

guint64
hbx_temporary_get_room (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_filesystem_info (file, G_FILE_ATTRIBUTE_FILESYSTEM_FREE, NULL, NULL);
  g_autofree char *parent = info == NULL ? g_path_get_dirname (path) : NULL;

  if (parent != NULL && !g_str_equal (parent, path))
    return hbx_temporary_get_room (parent);
  return info != NULL && g_file_info_has_attribute (info, G_FILE_ATTRIBUTE_FILESYSTEM_FREE)
             ? g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_FILESYSTEM_FREE)
             : G_MAXINT64;
}
