/* What lists and tables do alike with their rows. */
#pragma once

#include <gtk/gtk.h>

/* The selected items, in the order shown. The array holds a reference to each. */
GPtrArray *hbx_rows_dup_selected (GtkSelectionModel *selection);

/* Makes @store list @items. Rows at either end that are @equal to their successors are kept, and
 * with them the scroll position. */
void hbx_rows_replace (GListStore *store, const GPtrArray *items, GEqualFunc equal);

void hbx_rows_clear (GtkListBox *list);

/* Ignores letter case. Numbers go by value, so that Chain2 comes before Chain10. */
int hbx_rows_compare_text (const char *a, const char *b);
