/* A field in a list's or a table's cell. */
#pragma once

#include "hbx-columns.h"
#include "hbx-field-view.h"

/* It shows the field as text. */
#define HBX_TYPE_FIELD_LABEL (hbx_field_label_get_type ())
G_DECLARE_FINAL_TYPE (HbxFieldLabel, hbx_field_label, HBX, FIELD_LABEL, HbxFieldView)

/* The cells of a table of HbxPluginItem. A column's data is its HbxField, which may be the
 * record's. A flag is a tick, which can be clicked. */
extern const HbxCellType hbx_field_cells;
/* The same, with a column that sorts. */
extern const HbxCellType hbx_sorted_field_cells;
