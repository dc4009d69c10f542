/* Imported JSON, for meshes. */
#pragma once

#include "hbx-difference.h"
#include "hbx-mesh-document.h"

/* @differences (HbxDifference pointers, in the file's order) must have been found against this
 * document's filters. A copy follows its body, and may not be set against it. Call this within a
 * step, and drop that on an error. */
gboolean hbx_mesh_document_apply_differences (HbxMeshDocument *self, const GPtrArray *differences,
                                              GError **error) G_GNUC_WARN_UNUSED_RESULT;
