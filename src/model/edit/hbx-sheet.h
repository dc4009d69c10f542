/* A plugin's parts as a table for a spreadsheet, with a row for each. docs/balance.md has the
 * rules. */
#pragma once

#include "hbx-csv.h"
#include "hbx-item.h"
#include "hbx-plugin-file.h"

/* The heading of the column that tells the rows of several plugins apart. */
#define HBX_SHEET_PATH "path"

/* The heading of the column that says what the first two digits of a row's references mean, as in
 * "A.esm=01 / own=02". The first master never moves, and is left out. */
#define HBX_SHEET_MASTERS "masters"

/* Whether such a cell holds for @plugin. */
gboolean hbx_sheet_masters_fit (const char *cell, const HbxPluginFile *plugin);

/* Starts a table with the fields of @games, which has bit N set for HbxGame N. It has the column
 * for paths if it is @with_path. */
GString *hbx_sheet_new (guint games, gboolean with_path);

/* Appends a row for each of @items (HbxItem) that is a part of @plugin. @path is NULL without that
 * column. */
void hbx_sheet_append (GString *out, guint games, const HbxPluginFile *plugin, const GArray *items,
                       const char *path);

/* The field that has this heading, as its key or its label. NULL if there is none. */
const HbxField *hbx_sheet_find_field (const char *heading);

/* Reads a table back. It may run in any thread. */
HbxCsv *hbx_sheet_read (const char *text, GError **error) G_GNUC_WARN_UNUSED_RESULT;
