/* What a game setup's COLL records say of one layer. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-layer-table.h"

#define HBX_TYPE_LAYER_NOTE (hbx_layer_note_get_type ())
G_DECLARE_FINAL_TYPE (HbxLayerNote, hbx_layer_note, HBX, LAYER_NOTE, GtkBox)

/* It is hidden while @layer, which is one of @table's, is NULL. */
void hbx_layer_note_show (HbxLayerNote *self, const HbxLayerTable *table, const HbxLayer *layer);
