#include "hbx-scene-task.h"

#include "hbx-task.h"

static void
build_in_thread (GTask *task, gpointer source, gpointer mesh, GCancellable *cancellable)
{
  g_task_return_pointer (task, hbx_scene_new (mesh, HBX_SCENE_ALL),
                         (GDestroyNotify) hbx_scene_unref);
}

void
hbx_scene_new_async (HbxMesh *mesh, gpointer source, GCancellable *cancellable,
                     GAsyncReadyCallback callback)
{
  hbx_task_run (source, cancellable, build_in_thread, hbx_mesh_ref (mesh),
                (GDestroyNotify) hbx_mesh_unref, callback, NULL);
}

HbxScene *
hbx_scene_new_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
