/* An open mesh. It owns the file's bytes, and an edit patches them in place. */
#pragma once

#include "hbx-document.h"

#define HBX_TYPE_MESH_DOCUMENT (hbx_mesh_document_get_type ())
G_DECLARE_FINAL_TYPE (HbxMeshDocument, hbx_mesh_document, HBX, MESH_DOCUMENT, HbxDocument)

HbxMeshDocument *hbx_mesh_document_new (HbxSource *source, HbxGame game,
                                        GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* HbxFilterRow for each body in block order, then for any shape filter that no body uses.
 * Not a new reference. The list never changes. */
GListModel *hbx_mesh_document_get_rows (HbxMeshDocument *self);

/* The collision layers of the game setup that it belongs to, or NULL. "changed" follows new ones.
 */
HbxLayerTable *hbx_mesh_document_get_layers (HbxMeshDocument *self);
void hbx_mesh_document_set_layers (HbxMeshDocument *self, HbxLayerTable *layers);

/* Marks the rows with @findings, as hbx_mesh_check() gives them. */
void hbx_mesh_document_mark_rows (HbxMeshDocument *self, const GArray *findings);

/* Gives the bits in @mask of a filter the values in @bits, as one undo step. A copy stands for its
 * body. A body takes them in both its filters, and when its layer changes, those of its shape
 * filters that held the old layer of either follow. A shape filter that inherits from @body, which
 * may be NULL, starts from that body's filter. */
void hbx_mesh_document_set_filter (HbxMeshDocument *self, const HbxFilterSite *site,
                                   const HbxBody *body, guint32 mask, guint32 bits);
/* The same for one field. */
void hbx_mesh_document_set_filter_field (HbxMeshDocument *self, const HbxFilterSite *site,
                                         HbxFilterField field, guint value);

/* Stores @value in the four bytes at @offset, as part of the open step or else as one of its own.
 * They must be a value, and nothing by which the mesh was read, such as a count. */
void hbx_mesh_document_patch (HbxMeshDocument *self, guint32 offset, guint32 value);
/* The same for a field of @body, with its second copy, or one of the mesh. Nothing happens if it is
 * not stored. */
void hbx_mesh_document_patch_field (HbxMeshDocument *self, const HbxBody *body,
                                    const HbxField *field, double value);
/* The same for a float. One that @reshapes changes how a shape is drawn. */
void hbx_mesh_document_patch_float (HbxMeshDocument *self, guint32 offset, double value,
                                    gboolean reshapes);
/* This grows with each such change, and with its undo and redo. */
guint hbx_mesh_document_get_shape_revision (HbxMeshDocument *self);

/* The plain view of the document, which always reads its present bytes. */
HbxMesh *hbx_mesh_document_get_mesh (HbxMeshDocument *self);
