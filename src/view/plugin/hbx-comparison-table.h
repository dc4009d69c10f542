/* The lines of a comparison. The signal "take" gives the HbxComparisonLine that the user chose. */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_COMPARISON_TABLE (hbx_comparison_table_get_type ())
G_DECLARE_FINAL_TYPE (HbxComparisonTable, hbx_comparison_table, HBX, COMPARISON_TABLE, GtkBox)

void hbx_comparison_table_set_titles (HbxComparisonTable *self, const char *mine,
                                      const char *theirs);
/* Rows at either end that stay the same are kept, and with them the scroll position. */
void hbx_comparison_table_set_lines (HbxComparisonTable *self, const GPtrArray *lines,
                                     gboolean only_differences);
