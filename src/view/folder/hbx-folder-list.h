/* A listing as a GtkSelectionModel. The selection follows its bodies from one listing to the next.
 *
 * Making row widgets is what a long table spends its time on, so the items are empty objects that
 * stand only for places. A new listing keeps them, and emits "replaced" for cells to read their
 * rows again; and where widgets must come or go, the length catches up in short steps. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-folder-listing.h"

#define HBX_TYPE_FOLDER_LIST (hbx_folder_list_get_type ())
G_DECLARE_FINAL_TYPE (HbxFolderList, hbx_folder_list, HBX, FOLDER_LIST, GObject)

void hbx_folder_list_set_listing (HbxFolderList *self, HbxFolderListing *listing);
/* NULL past the listing's end. */
HbxBodyRow *hbx_folder_list_get_row (HbxFolderList *self, guint position);
/* HbxBodyRow in order, which last until the next listing. */
GPtrArray *hbx_folder_list_dup_selected (HbxFolderList *self);
