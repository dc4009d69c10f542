/* The tab of a folder or an archive: every body in it, a preview, and batch edits.
 *
 * Signals: "activated" (const HbxBodyRow *) asks for a mesh to be opened, and "written" (GStrv)
 * gives the files that a batch changed, which are not read again until the folder is refreshed. */
#pragma once

#include "hbx-folder.h"
#include "hbx-page.h"

#define HBX_TYPE_FOLDER_PAGE (hbx_folder_page_get_type ())
G_DECLARE_FINAL_TYPE (HbxFolderPage, hbx_folder_page, HBX, FOLDER_PAGE, HbxPage)

HbxPage *hbx_folder_page_new (const char *path, HbxGame game);
/* The winning meshes of a game setup, whose edits go below @destination. A later call of the second
 * function is for a new reading of the setup. */
HbxPage *hbx_folder_page_new_for_tree (HbxDataTree *tree, HbxGame game, const char *destination);
void hbx_folder_page_set_tree (HbxFolderPage *self, HbxDataTree *tree, const char *destination);
/* Says that its folder is the setup with this @description, and offers to open that. */
void hbx_folder_page_offer_setup (HbxFolderPage *self, const char *description);

HbxFolder *hbx_folder_page_get_folder (HbxFolderPage *self);
