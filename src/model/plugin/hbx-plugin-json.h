/* A plugin as `list --json` prints it. */
#pragma once

#include "hbx-plugin.h"

/* Appends the members "masters" and "records" to the object that is open in @out. @game chooses
 * names and the encoding; HBX_GAME_DETECT is the plugin's own. */
void hbx_plugin_append_json (GString *out, const HbxPlugin *plugin, HbxGame game);
