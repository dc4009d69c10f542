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

/* The moments about the three axes along which @body stores its tensor, which a bhkRigidBodyT's
 * rotation turns. */
void hbx_inertia_get_moments (const HbxInertia *self, const HbxMesh *mesh, const HbxBody *body,
                              double moments[3]);

/* Whether a rigid body's centre of mass lies further from its shape than half the shape's size. */
gboolean hbx_inertia_centre_is_astray (const HbxMesh *mesh, const HbxBody *body);
