/* Keeping the user's data folders between runs. */
#pragma once

#include <gio/gio.h>

/* Fills the default HbxDataFolders from @settings, and from then on keeps the two alike. */
void hbx_data_settings_bind (GSettings *settings);
