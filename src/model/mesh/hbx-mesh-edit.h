/* Carrying out an edit's operations in a mesh. */
#pragma once

#include "hbx-mesh-document.h"

/* The "edit" of HbxMeshDocument. Fixes come first, and then the shapes. Each body takes a paste, a
 * preset, its numbers and last its filter, so that what is named overrides what is brought along.
 * The mesh's own fields come last. What lacks a field is passed over, unless everything does. */
gboolean hbx_mesh_edit (HbxDocument *document, const GArray *items, const GArray *operations,
                        HbxEditRun *run, GError **error);
