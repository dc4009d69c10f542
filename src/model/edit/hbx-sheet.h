/* A plugin's parts as a table for a spreadsheet, with a row for each. docs/spreadsheets.md has the
 * rules. */
#pragma once

#include "hbx-csv.h"
#include "hbx-item.h"

/* The heading of the column that tells the rows of several plugins apart. */
#define HBX_SHEET_PATH "path"

/* Starts a table. It has that column if it is @with_path. */
GString *hbx_sheet_new (gboolean with_path);

/* Appends a row for each of @items (HbxItem) that is a part. @path is NULL without that column. */
void hbx_sheet_append (GString *out, const GArray *items, const char *path);

/* The field that has this heading, as its key or its label. NULL if there is none. */
const HbxField *hbx_sheet_find_field (const char *heading);

/* Reads a table back. It may run in any thread. */
HbxCsv *hbx_sheet_read (const char *text, GError **error) G_GNUC_WARN_UNUSED_RESULT;
