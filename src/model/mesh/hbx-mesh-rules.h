/* The rules for meshes. They read only the mesh's bytes, and may run in any thread. */
#pragma once

#include "hbx-finding.h"
#include "hbx-layer-table.h"
#include "hbx-mesh.h"

/* An array of HbxFinding, body by body in block order. Each has a "body", also one that is about
 * the whole file, unless the mesh has none.
 *
 * @game names the layers and parts, and may be HBX_GAME_DETECT. @layers are those of the
 * mesh's game setup, or NULL. */
GArray *hbx_mesh_check (const HbxMesh *mesh, HbxGame game, const HbxLayerTable *layers);

/* Whether it has three or more bodies on a biped layer. */
gboolean hbx_mesh_is_ragdoll (const HbxMesh *mesh, HbxGame game);

/* Where @finding is, in words: "Bip01 Head (block 13)". */
char *hbx_finding_describe_body (const HbxFinding *finding, const HbxMesh *mesh);
