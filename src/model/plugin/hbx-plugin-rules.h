/* The rules for Body Part Data. */
#pragma once

#include "hbx-contents.h"
#include "hbx-finding.h"
#include "hbx-skeleton.h"

/* Not a new reference. NULL while it loads, and bones are then passed over. */
typedef HbxSkeleton *(*HbxSkeletonFunc) (gpointer user_data, const char *model);

/* An array of HbxFinding, in the order of the records. @masters is NULL while they load, and
 * references are then passed over. */
GArray *hbx_plugin_check (const HbxPluginFile *plugin, const HbxLoadOrder *masters,
                          HbxSkeletonFunc get_skeleton, gpointer user_data);
/* The same for a plugin that hbx_contents_read() gave, reading its masters and skeletons at once.
 */
GArray *hbx_plugin_check_contents (HbxContents *contents);

/* The record and part that @finding is about, by name: "DefaultBodyPartData, Head". */
char *hbx_finding_describe_part (const HbxFinding *finding, const HbxPluginFile *plugin);
