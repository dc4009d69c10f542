#include "hbx-plugin-context.h"

#include "hbx-game-data.h"
#include "hbx-plugin-sample.h"
#include "hbx-plugin-time.h"
#include "hbx-samples.h"

struct _HbxPluginContext {
  GObject parent_instance;

  HbxDocument *document; /* weak */
  GCancellable *cancellable;
  HbxDataLookup *data;
  GPtrArray *names;       /* of the masters that were asked for */
  HbxTextContext context; /* that they were asked for in, without its string table */
  HbxMasters *masters;
  GHashTable *skeletons; /* by model; NULL while one loads */
};

G_DEFINE_FINAL_TYPE (HbxPluginContext, hbx_plugin_context, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  HbxDataLookup *data;
  GPtrArray *names; /* NULL for a skeleton */
  char *text;       /* the plugin's path, or the model */
  HbxTextContext context;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  hbx_data_lookup_unref (job->data);
  g_clear_pointer (&job->names, g_ptr_array_unref);
  g_free (job->text);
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
  bytes = hbx_sample_build (HBX_SAMPLE_SKELETON);
  mesh = hbx_mesh_new (bytes, NULL);
  return hbx_skeleton_new (mesh);
}

static void
load_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  if (job->names != NULL)
    g_task_return_pointer (
        task, hbx_masters_load (job->data, job->names, job->text, job->context, cancellable),
        (GDestroyNotify) hbx_masters_unref);
  else
    g_task_return_pointer (task, load_skeleton (job->data, job->text),
                           (GDestroyNotify) hbx_skeleton_unref);
}

static void
loaded_cb (GObject *object, GAsyncResult *result, gpointer user_data)
{
  HbxPluginContext *self = HBX_PLUGIN_CONTEXT (object);
  Job *job = g_task_get_task_data (G_TASK (result));
  gpointer loaded = g_task_propagate_pointer (G_TASK (result), NULL);

  if (loaded == NULL || self->document == NULL) {
    if (loaded != NULL)
      (job->names != NULL ? (GDestroyNotify) hbx_masters_unref
                          : (GDestroyNotify) hbx_skeleton_unref) (loaded);
    return;
  }
  if (job->names != NULL) {
    self->masters = loaded;
    hbx_plugin_document_set_strings (HBX_PLUGIN_DOCUMENT (self->document),
                                     self->masters->files[self->masters->n_masters].strings);
  } else {
    g_hash_table_insert (self->skeletons, g_strdup (job->text), loaded);
  }
  g_signal_emit (self, changed_signal, 0);
}

static void
start (HbxPluginContext *self, GPtrArray *names, const char *text)
{
  g_autoptr (GTask) task = g_task_new (self, self->cancellable, loaded_cb, NULL);
  Job job = { hbx_data_lookup_ref (self->data), names != NULL ? g_ptr_array_ref (names) : NULL,
              g_strdup (text), self->context };

  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  g_task_run_in_thread (task, load_in_thread);
}

static void
forget (HbxPluginContext *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->data, hbx_data_lookup_unref);
  g_clear_pointer (&self->names, g_ptr_array_unref);
  g_clear_pointer (&self->masters, hbx_masters_unref);
  g_hash_table_remove_all (self->skeletons);
}

static HbxTextContext
get_context (HbxPluginContext *self)
{
  return hbx_plugin_document_get_text_context (HBX_PLUGIN_DOCUMENT (self->document));
}

static GPtrArray *
dup_names (HbxPluginContext *self)
{
  return hbx_plugin_dup_master_names (
      hbx_plugin_document_get_plugin (HBX_PLUGIN_DOCUMENT (self->document)), get_context (self));
}

void
hbx_plugin_context_reload (HbxPluginContext *self)
{
  g_auto (GStrv) folders = NULL;
  const char *path;

  if (self->document == NULL)
    return;
  forget (self);
  path = hbx_document_get_path (self->document);
  self->context = get_context (self);
  self->context.strings = NULL;
  self->cancellable = g_cancellable_new ();
  folders = hbx_plugin_time_list_folders (HBX_PLUGIN_DOCUMENT (self->document));
  self->data = hbx_data_new_for_plugin (
      hbx_plugin_document_get_plugin (HBX_PLUGIN_DOCUMENT (self->document)), path, self->context,
      (const char *const *) folders);
  self->names = dup_names (self);
  start (self, self->names, path);
  g_signal_emit (self, changed_signal, 0);
}

static void
document_changed_cb (HbxPluginContext *self)
{
  g_autoptr (GPtrArray) names = dup_names (self);
  HbxTextContext context = get_context (self);
  gboolean same = names->len == self->names->len && context.encoding == self->context.encoding &&
                  context.choice.language == self->context.choice.language;

  for (guint i = 0; same && i < names->len; i++)
    same = g_str_equal (names->pdata[i], self->names->pdata[i]);
  if (!same)
    hbx_plugin_context_reload (self);
}

static void
release (gpointer data)
{
  HbxPluginContext *self = data;

  self->document = NULL;
  forget (self);
  g_object_unref (self);
}

HbxPluginContext *
hbx_plugin_context_get (HbxPluginDocument *document)
{
  HbxPluginContext *self = g_object_get_data (G_OBJECT (document), "hbx-knowledge");

  if (self != NULL)
    return self;
  self = g_object_new (HBX_TYPE_PLUGIN_CONTEXT, NULL);
  self->document = HBX_DOCUMENT (document);
  g_object_set_data_full (G_OBJECT (document), "hbx-knowledge", self, release);
  g_signal_connect_swapped (document, "notify::path", G_CALLBACK (hbx_plugin_context_reload), self);
  g_signal_connect_swapped (document, "notify::game", G_CALLBACK (hbx_plugin_context_reload), self);
  g_signal_connect_swapped (document, "changed", G_CALLBACK (document_changed_cb), self);
  g_signal_connect_object (hbx_data_folders_get_default (), "notify",
                           G_CALLBACK (hbx_plugin_context_reload), self, G_CONNECT_SWAPPED);
  hbx_plugin_context_reload (self);
  return self;
}

HbxMasters *
hbx_plugin_context_get_masters (HbxPluginContext *self)
{
  return self->masters;
}

HbxSkeleton *
hbx_plugin_context_get_skeleton (HbxPluginContext *self, const char *model)
{
  if (self->document != NULL && !g_hash_table_contains (self->skeletons, model)) {
    g_hash_table_insert (self->skeletons, g_strdup (model), NULL);
    start (self, NULL, model);
  }
  return g_hash_table_lookup (self->skeletons, model);
}

static void
hbx_plugin_context_finalize (GObject *object)
{
  g_hash_table_unref (HBX_PLUGIN_CONTEXT (object)->skeletons);
  G_OBJECT_CLASS (hbx_plugin_context_parent_class)->finalize (object);
}

static void
hbx_plugin_context_class_init (HbxPluginContextClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_plugin_context_finalize;
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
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
