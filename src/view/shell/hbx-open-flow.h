/* Opening files, folders, samples, new plugins and the calculator in tabs. */
#pragma once

#include "hbx-samples.h"
#include "hbx-window.h"

/* Opens each GFile in the background, or selects the tab that has it. When all are done, one
 * message lists those that failed. */
void hbx_open_flow_files (HbxWindow *window, GListModel *files, HbxGame game);
void hbx_open_flow_path (HbxWindow *window, const char *path, HbxGame game);

/* Opens the rows that @page activates, and tells the window what it writes. It is for @tab, and has
 * the signals of hbx-folder-page.h. */
void hbx_open_flow_follow_rows (HbxTab *tab, HbxPage *page);

/* Asks which files. */
void hbx_open_flow_choose (HbxWindow *window);
void hbx_open_flow_choose_folder (HbxWindow *window);
void hbx_open_flow_sample (HbxWindow *window, HbxSample sample);
/* Asks for which game. */
void hbx_open_flow_new_plugin (HbxWindow *window);
/* There is at most one. */
void hbx_open_flow_calculator (HbxWindow *window);
