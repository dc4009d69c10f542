/* The column of controls that shows and edits its model, an HbxFilterSelection. */
#pragma once

#include "hbx-pane.h"

#define HBX_TYPE_FILTER_INSPECTOR (hbx_filter_inspector_get_type ())
G_DECLARE_FINAL_TYPE (HbxFilterInspector, hbx_filter_inspector, HBX, FILTER_INSPECTOR, HbxPane)

/* Runs an item of the Tools menu, such as "copy", if it can be used. */
void hbx_filter_inspector_use_tool (HbxFilterInspector *self, const char *name);
