/* The faces of a convex hull, which a mesh stores only as points. */
#pragma once

#include "hbx-surface.h"

/* Adds triangles facing out, and edges where they meet at an angle, around all of the surface's
 * vertices, which must be finite. Points in one plane give a flat polygon. FALSE, with nothing
 * added, when they lie on one line or would take too long. Adds to @work what it took. */
gboolean hbx_surface_wrap_hull (HbxSurface *self, guint64 *work);
