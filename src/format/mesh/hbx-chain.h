/* The order of bodies that hang from one another. */
#pragma once

#include "hbx-mesh.h"

/* Returns @bodies (HbxBody pointers) in the order that their constraints give, each chain from the
 * body that it hangs from. What no constraint orders is in the file's order. @constrained says
 * whether any of them has a constraint. */
GPtrArray *hbx_mesh_sort_chain (const HbxMesh *mesh, const GPtrArray *bodies,
                                gboolean *constrained);
