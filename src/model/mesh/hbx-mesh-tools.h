/* Edits that work out each filter's value. Each is one undo step. @bodies holds HbxBody pointers.
 */
#pragma once

#include "hbx-mesh-document.h"

/* The biped bodies whose part is 0 though their bones' names suggest one. */
GPtrArray *hbx_mesh_document_find_unnumbered (HbxMeshDocument *self);

/* Gives each body on a biped layer the part that its bone's name suggests. Returns how many
 * changed. @passed counts those left alone for their name or their layer. */
guint hbx_mesh_document_suggest_parts (HbxMeshDocument *self, GPtrArray *bodies, guint *passed);

/* Sets link on each, and numbers them from 0 in the order of hbx_mesh_sort_chain(), which also sets
 * @constrained. Refuses fewer than two bodies, more than the part field can number, and any on a
 * biped layer. */
gboolean hbx_mesh_document_number_chain (HbxMeshDocument *self, GPtrArray *bodies,
                                         gboolean *constrained,
                                         GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Reads the layers of @sites (HbxFilterSite) as @from numbers them, and writes the layers of the
 * same meaning in the document's game. A body's site brings its copy and its shape filters.
 * Returns how many filters changed. @moves gets a list of what changed, such as
 * "19 Stairs → 31 StairHelper", and @left one of the layers that have no counterpart and were left
 * alone, such as "22, 33 Head". Each is NULL when empty. */
guint hbx_mesh_document_remap_layers (HbxMeshDocument *self, GPtrArray *sites, HbxGame from,
                                      char **moves, char **left);
/* The same for the materials of their shapes, which become those of the file's own game. */
guint hbx_mesh_document_remap_materials (HbxMeshDocument *self, GPtrArray *sites, HbxGame from,
                                         char **moves, char **left);
