/* An outlined square of colour, hatched when there is none. It is decoration: put a name by it. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-layers.h"

#define HBX_TYPE_SWATCH (hbx_swatch_get_type ())
G_DECLARE_FINAL_TYPE (HbxSwatch, hbx_swatch, HBX, SWATCH, GtkWidget)

const HbxColour *hbx_swatch_get_colour (HbxSwatch *self);
/* @colour is not copied, and may be NULL. Set it again after changing it. */
void hbx_swatch_set_colour (HbxSwatch *self, const HbxColour *colour);
