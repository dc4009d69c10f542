/* One line of a form: a label, the control that suits the field, and its unit.
 *
 * Construct-only properties: "label", which may have a mnemonic; and "column", a GtkSizeGroup that
 * aligns it with other rows. The accessible name and the tooltip come from the field table. */
#pragma once

#include "hbx-field-view.h"
#include "hbx-load-order.h"
#include "hbx-skeleton.h"

#define HBX_TYPE_FIELD_ROW (hbx_field_row_get_type ())
G_DECLARE_FINAL_TYPE (HbxFieldRow, hbx_field_row, HBX, FIELD_ROW, HbxFieldView)

/* A GtkCheckButton, an HbxChooser or an HbxValueEntry. */
GtkWidget *hbx_field_row_get_control (HbxFieldRow *self);

/* Tells every row at or below @widget what bones and records there are. Either may be NULL. */
void hbx_field_row_inform_all (GtkWidget *widget, HbxMasters *masters, HbxSkeleton *skeleton);
