/* What the window shows while nothing is open. It works through the window's actions. */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_START_PAGE (hbx_start_page_get_type ())
G_DECLARE_FINAL_TYPE (HbxStartPage, hbx_start_page, HBX, START_PAGE, GtkBox)

/* The recent files as rows that open them. It follows the settings by itself. */

#define HBX_TYPE_RECENT_LIST (hbx_recent_list_get_type ())
G_DECLARE_FINAL_TYPE (HbxRecentList, hbx_recent_list, HBX, RECENT_LIST, GtkBox)
