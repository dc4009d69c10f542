/* One folder in a list: its path, and a mark when it is missing or a button when it is on offer. */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_FOLDER_ROW (hbx_folder_row_get_type ())
G_DECLARE_FINAL_TYPE (HbxFolderRow, hbx_folder_row, HBX, FOLDER_ROW, GtkListBoxRow)

GtkWidget *hbx_folder_row_new (const char *path);
/* Its button runs the action "folders.accept" with @path. */
GtkWidget *hbx_folder_row_new_offer (const char *path);

/* Marks the row if @missing holds its path. */
void hbx_folder_row_mark_missing (HbxFolderRow *self, const char *const *missing);
