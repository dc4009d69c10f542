/* The columns of the folder tab's table. */
#pragma once

#include "hbx-folder-list.h"

/* Makes @view show @list, sorted by file at first. */
void hbx_folder_columns_add (GtkColumnView *view, HbxFolderList *list);
/* Sets the order in @query to what the headers say. */
void hbx_folder_columns_get_order (GtkColumnView *view, HbxQuery *query);
