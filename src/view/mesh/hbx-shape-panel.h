/* The inspector's section for the materials and sizes of the selected rows' shapes. Where they have
 * several materials, each can be replaced by itself. Its model is an HbxFilterSelection. */
#pragma once

#include "hbx-pane.h"

#define HBX_TYPE_SHAPE_PANEL (hbx_shape_panel_get_type ())
G_DECLARE_FINAL_TYPE (HbxShapePanel, hbx_shape_panel, HBX, SHAPE_PANEL, HbxPane)
