/* Giving a body the settings that were copied from another. As with hbx-mesh-physics.h, call this
 * within a step, and drop that on an error. */
#pragma once

#include "hbx-mesh-document.h"

/* Gives @body the groups that @settings hold. What another game's numbers would not mean here is
 * translated, or else left alone. It refuses what a preset would, and the inertia is the body's
 * own.
 */
gboolean hbx_mesh_document_paste (HbxMeshDocument *self, const HbxBody *body,
                                  const HbxBodySettings *settings,
                                  GError **error) G_GNUC_WARN_UNUSED_RESULT;
