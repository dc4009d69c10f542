/* Carrying out an edit's operations in a mesh. */
#pragma once

#include "hbx-mesh-document.h"

/* The "edit" of HbxMeshDocument. Fixes come first, then a preset, then a body's numbers, and last
 * the filter, so that a layer overrides the preset's. A phantom is passed over for a number that it
 * lacks, unless there is nothing else. */
gboolean hbx_mesh_edit (HbxDocument *document, const GArray *items, const GArray *operations,
                        HbxEditRun *run, GError **error);

/* The safe fixes of the mesh rules. hbx-finding.h says which rules have one. */

/* Mends what @rule finds in @bodies (a set of HbxBody pointers, or NULL for all) as one
 * undo step, and returns how many findings that was. Where the rule does not fire, or its finding
 * is not "fixable", nothing changes. */
guint hbx_mesh_document_fix (HbxMeshDocument *self, HbxRule rule, HbxFix fix, GHashTable *bodies);
