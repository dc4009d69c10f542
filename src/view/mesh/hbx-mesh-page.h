/* The tab of a mesh: its bodies, their 3D view and the inspector. "document" is an HbxMeshDocument.
 */
#pragma once

#include "hbx-page.h"

#define HBX_TYPE_MESH_PAGE (hbx_mesh_page_get_type ())
G_DECLARE_FINAL_TYPE (HbxMeshPage, hbx_mesh_page, HBX, MESH_PAGE, HbxPage)

/* Selects the body in block number @body_block, if there is one, scrolls to it, and shows its
 * findings. */
void hbx_mesh_page_reveal (HbxMeshPage *self, guint32 body_block);
