/* The tab of an open plugin. Its "document" is an HbxPluginDocument. Its children ask for the
 * Records view with hbx_selection_reveal(). */
#pragma once

#include "hbx-page.h"

#define HBX_TYPE_PLUGIN_PAGE (hbx_plugin_page_get_type ())
G_DECLARE_FINAL_TYPE (HbxPluginPage, hbx_plugin_page, HBX, PLUGIN_PAGE, HbxPage)
