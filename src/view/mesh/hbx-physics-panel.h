/* The selected bodies' preset and physics. Its model is an HbxFilterSelection. Hidden unless one is
 * a rigid body. */
#pragma once

#include "hbx-pane.h"

#define HBX_TYPE_PHYSICS_PANEL (hbx_physics_panel_get_type ())
G_DECLARE_FINAL_TYPE (HbxPhysicsPanel, hbx_physics_panel, HBX, PHYSICS_PANEL, HbxPane)
