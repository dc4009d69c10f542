/* A comparison, with a column for each version. Where there are more than fit, the original and
 * the last stay, and those between them scroll.
 *
 * With the property "takes", a line that differs has a button between the last two columns, and the
 * signal "take" gives its HbxComparisonLine. Without, the changes that the last version drops are
 * struck out. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-comparison.h"

#define HBX_TYPE_COMPARISON_TABLE (hbx_comparison_table_get_type ())
G_DECLARE_FINAL_TYPE (HbxComparisonTable, hbx_comparison_table, HBX, COMPARISON_TABLE, GtkBox)

/* Rows at either end that stay the same are kept, and with them the scroll position. */
void hbx_comparison_table_show (HbxComparisonTable *self, HbxComparison *comparison,
                                gboolean only_differences);
