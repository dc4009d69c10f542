/* A row's mesh in 3D, read in the background, beside its name and its problems. */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_FOLDER_PREVIEW (hbx_folder_preview_get_type ())
G_DECLARE_FINAL_TYPE (HbxFolderPreview, hbx_folder_preview, HBX, FOLDER_PREVIEW, GtkBox)

/* Shows the file of the first of @rows (HbxBodyRow), and lights those that are in it. */
void hbx_folder_preview_show (HbxFolderPreview *self, GPtrArray *rows);
