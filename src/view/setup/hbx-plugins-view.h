/* A setup's active plugins in load order, of which any can be opened. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-setup.h"

#define HBX_TYPE_PLUGINS_VIEW (hbx_plugins_view_get_type ())
G_DECLARE_FINAL_TYPE (HbxPluginsView, hbx_plugins_view, HBX, PLUGINS_VIEW, GtkBox)

void hbx_plugins_view_show (HbxPluginsView *self, HbxSetup *setup);
