/* Every part of every record of a plugin, in one table. */
#pragma once

#include "hbx-pane.h"

#define HBX_TYPE_PART_GRID (hbx_part_grid_get_type ())
G_DECLARE_FINAL_TYPE (HbxPartGrid, hbx_part_grid, HBX, PART_GRID, HbxPane)

/* HbxPluginRecord: those with a selected part or, with no selection, a part that is shown. The
 * grid must have been shown. */
GPtrArray *hbx_part_grid_dup_records (HbxPartGrid *self);
/* Takes over the search and the type of @from, unless it has a filter of its own. */
void hbx_part_grid_copy_filter (HbxPartGrid *self, HbxPartGrid *from);
