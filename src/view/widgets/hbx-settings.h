/* The settings of this process, for any widget that remembers something. */

#pragma once

#include <gio/gio.h>

#include "hbx-game-data.h"

/* Takes @settings. This comes before any widget is made. */
void hbx_settings_install (GSettings *settings);

/* Not a new reference. */
GSettings *hbx_settings_get (void);

/* Fills @data from the settings, and from then on keeps the two alike. */
void hbx_settings_bind_game_data (HbxGameData *data);
