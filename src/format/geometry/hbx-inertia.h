/* How a body's mass is spread, taking its shapes as solid and evenly dense. */
#pragma once

#include "hbx-mesh.h"

/* In the body's own frame, before any transform of its own, and in Havok units. */
typedef struct {
  double centre[3];
  double tensor[3][3]; /* about the centre, for a mass of 1 */
} HbxInertia;

/* Refuses triangle meshes, which need not enclose anything, and shapes that are damaged or flat.
 * Where shapes overlap, both count. */
gboolean hbx_inertia_compute (HbxInertia *self, HbxMesh *mesh, const HbxBody *body,
                              GError **error) G_GNUC_WARN_UNUSED_RESULT;
