/* Carrying out an edit's operations in a mesh. */
#pragma once

#include "hbx-document.h"

/* The "edit" of HbxMeshDocument. Fixes come first, then a preset, then a body's numbers, and last
 * the filter, so that a layer overrides the preset's. A phantom is passed over for a number that it
 * lacks, unless there is nothing else. */
gboolean hbx_mesh_edit (HbxDocument *document, const GArray *items, const GArray *operations,
                        HbxEditRun *run, GError **error);
