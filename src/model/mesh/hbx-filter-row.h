/* One row of a mesh's table: a body (with its copy of the filter), or one of its shape filters.
 *
 * It holds no filter of its own, but reads the document's bytes. The read-only property "problems"
 * notifies when it is marked anew. */
#pragma once

#include <gio/gio.h>

#include "hbx-finding.h"
#include "hbx-mesh.h"

#define HBX_TYPE_FILTER_ROW (hbx_filter_row_get_type ())
G_DECLARE_FINAL_TYPE (HbxFilterRow, hbx_filter_row, HBX, FILTER_ROW, GObject)

gboolean hbx_filter_row_is_body (HbxFilterRow *self);
/* The type of the block that holds the filter, such as "bhkListShape". */
const char *hbx_filter_row_get_block_type (HbxFilterRow *self);
/* The shape in a word or two, translated: "Box", "Packed strips". */
const char *hbx_filter_row_get_shape (HbxFilterRow *self);

HbxFilter hbx_filter_row_get_filter (HbxFilterRow *self);
/* A rigid body's second filter. Where there is none, the filter itself. */
HbxFilter hbx_filter_row_get_copy (HbxFilterRow *self);
/* Whether the two differ. */
gboolean hbx_filter_row_get_drifted (HbxFilterRow *self);
/* Whether this is a list shape's all-zero filter, which means "as the body". */
gboolean hbx_filter_row_get_inherits (HbxFilterRow *self);
/* The body's filter where the row inherits it, and otherwise its own. */
HbxFilter hbx_filter_row_get_effective (HbxFilterRow *self);

/* FALSE for a phantom and for a piece. */
gboolean hbx_filter_row_get_mass (HbxFilterRow *self, float *mass);
/* The messages of its findings, one to a line, and their worst @severity; or NULL. */
const char *hbx_filter_row_get_problems (HbxFilterRow *self, HbxSeverity *severity);

/* A body's shape filters as HbxFilterRow, or NULL when it has none. Not a new reference. */
GListModel *hbx_filter_row_get_children (HbxFilterRow *self);

/* Where in the document's HbxMesh the row is. The body is NULL for a shape that none uses. */
const HbxMesh *hbx_filter_row_get_mesh (HbxFilterRow *self);
const HbxFilterSite *hbx_filter_row_get_site (HbxFilterRow *self);
const HbxBody *hbx_filter_row_get_body (HbxFilterRow *self);
/* The row of @site among @rows, or NULL. Not a new reference. Either argument may be NULL. */
HbxFilterRow *hbx_filter_row_find (GListModel *rows, const HbxFilterSite *site);

/* Only the document calls these. */

/* A body's row, or that of a shape filter as @body uses it. */
HbxFilterRow *hbx_filter_row_new (HbxMesh *mesh, const HbxFilterSite *site, const HbxBody *body);

/* Marks a body, and each of its pieces that one names, with @count @findings in place of any
 * before. */
void hbx_filter_row_mark (HbxFilterRow *self, const HbxFinding *findings, guint count);
