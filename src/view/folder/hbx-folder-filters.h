/* The folder tab's search box, its game and problem choosers, and a button for each layer that
 * shows how many bodies are on it. The signal "changed" follows the user's change to any. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-folder-listing.h"

#define HBX_TYPE_FOLDER_FILTERS (hbx_folder_filters_get_type ())
G_DECLARE_FINAL_TYPE (HbxFolderFilters, hbx_folder_filters, HBX, FOLDER_FILTERS, GtkBox)

/* With the default order. Its search text lasts until the next change. */
HbxQuery hbx_folder_filters_get_query (HbxFolderFilters *self);
void hbx_folder_filters_show_counts (HbxFolderFilters *self, const HbxFolderListing *listing);
void hbx_folder_filters_clear (HbxFolderFilters *self);
GtkWidget *hbx_folder_filters_get_search (HbxFolderFilters *self);
