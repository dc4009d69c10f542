/* Edits of a mesh's physics. Each is one undo step, or is refused whole with HBX_ERROR_VALUE and a
 * message that names the body. @bodies holds HbxBody pointers into the document's mesh.
 *
 * hbx_mesh_document_patch (offset, value), in hbx-mesh-document.h, changes any four bytes. */
#pragma once

#include "hbx-mesh-document.h"
#include "hbx-physics.h"

/* As a mass: none was given. */
#define HBX_NO_MASS (-1.0)

/* A typed mass, or a factor for one: 0 or above. */
gboolean hbx_mass_parse (const char *text, double *mass, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Sets the layer, the motion bytes and the collision object's flags, and for a body that is not
 * fixed mends each unusable HbxBodySetting. A phantom takes the layer of a preset that does not
 * move.
 *
 * Without @mass, a moving preset keeps each body's own and refuses one that has none; the others
 * make it 0. A moving preset refuses triangle meshes and computes a missing inertia tensor.
 * When a body starts to move, the mesh's BSXFlags, if it has them, gain the bits for that. */
gboolean hbx_mesh_document_apply_preset (HbxMeshDocument *self, GPtrArray *bodies, HbxPreset preset,
                                         double mass, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* An inertia tensor is scaled along with the mass, and a moving or animated body's missing one is
 * computed unless it is a triangle mesh. A moving body refuses 0. Phantoms are passed over, unless
 * there is nothing else. */
gboolean hbx_mesh_document_set_mass (HbxMeshDocument *self, GPtrArray *bodies, double mass,
                                     GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The same, with each body's own mass times @factor. */
gboolean hbx_mesh_document_scale_mass (HbxMeshDocument *self, GPtrArray *bodies, double factor,
                                       GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Unless @body has a usable inertia tensor, computes one and the centre of mass from its shape.
 * Refuses a body with no mass, and a shape with no volume. */
gboolean hbx_mesh_document_fill_inertia (HbxMeshDocument *self, const HbxBody *body,
                                         GError **error) G_GNUC_WARN_UNUSED_RESULT;
