/* The user's ordered list of data folders for each game. There is one for the whole program.
 *
 * Each list is a GStrv property named by its game's ID, for binding to settings. */
#pragma once

#include <gio/gio.h>

#include "hbx-game.h"

#define HBX_TYPE_DATA_FOLDERS (hbx_data_folders_get_type ())
G_DECLARE_FINAL_TYPE (HbxDataFolders, hbx_data_folders, HBX, DATA_FOLDERS, GObject)

HbxDataFolders *hbx_data_folders_get_default (void);

/* Never NULL. Later folders win. */
const char *const *hbx_data_folders_get (HbxDataFolders *self, HbxGame game);
void hbx_data_folders_set (HbxDataFolders *self, HbxGame game, const char *const *folders);
