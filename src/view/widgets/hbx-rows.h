/* What lists and tables do alike with their rows. */
#pragma once

#include <gtk/gtk.h>

/* The selected items, in the order shown. The array holds a reference to each. Of a tree's row it
 * holds the item. */
GPtrArray *hbx_rows_dup_selected (GtkSelectionModel *selection);

/* @view is a list view or a column view. */
void hbx_rows_scroll_to (GtkWidget *view, guint position);

/* Gives the GtkSearchEntry over such a view what every search box has: its tooltip, Escape to clear
 * it, and Enter to go to the rows. */
void hbx_rows_attach_search (gpointer view, gpointer search);

/* Opens @menu on a right click, which first selects its row unless that is selected, and on the
 * Menu key. @view must be inside a GtkBox. */
void hbx_rows_attach_menu (gpointer view, GMenuModel *menu);

void hbx_rows_clear (GtkListBox *list);

/* Ignores letter case. Numbers go by value, so that Chain2 comes before Chain10. */
int hbx_rows_compare_text (const char *a, const char *b);
