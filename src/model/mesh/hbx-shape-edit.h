/* Changing a shape's material or size. A refusal is HBX_ERROR_VALUE, and may leave some bytes
 * changed: call this within a step, and drop that on an error. */
#pragma once

#include "hbx-mesh-document.h"

/* Does nothing if @shape lacks the operation's field. The inertia is left to the caller. */
gboolean hbx_mesh_document_edit_shape (HbxMeshDocument *self, const HbxShapeSite *shape,
                                       const HbxOperation *operation,
                                       GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Refuses a shape whose size must stay as it is. */
gboolean hbx_shape_check_resizable (const HbxShapeSite *shape, GError **error);
