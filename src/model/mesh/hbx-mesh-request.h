/* The command line's --where and --set, for meshes. */
#pragma once

#include "hbx-mesh-document.h"
#include "hbx-request.h"

/* Applies @request as one undo step, or on an error not at all. Conditions select bodies by their
 * first filter, or by their second with slot=copy; slot=shape selects shape filters.
 * "preset" and "mass" may be set too, and come first, so that a layer overrides the preset's. */
gboolean hbx_mesh_document_apply_request (HbxMeshDocument *self, const HbxRequest *request,
                                          guint *matched, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Adds every key that --where or --set accepts for a mesh, as static strings. */
void hbx_mesh_request_add_keys (GPtrArray *keys);
/* Whether a mesh can be given every key that @request sets. */
gboolean hbx_mesh_request_can_set (const HbxRequest *request);

/* The edit that @terms (HbxTerm) spell, with @game's names. */
gboolean hbx_filter_edit_parse (HbxFilterEdit *edit, const GArray *terms, HbxGame game,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;
