/* The meshes of a folder, an archive or a game setup, scanned, filtered and sorted in the
 * background.
 *
 * The signal "changed" follows a new listing, and any change of the scan's state or progress. */
#pragma once

#include "hbx-data-tree.h"
#include "hbx-folder-listing.h"

#define HBX_TYPE_FOLDER (hbx_folder_get_type ())
G_DECLARE_FINAL_TYPE (HbxFolder, hbx_folder, HBX, FOLDER, GObject)

/* Starts to scan. A @game of HBX_GAME_DETECT goes by each file. */
HbxFolder *hbx_folder_new (const char *path, HbxGame game);
/* The same for the winning meshes of a game setup. Its path is then one inside Data. */
HbxFolder *hbx_folder_new_for_tree (HbxDataTree *tree, HbxGame game);
/* Scans again, in the setup as it has been read anew. */
void hbx_folder_set_tree (HbxFolder *self, HbxDataTree *tree);

/* The paths (char *) of the plugins that the last scan came across. */
GPtrArray *hbx_folder_get_plugins (HbxFolder *self);

const char *hbx_folder_get_path (HbxFolder *self);
HbxGame hbx_folder_get_game (HbxFolder *self);
/* Scans again if it is another. */
void hbx_folder_set_game (HbxFolder *self, HbxGame game);

/* Starts again from nothing. */
void hbx_folder_rescan (HbxFolder *self);
/* Reads again, adds or drops the files that @paths lead to. Those elsewhere are ignored. */
void hbx_folder_refresh (HbxFolder *self, const char *const *paths);
/* Ends the scan, keeping what it has read. */
void hbx_folder_stop (HbxFolder *self);

/* A refresh does not count. */
gboolean hbx_folder_is_scanning (HbxFolder *self);
/* While scanning: how many meshes there are, or 0 if that is not known yet. */
guint hbx_folder_get_total (HbxFolder *self);
/* Whether the last scan was stopped before its end. */
gboolean hbx_folder_is_partial (HbxFolder *self);
/* Whether the listing is yet to catch up with a scan, a refresh or a query. */
gboolean hbx_folder_is_busy (HbxFolder *self);

void hbx_folder_set_query (HbxFolder *self, const HbxQuery *query);
/* Never NULL. Not a new reference. */
HbxFolderListing *hbx_folder_get_listing (HbxFolder *self);
