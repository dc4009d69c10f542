/* What the game's files tell about one open plugin: its masters and its records' skeletons.
 *
 * They load in the background, and again when the plugin's path, game, language, encoding or
 * masters or the user's data folders change. The signal "changed" follows each arrival. */
#pragma once

#include "hbx-masters.h"
#include "hbx-plugin-document.h"
#include "hbx-skeleton.h"

#define HBX_TYPE_KNOWLEDGE (hbx_knowledge_get_type ())
G_DECLARE_FINAL_TYPE (HbxKnowledge, hbx_knowledge, HBX, KNOWLEDGE, GObject)

/* Made on the first call. It belongs to @document, and loads nothing once that is gone. */
HbxKnowledge *hbx_knowledge_get (HbxPluginDocument *document);

/* Both are NULL while they load, and good until the next "changed": take a reference to keep one.
 */
HbxMasters *hbx_knowledge_get_masters (HbxKnowledge *self);
/* Asking for a new @model starts its loading. */
HbxSkeleton *hbx_knowledge_get_skeleton (HbxKnowledge *self, const char *model);

/* Forgets everything and reads it again. */
void hbx_knowledge_reload (HbxKnowledge *self);
