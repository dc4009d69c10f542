/* What the game's files tell about one open plugin: its masters and its records' skeletons.
 *
 * They load in the background, and again when the plugin's path, game, language, encoding or
 * masters or the user's data folders change. The signal "changed" follows each arrival. */
#pragma once

#include "hbx-load-order.h"
#include "hbx-plugin-document.h"
#include "hbx-skeleton.h"

#define HBX_TYPE_PLUGIN_CONTEXT (hbx_plugin_context_get_type ())
G_DECLARE_FINAL_TYPE (HbxPluginContext, hbx_plugin_context, HBX, PLUGIN_CONTEXT, GObject)

/* Made on the first call. It belongs to @document, and loads nothing once that is gone. */
HbxPluginContext *hbx_plugin_context_get (HbxPluginDocument *document);

/* Both are NULL while they load, and good until the next "changed": take a reference to keep one.
 */
HbxMasters *hbx_plugin_context_get_masters (HbxPluginContext *self);
/* Asking for a new @model starts its loading. */
HbxSkeleton *hbx_plugin_context_get_skeleton (HbxPluginContext *self, const char *model);

/* Forgets everything and reads it again. */
void hbx_plugin_context_reload (HbxPluginContext *self);
