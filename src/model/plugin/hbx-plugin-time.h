/* Saving a plugin so that it loads after its masters. Fallout 3 and New Vegas go by file times. */
#pragma once

#include "hbx-plugin-document.h"

/* A place to look for @document's masters, besides the folder that it is saved in. */
void hbx_plugin_time_add_folder (HbxPluginDocument *document, const char *folder);

/* The present data folders of its game, and then those places. */
GStrv hbx_plugin_time_list_folders (HbxPluginDocument *document);

/* What a save needs to know, taken at its start and usable in any thread. */
typedef struct _HbxPluginTime HbxPluginTime;

/* Refuses a new name that is a master's, since the plugin would be its own master. */
HbxPluginTime *hbx_plugin_time_new (HbxPluginDocument *document, const char *path,
                                    GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The plugin has been written to @path. If it is new or has gained a master, and is not newer than
 * all of its masters that can be found, it becomes so. */
void hbx_plugin_time_settle (const HbxPluginTime *self, const char *path);
void hbx_plugin_time_free (HbxPluginTime *self);
