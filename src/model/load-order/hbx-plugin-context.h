/* What the game's files tell about one open plugin: its masters and its records' skeletons.
 *
 * They load in the background. The signal "changed" follows each arrival, and each new start. */
#pragma once

#include "hbx-load-order.h"
#include "hbx-skeleton.h"

#define HBX_TYPE_PLUGIN_CONTEXT (hbx_plugin_context_get_type ())
G_DECLARE_FINAL_TYPE (HbxPluginContext, hbx_plugin_context, HBX, PLUGIN_CONTEXT, GObject)

/* Says what the plugin is now, and where to look. Everything is read again if its path, game,
 * language, encoding or masters are new, or if @folders or @cache are. That may be NULL. */
void hbx_plugin_context_update (HbxPluginContext *self, HbxPluginFile *plugin,
                                const char *const *folders, HbxDataCache *cache);

/* Both are NULL while they load, and good until the next "changed": take a reference to keep one.
 */
HbxLoadOrder *hbx_plugin_context_get_masters (HbxPluginContext *self);
/* Asking for a new @model starts its loading. */
HbxSkeleton *hbx_plugin_context_get_skeleton (HbxPluginContext *self, const char *model);

/* Forgets everything and reads it again. */
void hbx_plugin_context_reload (HbxPluginContext *self);
