/* The filters that an inspector shows and edits: some rows of a mesh, or one value with no file.
 *
 * It has a property for each field of the filter, the body, their shapes and the mesh, such as
 * "no-collision", "mass" and "material". A piece that inherits its filter reads as its body's. The
 * signal "changed" follows any change of the rows, their values or the game. */
#pragma once

#include "hbx-field-model.h"
#include "hbx-filter-row.h"
#include "hbx-mesh-document.h"
#include "hbx-physics.h"

#define HBX_TYPE_FILTER_SELECTION (hbx_filter_selection_get_type ())
G_DECLARE_FINAL_TYPE (HbxFilterSelection, hbx_filter_selection, HBX, FILTER_SELECTION,
                      HbxFieldModel)

/* No rows at first. */
HbxFilterSelection *hbx_filter_selection_new (HbxMeshDocument *document);
HbxFilterSelection *hbx_filter_selection_new_free (HbxGame game, HbxFilter filter);

/* HbxFilterRow. A free value has none. Not a new reference. */
GPtrArray *hbx_filter_selection_get_rows (HbxFilterSelection *self);
/* HbxFilterSite, for each row. */
GPtrArray *hbx_filter_selection_dup_sites (HbxFilterSelection *self);
/* HbxBody, for the rows that are bodies. */
GPtrArray *hbx_filter_selection_dup_bodies (HbxFilterSelection *self);
/* NULL for a free value. Not a new reference. */
HbxMeshDocument *hbx_filter_selection_get_document (HbxFilterSelection *self);
/* Keeps a reference to @rows, which must not change afterwards. */
void hbx_filter_selection_set_rows (HbxFilterSelection *self, GPtrArray *rows);
/* Whether there is nothing to show or edit. */
gboolean hbx_filter_selection_is_empty (HbxFilterSelection *self);

/* With a document, its game. */
HbxGame hbx_filter_selection_get_game (HbxFilterSelection *self);
void hbx_filter_selection_set_game (HbxFilterSelection *self, HbxGame game);

/* The first filter, and the bits in which any other differs from it. Copies are not counted. */
HbxFilter hbx_filter_selection_get_filter (HbxFilterSelection *self);
guint32 hbx_filter_selection_get_mixed_bits (HbxFilterSelection *self);

/* Gives the bodies @preset, as one undo step. Those that have no mass and need one take @mass, as
 * it was typed. If that is NULL and there are any, this only tries the preset, and counts them in
 * @n_massless. */
gboolean hbx_filter_selection_apply_preset (HbxFilterSelection *self, HbxPreset preset,
                                            const char *mass, guint *n_massless, GError **error);

/* An HbxMaterialUse for each material of the rows' shapes. */
GArray *hbx_filter_selection_count_materials (HbxFilterSelection *self);
/* Gives those of them that have the material @old the one that @text names. */
gboolean hbx_filter_selection_replace_material (HbxFilterSelection *self, guint32 old,
                                                const char *text, GError **error);
/* Applies @edit to the rows that are bodies. */
gboolean hbx_filter_selection_edit_bodies (HbxFilterSelection *self, const HbxEdit *edit,
                                           GError **error);

/* How many of the bodies have two filters that differ, and the first of them or NULL. */
guint hbx_filter_selection_count_drifted (HbxFilterSelection *self, HbxFilterRow **first);
/* Gives each of them its own first filter in both places, or its own copy if @keep_copy. */
void hbx_filter_selection_repair (HbxFilterSelection *self, gboolean keep_copy);
