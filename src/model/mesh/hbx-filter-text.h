/* How the table, the inspector and the palette put a filter into words. */
#pragma once

#include "hbx-filter-row.h"

/* Its node, or else its block. */
char *hbx_describe_body (const HbxBody *body);
/* The owning node, or a shape filter's place in its list: "Bip01 Head", "Piece 2". */
char *hbx_describe_row (HbxFilterRow *row);
/* "bhkRigidBodyT, block 13" */
char *hbx_describe_block (HbxFilterRow *row);
/* "8 Biped". For @names, see hbx_layer_choose_name(). */
char *hbx_describe_layer (const GPtrArray *names, HbxFilter filter, HbxGame game);
/* "green in the CS" */
char *hbx_describe_colour (int layer, HbxGame game);
/* A limb, with Link a position in a chain, any other number, or "" where the field is not in use.
 */
char *hbx_describe_part (HbxFilter filter, HbxGame game);
/* The value and the flags that are set: "0x830A Link". */
char *hbx_describe_bits (HbxFilter filter);
/* "1 Static (0x0001)" */
char *hbx_describe_filter (HbxFilter filter, HbxGame game);

/* "Wood Stairs", or the bare number. */
char *hbx_describe_material (guint32 material, HbxGame format);
/* Of all that the filter at @site covers: that, or "2 materials", or "" with none. */
char *hbx_describe_materials (const HbxMesh *mesh, const HbxFilterSite *site);
/* For a table. It is rounded, since exporters store 30 as 29.999998. */
char *hbx_describe_mass (double mass);
