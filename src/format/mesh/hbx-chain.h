/* Bodies that hang from one another, and their order. */
#pragma once

#include "hbx-mesh.h"

typedef struct {
  const HbxBody *child, *parent;
} HbxJoint;

/* An HbxJoint for each pair of bodies that a constraint joins. */
GArray *hbx_mesh_list_joints (const HbxMesh *mesh);

/* Returns @bodies (HbxBody pointers) in the order that their constraints give, each chain from the
 * body that it hangs from. What no constraint orders is in the file's order. @constrained says
 * whether any of them has a constraint. */
GPtrArray *hbx_mesh_sort_chain (const HbxMesh *mesh, const GPtrArray *bodies,
                                gboolean *constrained);
