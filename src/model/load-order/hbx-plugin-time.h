/* Saving a plugin so that it loads after its masters. Fallout 3 and New Vegas go by file times. */
#pragma once

#include <gio/gio.h>

#include "hbx-plugin-file.h"

/* What a save needs to know, taken at its start and usable in any thread. */
typedef struct _HbxPluginTime HbxPluginTime;

/* Refuses a new name that is a master's, since the plugin would be its own master. */
HbxPluginTime *hbx_plugin_time_new (HbxPluginFile *own, const char *path, gboolean has_new_masters,
                                    const char *const *folders,
                                    GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The plugin has been written to @path. If it is new or has gained a master, and is not newer than
 * all of its masters that can be found, it becomes so. */
void hbx_plugin_time_settle (const HbxPluginTime *self, const char *path);
void hbx_plugin_time_free (HbxPluginTime *self);
