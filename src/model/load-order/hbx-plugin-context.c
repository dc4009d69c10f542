#include "hbx-plugin-context.h"

#include "hbx-data-path.h"
#include "hbx-mesh-samples.h"
#include "hbx-object.h"
#include "hbx-plugin-sample.h"
#include "hbx-task.h"

typedef enum {
  MASTERS,
  USERS,
  SKELETON,
  SKIN,
  MODELS,
  N_KINDS,
} Kind;

static const GDestroyNotify frees[N_KINDS] = {
  (GDestroyNotify) hbx_load_order_unref, (GDestroyNotify) hbx_users_unref,
  (GDestroyNotify) hbx_skeleton_unref,   (GDestroyNotify) hbx_skin_free,
  (GDestroyNotify) g_ptr_array_unref,
};

struct _HbxPluginContext {
  GObject parent_instance;

  HbxPluginFile *plugin;
  GStrv folders;
  HbxDataCache *cache;
  gboolean waits;

  HbxDataLookup *lookup;
  GHashTable *loaded[N_KINDS];  /* by folded model, or else by "" */
  GHashTable *loading[N_KINDS]; /* likewise, the GCancellable of each job */
};

G_DEFINE_FINAL_TYPE (HbxPluginContext, hbx_plugin_context, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  Kind kind;
  char *model, *key;
  HbxDataLookup *lookup;
  HbxPluginFile *plugin;
  HbxLoadOrder *masters; /* for the users */
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  hbx_data_lookup_unref (job->lookup);
  hbx_plugin_file_unref (job->plugin);
  g_clear_pointer (&job->masters, hbx_load_order_unref);
  g_free (job->model);
  g_free (job->key);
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

/* The plugin as it is now takes the place of its file, or else comes last. A setup's view of
 * its winners only has the name of its patch, and none of that file's creatures. */
static HbxUsers *
load_users (const Job *job)
{
  const GPtrArray *setup = hbx_data_cache_get_plugins (hbx_data_lookup_get_cache (job->lookup));
  guint count = setup != NULL ? setup->len : hbx_load_order_count_masters (job->masters);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (guint i = 0; i < count; i++) {
    HbxPluginFile *file = (setup != NULL ? setup : job->masters->files)->pdata[i];
    gboolean is_own =
        job->plugin->path != NULL && hbx_data_name_equal (file->name, job->plugin->name);

    g_ptr_array_add (files, is_own ? job->plugin : file);
  }
  if (!g_ptr_array_find (files, job->plugin, NULL))
    g_ptr_array_add (files, job->plugin);
  return hbx_users_read (files, job->lookup);
}

static gpointer
load (const Job *job, GCancellable *cancellable)
{
  switch (job->kind) {
  case MASTERS:
    return hbx_load_order_read_masters (job->plugin, job->lookup, cancellable);
  case USERS:
    return load_users (job);
  case SKELETON:
    return load_skeleton (job->lookup, job->model);
  case SKIN:
    return hbx_skin_load (job->lookup, job->model);
  default:
    return hbx_data_lookup_list_models (job->lookup, cancellable);
  }
}

static void
load_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, load (data, cancellable), frees[((Job *) data)->kind]);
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
  g_hash_table_insert (self->loaded[job->kind], g_strdup (job->key), loaded);
  g_hash_table_remove (self->loading[job->kind], job->key);
  g_signal_emit (self, changed_signal, 0);
}

/* @masters may be NULL. */
static gpointer
get (HbxPluginContext *self, Kind kind, const char *model, HbxLoadOrder *masters)
{
  g_autofree char *key = hbx_data_path_fold (model);
  GCancellable *cancellable;
  Job *job;

  if (g_hash_table_contains (self->loaded[kind], key) ||
      g_hash_table_contains (self->loading[kind], key))
    return g_hash_table_lookup (self->loaded[kind], key);
  job = g_new (Job, 1);
  *job = (Job){ kind,
                g_strdup (model),
                g_strdup (key),
                hbx_data_lookup_ref (self->lookup),
                hbx_plugin_file_ref (self->plugin),
                masters != NULL ? hbx_load_order_ref (masters) : NULL };
  if (self->waits) {
    g_hash_table_insert (self->loaded[kind], g_strdup (key), load (job, NULL));
    job_free (job);
    return g_hash_table_lookup (self->loaded[kind], key);
  }
  cancellable = g_cancellable_new ();
  g_hash_table_insert (self->loading[kind], g_strdup (key), cancellable);
  hbx_task_run (NULL, cancellable, load_in_thread, job, job_free, loaded_cb, self);
  return NULL;
}

static void
forget (HbxPluginContext *self, Kind kind)
{
  g_hash_table_remove_all (self->loading[kind]);
  g_hash_table_remove_all (self->loaded[kind]);
}

void
hbx_plugin_context_reload (HbxPluginContext *self)
{
  for (Kind kind = 0; kind < N_KINDS; kind++)
    forget (self, kind);
  g_clear_pointer (&self->lookup, hbx_data_lookup_unref);
  self->lookup =
      hbx_data_lookup_new (self->plugin, (const char *const *) self->folders, self->cache);
  if (self->waits)
    return;
  hbx_plugin_context_get_masters (self);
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
      g_strv_equal ((const char *const *) self->folders, folders)) {
    /* A creature has been given another record. */
    if (old->held != plugin->held) {
      forget (self, USERS);
      g_signal_emit (self, changed_signal, 0);
    }
    return;
  }
  g_clear_pointer (&self->cache, hbx_data_cache_unref);
  self->cache = cache != NULL ? hbx_data_cache_ref (cache) : NULL;
  g_strfreev (self->folders);
  self->folders = g_strdupv ((GStrv) folders);
  hbx_plugin_context_reload (self);
}

HbxPluginContext *
hbx_plugin_context_new_waiting (HbxPluginFile *plugin, const char *const *folders,
                                HbxDataCache *cache, HbxUsers *users)
{
  HbxPluginContext *self = g_object_new (HBX_TYPE_PLUGIN_CONTEXT, NULL);

  self->waits = TRUE;
  hbx_plugin_context_update (self, plugin, folders, cache);
  if (users != NULL)
    g_hash_table_insert (self->loaded[USERS], g_strdup (""), hbx_users_ref (users));
  return self;
}

HbxLoadOrder *
hbx_plugin_context_get_masters (HbxPluginContext *self)
{
  return get (self, MASTERS, "", NULL);
}

HbxUsers *
hbx_plugin_context_get_users (HbxPluginContext *self)
{
  HbxUsers *users = g_hash_table_lookup (self->loaded[USERS], "");
  HbxLoadOrder *masters = users == NULL ? hbx_plugin_context_get_masters (self) : NULL;

  return masters != NULL ? get (self, USERS, "", masters) : users;
}

HbxSkeleton *
hbx_plugin_context_get_skeleton (HbxPluginContext *self, const char *model)
{
  return get (self, SKELETON, model, NULL);
}

const HbxSkin *
hbx_plugin_context_get_skin (HbxPluginContext *self, const char *model)
{
  return get (self, SKIN, model, NULL);
}

GPtrArray *
hbx_plugin_context_get_models (HbxPluginContext *self)
{
  return get (self, MODELS, "", NULL);
}

gboolean
hbx_plugin_context_is_loading (HbxPluginContext *self)
{
  for (Kind kind = 0; kind < MODELS; kind++)
    if (g_hash_table_size (self->loading[kind]) > 0)
      return TRUE;
  return FALSE;
}

static void
hbx_plugin_context_finalize (GObject *object)
{
  HbxPluginContext *self = HBX_PLUGIN_CONTEXT (object);

  for (Kind kind = 0; kind < N_KINDS; kind++) {
    g_hash_table_unref (self->loading[kind]);
    g_hash_table_unref (self->loaded[kind]);
  }
  g_clear_pointer (&self->lookup, hbx_data_lookup_unref);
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
end_job (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  g_object_unref (cancellable);
}

static void
hbx_plugin_context_init (HbxPluginContext *self)
{
  for (Kind kind = 0; kind < N_KINDS; kind++) {
    self->loaded[kind] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, frees[kind]);
    self->loading[kind] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, end_job);
  }
}
