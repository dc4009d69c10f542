/* Imported JSON, for meshes. */
#pragma once

#include "hbx-difference.h"
#include "hbx-mesh-document.h"

/* @difference must have been found against this document's filters. Apply them in their order,
 * which has a body before its copy: the copy follows the body, and may not be set against it. */
gboolean hbx_mesh_document_apply_difference (HbxMeshDocument *self, const HbxDifference *difference,
                                             GError **error) G_GNUC_WARN_UNUSED_RESULT;
