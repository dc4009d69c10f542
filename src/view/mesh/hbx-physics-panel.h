/* The selected bodies' preset, mass, motion and quality. Hidden unless one is a rigid body. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-filter-selection.h"

#define HBX_TYPE_PHYSICS_PANEL (hbx_physics_panel_get_type ())
G_DECLARE_FINAL_TYPE (HbxPhysicsPanel, hbx_physics_panel, HBX, PHYSICS_PANEL, GtkGrid)

/* Once. */
void hbx_physics_panel_bind (HbxPhysicsPanel *self, HbxFilterSelection *selection);
/* Offers any typing now, before the selection moves. */
void hbx_physics_panel_commit (HbxPhysicsPanel *self);
