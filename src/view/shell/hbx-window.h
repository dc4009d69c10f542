/* The header bar over the tabs, or over the start page when there are none. It keeps its
 * workspace in step with the tabs, and is their HbxHost. hbx-window-actions.h makes it act.
 * Signals: "tab-added" (HbxTab *), and "changed" when the current tab or its state has, or files
 * may have. */
#pragma once

#include "hbx-tab.h"

#define HBX_TYPE_WINDOW (hbx_window_get_type ())
G_DECLARE_FINAL_TYPE (HbxWindow, hbx_window, HBX, WINDOW, GtkApplicationWindow)

HbxWindow *hbx_window_new (HbxGameData *data);

/* The window that holds @tab, or NULL once the tab is closed. */
HbxWindow *hbx_window_from_tab (HbxTab *tab);

/* Appends and selects it. */
void hbx_window_add_tab (HbxWindow *self, HbxTab *tab);
/* Selects the tab of @document, which is added if there is none. */
HbxTab *hbx_window_show_document (HbxWindow *self, HbxDocument *document);

/* Without a question: see hbx-close-flow.h. Cancels what the tab is waiting for. */
void hbx_window_remove_tab (HbxWindow *self, HbxTab *tab);
void hbx_window_select_tab (HbxWindow *self, HbxTab *tab);
/* Selects the tab @distance places on, wrapping round. */
void hbx_window_step_tab (HbxWindow *self, int distance);

/* NULL past the last. */
HbxTab *hbx_window_get_tab (HbxWindow *self, int index);
/* NULL on the start page. */
HbxTab *hbx_window_get_current_tab (HbxWindow *self);
/* The tab that holds or is loading the file at @path, under any name that leads to it. With a
 * @member, @path is its archive. */
HbxTab *hbx_window_find_tab (HbxWindow *self, const char *path, const char *member);

/* Tells every page that the files at @paths were written or removed. */
void hbx_window_files_written (HbxWindow *self, const char *const *paths);

/* Puts @bar above the tabs. */
void hbx_window_add_bar (HbxWindow *self, GtkWidget *bar);
