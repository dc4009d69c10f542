/* Sets or multiplies a field in the selected parts, and says beforehand what that would do.
 *
 * The signal "field-picked" follows the choice of another field. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-plugin-document.h"

#define HBX_TYPE_BATCH_BAR (hbx_batch_bar_get_type ())
G_DECLARE_FINAL_TYPE (HbxBatchBar, hbx_batch_bar, HBX, BATCH_BAR, GtkBox)

/* @parts holds HbxPart. Call it again after an edit. */
void hbx_batch_bar_set_parts (HbxBatchBar *self, HbxPluginDocument *document, GPtrArray *parts);
const HbxField *hbx_batch_bar_get_field (HbxBatchBar *self);
