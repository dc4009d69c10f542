/* A plugin as `list --json` prints it. */
#pragma once

#include "hbx-field.h"
#include "hbx-plugin.h"

/* Appends the members "masters" and "records" to the object that is open in @out. */
void hbx_plugin_append_json (GString *out, const HbxPlugin *plugin, HbxTextContext context);
