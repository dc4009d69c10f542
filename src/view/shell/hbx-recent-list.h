/* The recent files as rows that open them. It follows the settings by itself. */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_RECENT_LIST (hbx_recent_list_get_type ())
G_DECLARE_FINAL_TYPE (HbxRecentList, hbx_recent_list, HBX, RECENT_LIST, GtkBox)
