/* What is drawn flat over the shapes: the bones, their labels, the constraints and the axes. */
#pragma once

#include "hbx-camera.h"
#include "hbx-palette.h"
#include "hbx-stage.h"

/* @widget gives the font. */
void hbx_overlay_snapshot (GtkSnapshot *snapshot, GtkWidget *widget, HbxStage *stage,
                           const HbxCamera *camera, HbxPalette palette);

/* The named bone whose joint is drawn at or near a point, or NULL. */
const HbxBone *hbx_overlay_find_bone (HbxStage *stage, const HbxCamera *camera, float x, float y);
