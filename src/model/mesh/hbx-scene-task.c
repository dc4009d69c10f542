#include "hbx-scene-task.h"

#include "hbx-task.h"

typedef struct {
  HbxMesh *mesh;
  HbxSceneParts parts;
} Job;

static void
job_free (gpointer job)
{
  hbx_mesh_unref (((Job *) job)->mesh);
  g_free (job);
}

static void
build_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;

  g_task_return_pointer (task, hbx_scene_new (job->mesh, job->parts),
                         (GDestroyNotify) hbx_scene_unref);
}

void
hbx_scene_new_async (HbxMesh *mesh, HbxSceneParts parts, gpointer source, GCancellable *cancellable,
                     GAsyncReadyCallback callback)
{
  hbx_task_run (source, cancellable, build_in_thread,
                g_memdup2 (&(Job){ hbx_mesh_ref (mesh), parts }, sizeof (Job)), job_free, callback,
                NULL);
}

HbxScene *
hbx_scene_new_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
