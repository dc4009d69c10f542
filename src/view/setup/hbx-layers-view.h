/* A setup's collision layers, and what the selected one collides with. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-layer-table.h"

#define HBX_TYPE_LAYERS_VIEW (hbx_layers_view_get_type ())
G_DECLARE_FINAL_TYPE (HbxLayersView, hbx_layers_view, HBX, LAYERS_VIEW, GtkBox)

/* @table may be NULL. */
void hbx_layers_view_show (HbxLayersView *self, HbxLayerTable *table);
