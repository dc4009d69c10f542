/* The column of controls that shows and edits a selection of filters. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-filter-selection.h"

#define HBX_TYPE_FILTER_INSPECTOR (hbx_filter_inspector_get_type ())
G_DECLARE_FINAL_TYPE (HbxFilterInspector, hbx_filter_inspector, HBX, FILTER_INSPECTOR, GtkWidget)

/* Call it once. */
void hbx_filter_inspector_bind (HbxFilterInspector *self, HbxFilterSelection *selection);
/* Offers any unfinished typing. Call it before the selection moves to other rows. */
void hbx_filter_inspector_commit (HbxFilterInspector *self);
