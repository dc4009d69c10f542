/* One value of a part in a spreadsheet: how it is written, and what it means when it comes back.
 * A spreadsheet reformats what it only opened, so a cell counts as edited only if no such change
 * explains it. */
#pragma once

#include "hbx-item.h"

/* The decimal marks that a sheet's numbers are known to have. */
typedef enum {
  HBX_DECIMAL_POINT = 1 << 0,
  HBX_DECIMAL_COMMA = 1 << 1,
} HbxDecimalMarks;

/* "" for a value that is absent. */
char *hbx_sheet_cell_format (const HbxItem *item, const HbxField *field);

/* The mark that @cell has, if it is a number and that cannot be a separator of thousands. */
HbxDecimalMarks hbx_sheet_cell_get_mark (const char *cell);

/* @cell as a number, if it is one. @rounded says that it has an exponent, and so may have lost
 * digits. */
gboolean hbx_sheet_cell_get_id_number (const char *cell, double *number, gboolean *rounded);

/* The numbers that a spreadsheet may make of @form_id: its value, its digits read as decimal
 * ones, or 00001E05 as 100000. Returns how many. */
guint hbx_sheet_list_id_numbers (guint32 form_id, double numbers[2]);

/* Sets @text to the new value of @field, as --set takes it, or to NULL if @cell holds the present
 * one. */
gboolean hbx_sheet_cell_read (const char *cell, const HbxItem *item, const HbxField *field,
                              HbxDecimalMarks marks, char **text,
                              GError **error) G_GNUC_WARN_UNUSED_RESULT;
