/* Which rows a click in the 3D view selects. */
#pragma once

#include "hbx-mesh-document.h"
#include "hbx-scene.h"

/* The HbxFilterRow that are selected after a click on @piece, when @selected were before.
 *
 * A click picks the body, unless the piece has a layer of its own or the body is selected already:
 * then it picks the piece, and another click the body again. @extend adds or removes that row. */
GPtrArray *hbx_body_pick_rows (HbxMeshDocument *document, const HbxPiece *piece,
                               GPtrArray *selected, gboolean extend);
