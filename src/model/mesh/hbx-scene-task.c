#include "hbx-scene-task.h"

#include "hbx-task.h"

typedef struct {
  HbxMesh *mesh;
  GPtrArray *ghosts;
  HbxSceneParts parts;
} Job;

static void
job_free (gpointer job)
{
  hbx_mesh_unref (((Job *) job)->mesh);
  g_clear_pointer (&((Job *) job)->ghosts, g_ptr_array_unref);
  g_free (job);
}

static void
build_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  HbxScene *scene = hbx_scene_new (job->mesh, job->parts);

  for (guint i = 0; job->ghosts != NULL && i < job->ghosts->len; i++)
    hbx_scene_add_visible (scene, job->ghosts->pdata[i]);
  g_task_return_pointer (task, scene, (GDestroyNotify) hbx_scene_unref);
}

void
hbx_scene_new_async (HbxMesh *mesh, GPtrArray *ghosts, HbxSceneParts parts, gpointer source,
                     GCancellable *cancellable, GAsyncReadyCallback callback)
{
  Job job = { hbx_mesh_ref (mesh), ghosts != NULL ? g_ptr_array_ref (ghosts) : NULL, parts };

  hbx_task_run (source, cancellable, build_in_thread, g_memdup2 (&job, sizeof job), job_free,
                callback, NULL);
}

HbxScene *
hbx_scene_new_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
