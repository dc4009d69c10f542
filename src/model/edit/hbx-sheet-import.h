/* Importing an edited sheet into a plugin. */
#pragma once

#include "hbx-document.h"
#include "hbx-sheet.h"

/* Writes the values of @table that differ, as one undo step. A refusal changes nothing, and starts
 * with the cell. */
gboolean hbx_sheet_import (const HbxCsv *table, HbxDocument *document,
                           GError **error) G_GNUC_WARN_UNUSED_RESULT;
