/* The Problems pane of a plugin, kept up to date with its edits. */
#pragma once

#include "hbx-pane.h"

#define HBX_TYPE_PLUGIN_PROBLEMS (hbx_plugin_problems_get_type ())
G_DECLARE_FINAL_TYPE (HbxPluginProblems, hbx_plugin_problems, HBX, PLUGIN_PROBLEMS, HbxPane)

/* Lists @findings (HbxFinding) too, which are a game setup's. Then the pane needs no model. */
void hbx_plugin_problems_set_others (HbxPluginProblems *self, GArray *findings);
