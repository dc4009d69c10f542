/* What setting a body's preset, mass or size brings along. A refusal is HBX_ERROR_VALUE, and may
 * leave some bytes changed: call these within a step, and drop that on an error. */
#pragma once

#include "hbx-inertia.h"
#include "hbx-mesh-document.h"
#include "hbx-physics.h"

/* As a mass: none was given. */
#define HBX_NO_MASS (-1.0)

/* Sets the layer, the motion bytes and the collision object's flags, and mends whatever else a rule
 * would then find in the body's filter and physics, or in the BSXFlags. A phantom takes the layer
 * of a preset that does not fall.
 *
 * Without @mass, a preset that falls keeps each body's own and refuses one that has none; the
 * others make it 0. One that falls refuses triangle meshes and computes a missing inertia tensor.
 */
gboolean hbx_mesh_document_apply_preset (HbxMeshDocument *self, const HbxBody *body,
                                         HbxPreset preset, double mass,
                                         GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* An inertia tensor is scaled along with the mass, and a moving or animated body's missing one is
 * computed unless it is a triangle mesh. A moving body refuses 0. */
gboolean hbx_mesh_document_set_mass (HbxMeshDocument *self, const HbxBody *body, double mass,
                                     GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Computes the inertia tensor and the centre of mass from @body's shape. Refuses a body with no
 * mass, and a shape with no volume. */
gboolean hbx_mesh_document_compute_inertia (HbxMeshDocument *self, const HbxBody *body,
                                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The same for the centre alone. */
gboolean hbx_mesh_document_compute_centre (HbxMeshDocument *self, const HbxBody *body,
                                           GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* After @body's shape was resized: changes its tensor and centre as much as the computed ones have
 * changed since @before, so that an exporter's or an author's tuning stays. @before is NULL if it
 * could not be computed. */
gboolean hbx_mesh_document_follow_size (HbxMeshDocument *self, const HbxBody *body,
                                        const HbxInertia *before,
                                        GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Gives the game's usual value to each setting that the body could not move with. */
void hbx_mesh_document_mend_settings (HbxMeshDocument *self, const HbxBody *body);
/* Gives a rigid body the motion, deactivator, solver and quality that are usual for @mobility. */
void hbx_mesh_document_set_mobility (HbxMeshDocument *self, const HbxBody *body,
                                     HbxMobility mobility);
/* Gives the collision object the flags that @preset needs. */
void hbx_mesh_document_preset_object (HbxMeshDocument *self, const HbxBody *body, HbxPreset preset);
/* Moves @body to @layer, and with @takes_all every piece that has a filter of its own too. */
void hbx_mesh_document_set_layer (HbxMeshDocument *self, const HbxBody *body, int layer,
                                  gboolean takes_all);

/* Refuses a body that could not fall: a phantom, or one without a solid shape. */
gboolean hbx_mesh_document_check_falling (HbxMeshDocument *self, const HbxBody *body,
                                          GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Gives a body that now falls, and has its mass, a sound centre and the mesh the BSXFlags for it.
 */
gboolean hbx_mesh_document_finish_falling (HbxMeshDocument *self, const HbxBody *body,
                                           GError **error) G_GNUC_WARN_UNUSED_RESULT;
