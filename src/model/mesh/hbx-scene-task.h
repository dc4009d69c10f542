/* Building a mesh's whole scene in the background. */
#pragma once

#include <gio/gio.h>

#include "hbx-scene.h"

/* @ghosts may be NULL, or holds HbxMesh whose visible geometry is added. @source is kept until the
 * callback, which is given it. */
void hbx_scene_new_async (HbxMesh *mesh, GPtrArray *ghosts, HbxSceneParts parts, gpointer source,
                          GCancellable *cancellable, GAsyncReadyCallback callback);

/* NULL if it was cancelled. */
HbxScene *hbx_scene_new_finish (GAsyncResult *result);
