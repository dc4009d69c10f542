#include "hbx-plugin-context.h"

#include "hbx-mesh-samples.h"
#include "hbx-object.h"
#include "hbx-plugin-sample.h"
#include "hbx-task.h"

struct _HbxPluginContext {
  GObject parent_instance;

  HbxPluginFile *plugin;
  GStrv folders;
  HbxDataCache *cache;
  GCancellable *cancellable;
  HbxDataLookup *lookup;
  HbxLoadOrder *masters;
  GHashTable *skeletons; /* by model; NULL while one loads */
};

G_DEFINE_FINAL_TYPE (HbxPluginContext, hbx_plugin_context, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  HbxDataLookup *lookup;
  HbxPluginFile *plugin;
  char *model; /* of a skeleton, or NULL for the masters */
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  hbx_data_lookup_unref (job->lookup);
  hbx_plugin_file_unref (job->plugin);
  g_free (job->model);
  g_free (job);
}

/* The sample plugin's skeleton is built in, and is found where no file is. */
static HbxSkeleton *
load_skeleton (HbxDataLookup *data, const char *model)
{
  g_autoptr (HbxSkeleton) skeleton = hbx_skeleton_load (data, model);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (HbxMesh) mesh = NULL;

  if (skeleton->path != NULL || !g_str_equal (model, HBX_SAMPLE_SKELETON_MODEL))
    return g_steal_pointer (&skeleton);
  bytes = hbx_sample_build_skeleton ();
  mesh = hbx_mesh_new (bytes, NULL);
  return hbx_skeleton_new (mesh);
}

static void
load_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  if (job->model == NULL)
    g_task_return_pointer (task,
                           hbx_load_order_read_masters (job->plugin, job->lookup, cancellable),
                           (GDestroyNotify) hbx_load_order_unref);
  else
    g_task_return_pointer (task, load_skeleton (job->lookup, job->model),
                           (GDestroyNotify) hbx_skeleton_unref);
}

/* A job that was cancelled gives NULL, and its context may be gone. */
static void
loaded_cb (GObject *object, GAsyncResult *result, gpointer user_data)
{
  Job *job = g_task_get_task_data (G_TASK (result));
  gpointer loaded = g_task_propagate_pointer (G_TASK (result), NULL);
  HbxPluginContext *self = user_data;

  if (loaded == NULL)
    return;
  if (job->model == NULL)
    self->masters = loaded;
  else
    g_hash_table_insert (self->skeletons, g_strdup (job->model), loaded);
  g_signal_emit (self, changed_signal, 0);
}

static void
start (HbxPluginContext *self, const char *model)
{
  Job job = { hbx_data_lookup_ref (self->lookup), hbx_plugin_file_ref (self->plugin),
              g_strdup (model) };

  hbx_task_run (NULL, self->cancellable, load_in_thread, g_memdup2 (&job, sizeof job), job_free,
                loaded_cb, self);
}

static void
forget (HbxPluginContext *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->lookup, hbx_data_lookup_unref);
  g_clear_pointer (&self->masters, hbx_load_order_unref);
  g_hash_table_remove_all (self->skeletons);
}

void
hbx_plugin_context_reload (HbxPluginContext *self)
{
  forget (self);
  self->cancellable = g_cancellable_new ();
  self->lookup =
      hbx_data_lookup_new (self->plugin, (const char *const *) self->folders, self->cache);
  start (self, NULL);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
needs_same_files (const HbxPluginFile *a, const HbxPluginFile *b)
{
  gboolean same = g_strcmp0 (a->path, b->path) == 0 && a->masters->len == b->masters->len &&
                  a->context.game == b->context.game &&
                  a->context.encoding == b->context.encoding &&
                  a->context.choice.language == b->context.choice.language;

  for (guint i = 0; same && i < a->masters->len; i++)
    same = g_str_equal (a->masters->pdata[i], b->masters->pdata[i]);
  return same && a->low_ids == b->low_ids;
}

void
hbx_plugin_context_update (HbxPluginContext *self, HbxPluginFile *plugin,
                           const char *const *folders, HbxDataCache *cache)
{
  g_autoptr (HbxPluginFile) old = self->plugin;

  self->plugin = hbx_plugin_file_ref (plugin);
  if (old != NULL && needs_same_files (old, plugin) && self->cache == cache &&
      g_strv_equal ((const char *const *) self->folders, folders))
    return;
  g_clear_pointer (&self->cache, hbx_data_cache_unref);
  self->cache = cache != NULL ? hbx_data_cache_ref (cache) : NULL;
  g_strfreev (self->folders);
  self->folders = g_strdupv ((GStrv) folders);
  hbx_plugin_context_reload (self);
}

HbxLoadOrder *
hbx_plugin_context_get_masters (HbxPluginContext *self)
{
  return self->masters;
}

HbxSkeleton *
hbx_plugin_context_get_skeleton (HbxPluginContext *self, const char *model)
{
  if (!g_hash_table_contains (self->skeletons, model)) {
    g_hash_table_insert (self->skeletons, g_strdup (model), NULL);
    start (self, model);
  }
  return g_hash_table_lookup (self->skeletons, model);
}

static void
hbx_plugin_context_finalize (GObject *object)
{
  HbxPluginContext *self = HBX_PLUGIN_CONTEXT (object);

  forget (self);
  g_hash_table_unref (self->skeletons);
  g_clear_pointer (&self->plugin, hbx_plugin_file_unref);
  g_clear_pointer (&self->cache, hbx_data_cache_unref);
  g_strfreev (self->folders);
  G_OBJECT_CLASS (hbx_plugin_context_parent_class)->finalize (object);
}

static void
hbx_plugin_context_class_init (HbxPluginContextClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_plugin_context_finalize;
  changed_signal = HBX_SIGNAL (klass, "changed");
}

static void
release_skeleton (gpointer skeleton)
{
  if (skeleton != NULL)
    hbx_skeleton_unref (skeleton);
}

static void
hbx_plugin_context_init (HbxPluginContext *self)
{
  self->skeletons = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, release_skeleton);
}
