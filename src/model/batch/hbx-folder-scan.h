/* One pass over the meshes of a folder or an archive, which another thread may watch. */
#pragma once

#include "hbx-data-tree.h"

typedef struct _HbxFolderScan HbxFolderScan;

/* With a @tree, @path is inside Data, and the winning meshes are read. */
HbxFolderScan *hbx_folder_scan_new (HbxDataTree *tree, const char *path, HbxGame game);
/* Makes it read only the files that @paths lead to, and take the rest from @known (HbxFolderFile).
 * Those that are gone drop out. */
void hbx_folder_scan_limit (HbxFolderScan *self, GPtrArray *known, const char *const *paths);
HbxFolderScan *hbx_folder_scan_ref (HbxFolderScan *self);
void hbx_folder_scan_unref (HbxFolderScan *self);

/* Returns when it is done or stopped. */
void hbx_folder_scan_run (HbxFolderScan *self);
void hbx_folder_scan_stop (HbxFolderScan *self);

/* Moves the HbxFolderFile that are ready to the end of @files. FALSE when there are none. */
gboolean hbx_folder_scan_take (HbxFolderScan *self, GPtrArray *files);
/* After the run: the paths (char *) of the plugins that it came across. */
GPtrArray *hbx_folder_scan_get_plugins (HbxFolderScan *self);
/* How many meshes there are; 0 while they are still being looked for. */
guint hbx_folder_scan_get_total (HbxFolderScan *self);
/* After the run: whether a stop left any out. */
gboolean hbx_folder_scan_was_cut_short (HbxFolderScan *self);
