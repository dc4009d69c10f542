/* What the game's files tell about one open plugin: its masters, its records' users, and the
 * meshes that those name.
 *
 * They load in the background. The signal "changed" follows each arrival, and each new start. */
#pragma once

#include "hbx-load-order.h"
#include "hbx-skeleton.h"
#include "hbx-users.h"

#define HBX_TYPE_PLUGIN_CONTEXT (hbx_plugin_context_get_type ())
G_DECLARE_FINAL_TYPE (HbxPluginContext, hbx_plugin_context, HBX, PLUGIN_CONTEXT, GObject)

/* One that reads each thing when it is asked for, in the caller's thread, and emits nothing.
 * @users may be NULL. They are a game setup's, so that its plugins need not each find them. */
HbxPluginContext *hbx_plugin_context_new_waiting (HbxPluginFile *plugin, const char *const *folders,
                                                  HbxDataCache *cache, HbxUsers *users);

/* Says what the plugin is now, and where to look. Everything is read again if its path, game,
 * language, encoding or masters are new, or if @folders or @cache are. That may be NULL. */
void hbx_plugin_context_update (HbxPluginContext *self, HbxPluginFile *plugin,
                                const char *const *folders, HbxDataCache *cache);

/* Each of these is NULL while it loads, and good until the next "changed": take a reference to keep
 * one. All but the masters start to load when they are first asked for. */
HbxLoadOrder *hbx_plugin_context_get_masters (HbxPluginContext *self);

/* Of the plugin and its masters, or of its whole game setup. */
HbxUsers *hbx_plugin_context_get_users (HbxPluginContext *self);

HbxSkeleton *hbx_plugin_context_get_skeleton (HbxPluginContext *self, const char *model);
const HbxSkin *hbx_plugin_context_get_skin (HbxPluginContext *self, const char *model);

/* As hbx_data_lookup_list_models() gives them. */
GPtrArray *hbx_plugin_context_get_models (HbxPluginContext *self);

/* Whether anything that was asked for, but the list of models, has yet to come. */
gboolean hbx_plugin_context_is_loading (HbxPluginContext *self);

/* Forgets everything and reads it again. */
void hbx_plugin_context_reload (HbxPluginContext *self);
