#pragma once

#include "hbx-filter-row.h"

/* A body's row, or that of a shape filter as @body uses it. */
HbxFilterRow *hbx_filter_row_new (HbxMesh *mesh, const HbxFilterSite *site, const HbxBody *body);

/* Notifies what has changed in the bytes since the last call, for this row and its children. */
void hbx_filter_row_refresh (HbxFilterRow *self);
