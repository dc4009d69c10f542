/* What setting a body's preset or mass brings along. A refusal is HBX_ERROR_VALUE, and may leave
 * some bytes changed: call these within a step, and drop that on an error. */
#pragma once

#include "hbx-mesh-document.h"
#include "hbx-physics.h"

/* As a mass: none was given. */
#define HBX_NO_MASS (-1.0)

/* Sets the layer, the motion bytes and the collision object's flags, and for a body that is not
 * fixed mends each setting that it could not move with. A phantom takes the layer of a preset that
 * does not move.
 *
 * Without @mass, a moving preset keeps each body's own and refuses one that has none; the others
 * make it 0. A moving preset refuses triangle meshes and computes a missing inertia tensor.
 * When a body starts to move, the mesh's BSXFlags, if it has them, gain the bits for that. */
gboolean hbx_mesh_document_apply_preset (HbxMeshDocument *self, const HbxBody *body,
                                         HbxPreset preset, double mass,
                                         GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* An inertia tensor is scaled along with the mass, and a moving or animated body's missing one is
 * computed unless it is a triangle mesh. A moving body refuses 0. */
gboolean hbx_mesh_document_set_mass (HbxMeshDocument *self, const HbxBody *body, double mass,
                                     GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Unless @body has a usable inertia tensor, computes one and the centre of mass from its shape.
 * Refuses a body with no mass, and a shape with no volume. */
gboolean hbx_mesh_document_fill_inertia (HbxMeshDocument *self, const HbxBody *body,
                                         GError **error) G_GNUC_WARN_UNUSED_RESULT;
