/* The Problems pane of a plugin, kept up to date with its edits. */
#pragma once

#include "hbx-pane.h"

#define HBX_TYPE_PLUGIN_PROBLEMS (hbx_plugin_problems_get_type ())
G_DECLARE_FINAL_TYPE (HbxPluginProblems, hbx_plugin_problems, HBX, PLUGIN_PROBLEMS, HbxPane)
