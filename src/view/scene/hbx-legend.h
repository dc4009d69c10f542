/* The layers or parts that a stage shows, each with its number of bodies, to hide or isolate. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-stage.h"

#define HBX_TYPE_LEGEND (hbx_legend_get_type ())
G_DECLARE_FINAL_TYPE (HbxLegend, hbx_legend, HBX, LEGEND, GtkBox)

/* Call it once. */
void hbx_legend_bind (HbxLegend *self, HbxStage *stage);
