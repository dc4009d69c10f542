/* How the folder tab puts its rows into words, on the screen and in CSV. */
#pragma once

#include "hbx-folder-listing.h"

const char *hbx_column_get_title (HbxColumn column);
char *hbx_body_row_describe (const HbxBodyRow *row, HbxColumn column);
/* "3 of 20 meshes · 12 of 80 bodies" */
char *hbx_folder_listing_describe (const HbxFolderListing *listing);

/* Writes the rows as CSV in the background. The error names the file. */
void hbx_folder_listing_export_async (HbxFolderListing *listing, const char *path,
                                      GAsyncReadyCallback callback, gpointer user_data);
gboolean hbx_folder_listing_export_finish (GAsyncResult *result, GError **error);
