/* The documents that are open in a window. Pages ask it about their neighbours.
 *
 * The signal "changed" follows the coming or going of a document, any change of one, and the
 * arrival of a plugin's masters. */
#pragma once

#include "hbx-open-setup.h"

#define HBX_TYPE_WORKSPACE (hbx_workspace_get_type ())
G_DECLARE_FINAL_TYPE (HbxWorkspace, hbx_workspace, HBX, WORKSPACE, GObject)

HbxWorkspace *hbx_workspace_new (HbxGameData *data);

HbxGameData *hbx_workspace_get_game_data (HbxWorkspace *self);

/* It is known for as long as it lives. */
void hbx_workspace_note_setup (HbxWorkspace *self, HbxOpenSetup *setup);
/* The latest setup that has the file or folder at @path, or NULL. */
HbxOpenSetup *hbx_workspace_find_setup (HbxWorkspace *self, const char *path);

/* A plugin that no setup has adopted is given the workspace's game data. */
void hbx_workspace_add (HbxWorkspace *self, HbxDocument *document);
void hbx_workspace_remove (HbxWorkspace *self, HbxDocument *document);

/* The HbxPluginDocument of @game's family but @except, borrowed and in the order that they came.
 * @self may be NULL. */
GPtrArray *hbx_workspace_list_plugins (HbxWorkspace *self, HbxGame game, HbxPluginDocument *except);
/* The documents' files: all, or those that have edits which are not yet saved. @self may be NULL.
 */
GStrv hbx_workspace_list_paths (HbxWorkspace *self, gboolean unsaved);
