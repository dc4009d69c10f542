/* Saving a plugin so that it loads after its masters. Fallout 3 and New Vegas go by file times. */
#pragma once

#include "hbx-plugin-document.h"

/* A place to look for @document's masters, besides the folder that it is saved in. */
void hbx_load_order_add_folder (HbxPluginDocument *document, const char *folder);

/* The present data folders of its game, and then those places. */
GStrv hbx_load_order_list_folders (HbxPluginDocument *document);

/* What a save needs to know, taken at its start and usable in any thread. */
typedef struct _HbxLoadOrder HbxLoadOrder;

/* Refuses a new name that is a master's, since the plugin would be its own master. */
HbxLoadOrder *hbx_load_order_new (HbxPluginDocument *document, const char *path,
                                  GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The plugin has been written to @path. If it is new or has gained a master, and is not newer than
 * all of its masters that can be found, it becomes so. */
void hbx_load_order_settle (const HbxLoadOrder *self, const char *path);
void hbx_load_order_free (HbxLoadOrder *self);
