/* The columns of the folder tab's table. */
#pragma once

#include "hbx-folder-list.h"

/* Makes @view show @list, sorted by file at first. */
void hbx_folder_columns_add (GtkColumnView *view, HbxFolderList *list);
/* Sets the order in @query to what the headers say. */
void hbx_folder_columns_get_order (GtkColumnView *view, HbxQuery *query);
/* Hides the columns that the user last hid, and returns a new menu of ticks for them, whose actions
 * @owner gets. */
GMenuModel *hbx_folder_columns_offer_choice (GtkColumnView *view, GtkWidget *owner,
                                             gboolean in_setup);
/* Widens the layers' column, if a name in @listing would be cut. */
void hbx_folder_columns_fit_layers (GtkColumnView *view, const HbxFolderListing *listing);
