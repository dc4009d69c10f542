/* The rules for Body Part Data. */
#pragma once

#include "hbx-finding.h"
#include "hbx-plugin-context.h"

/* An array of HbxFinding, in the order of the records. What @context is still loading is passed
 * over. */
GArray *hbx_plugin_check (HbxPluginFile *plugin, HbxPluginContext *context);

/* The record and part that @finding is about, by name: "DefaultBodyPartData, Head". */
char *hbx_finding_describe_part (const HbxFinding *finding, const HbxPluginFile *plugin);
