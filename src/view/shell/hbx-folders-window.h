/* The "Data Folders" window, which edits an HbxGameData. Changes apply at once. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-game-data.h"

#define HBX_TYPE_FOLDERS_WINDOW (hbx_folders_window_get_type ())
G_DECLARE_FINAL_TYPE (HbxFoldersWindow, hbx_folders_window, HBX, FOLDERS_WINDOW, GtkWindow)

/* Shows the one that there is, or a new one, on @game's list. */
void hbx_folders_window_present (GtkWindow *parent, HbxGameData *data, HbxGame game);
