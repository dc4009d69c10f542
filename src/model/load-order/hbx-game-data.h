/* Where each game's files are: the user's ordered lists of data folders. Each program makes one,
 * and gives it to the documents that it opens.
 *
 * Each list is a GStrv property named by its game's ID, for binding to settings. */
#pragma once

#include <gio/gio.h>

#include "hbx-data-cache.h"

#define HBX_TYPE_GAME_DATA (hbx_game_data_get_type ())
G_DECLARE_FINAL_TYPE (HbxGameData, hbx_game_data, HBX, GAME_DATA, GObject)

HbxGameData *hbx_game_data_new (void);

/* Later folders win. The result is never NULL, although @self may be. */
const char *const *hbx_game_data_get_folders (HbxGameData *self, HbxGame game);
void hbx_game_data_set_folders (HbxGameData *self, HbxGame game, const char *const *folders);

/* From now on each folder and master is read once, into @cache. That suits a program that soon
 * ends, and a game setup, which has a new cache for each reading. It emits one "notify" for all
 * games. */
void hbx_game_data_freeze (HbxGameData *self, HbxDataCache *cache);
/* NULL unless it is frozen. @self may be NULL. */
HbxDataCache *hbx_game_data_get_cache (HbxGameData *self);
/* Those of the setup in that cache, or NULL. @self may be NULL. */
HbxLayerTable *hbx_game_data_get_layers (HbxGameData *self);

/* HbxGame as a GEnum, whose nicks are the games' IDs. */
#define HBX_TYPE_GAME (hbx_game_get_type ())
GType hbx_game_get_type (void);
