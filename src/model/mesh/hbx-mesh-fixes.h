/* The safe fixes of the mesh rules. hbx-finding.h says which rules have one. */
#pragma once

#include "hbx-mesh-document.h"

/* Mends what @rule finds in @bodies as one undo step, and returns how many findings that was.
 * @bodies is a set of HbxBody pointers, in which NULL stands for a mesh that has none, or is NULL
 * for all. Where the rule does not fire, or its finding is not "fixable", nothing changes. */
guint hbx_mesh_document_fix (HbxMeshDocument *self, HbxRule rule, HbxFix fix, GHashTable *bodies);
