#include "hbx-file-watch.h"

#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-object.h"
#include "hbx-platform.h"
#include "hbx-task.h"

/* A writer's burst of events, such as a removal and a creation, makes one look. */
#define SETTLE_MS 250
/* On Windows a monitor keeps the mod's folder from being renamed, and misses many changes. */
#ifdef G_OS_WIN32
#define USE_MONITOR FALSE
#else
#define USE_MONITOR TRUE
#endif

struct _HbxFileWatch {
  GObject parent_instance;

  HbxDocument *document;
  GFileMonitor *monitor;
  char *monitored;
  HbxFileState state;
  guint timer;
  GCancellable *looking;
};

G_DEFINE_FINAL_TYPE (HbxFileWatch, hbx_file_watch, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  HbxFingerprint expected;
  char path[];
} Look;

static void
look_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  const Look *look = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxSource) file = hbx_source_new_for_path (look->path, &error);

  if (file != NULL && hbx_fingerprint_check (&look->expected, file, cancellable, &error))
    g_task_return_int (task, HBX_FILE_STATE_SAME);
  else if (g_error_matches (error, HBX_ERROR, HBX_ERROR_CHANGED))
    g_task_return_int (task, HBX_FILE_STATE_CHANGED);
  else if (g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    g_task_return_int (task, HBX_FILE_STATE_REMOVED);
  else
    g_task_return_int (task, HBX_FILE_STATE_UNREADABLE);
}

/* A look that was cancelled gives -1, and its watch may be gone. */
static void
looked_cb (GObject *object, GAsyncResult *result, gpointer user_data)
{
  gssize state = g_task_propagate_int (G_TASK (result), NULL);
  HbxFileWatch *self = user_data;

  if (state < 0 || self->state == state)
    return;
  self->state = state;
  g_signal_emit (self, changed_signal, 0);
}

static void
stop_monitor (HbxFileWatch *self)
{
  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_clear_pointer (&self->monitored, g_free);
}

static void
aim_monitor (HbxFileWatch *self, const char *path)
{
  g_autofree char *real = hbx_platform_resolve (path);
  g_autoptr (GFile) file = NULL;

  if (real == NULL || g_strcmp0 (real, self->monitored) == 0)
    return;
  stop_monitor (self);
  file = g_file_new_for_path (real);
  self->monitored = g_steal_pointer (&real);
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    HBX_CONNECT (self->monitor, "changed", hbx_file_watch_check, self);
}

static void
settled_cb (gpointer user_data)
{
  HbxFileWatch *self = user_data;
  const HbxOrigin *origin = hbx_document_get_origin (self->document);

  gsize size;
  Look *look;

  self->timer = 0;
  if (origin->path == NULL || hbx_document_get_saving (self->document))
    return;
  if (USE_MONITOR)
    aim_monitor (self, origin->path);
  size = strlen (origin->path) + 1;
  look = g_malloc (sizeof *look + size);
  look->expected = origin->fingerprint;
  memcpy (look->path, origin->path, size);
  self->looking = g_cancellable_new ();
  hbx_task_run (NULL, self->looking, look_in_thread, look, g_free, looked_cb, self);
}

static void
stop_looking (HbxFileWatch *self)
{
  g_cancellable_cancel (self->looking);
  g_clear_object (&self->looking);
  g_clear_handle_id (&self->timer, g_source_remove);
}

void
hbx_file_watch_check (HbxFileWatch *self)
{
  stop_looking (self);
  self->timer = g_timeout_add_once (SETTLE_MS, settled_cb, self);
}

HbxFileWatch *
hbx_file_watch_new (HbxDocument *document)
{
  HbxFileWatch *self = g_object_new (HBX_TYPE_FILE_WATCH, NULL);

  self->document = g_object_ref (document);
  HBX_CONNECT (document, "notify::saving", hbx_file_watch_check, self);
  hbx_file_watch_check (self);
  return self;
}

HbxFileState
hbx_file_watch_get_state (HbxFileWatch *self)
{
  return self->state;
}

static void
hbx_file_watch_finalize (GObject *object)
{
  HbxFileWatch *self = HBX_FILE_WATCH (object);

  stop_looking (self);
  stop_monitor (self);
  g_object_unref (self->document);
  G_OBJECT_CLASS (hbx_file_watch_parent_class)->finalize (object);
}

static void
hbx_file_watch_class_init (HbxFileWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_file_watch_finalize;
  changed_signal = HBX_SIGNAL (klass, "changed");
}

static void
hbx_file_watch_init (HbxFileWatch *self)
{
}
