/* The tab of an open plugin. Its "document" is an HbxPluginDocument. */
#pragma once

#include "hbx-page.h"

#define HBX_TYPE_PLUGIN_PAGE (hbx_plugin_page_get_type ())
G_DECLARE_FINAL_TYPE (HbxPluginPage, hbx_plugin_page, HBX, PLUGIN_PAGE, HbxPage)

/* Goes to the Records view: see hbx_record_editor_reveal(). The page's children ask for this with
 * the action "page.reveal", which takes a record's index, a part's or -1, and the key. */
void hbx_plugin_page_reveal (HbxPluginPage *self, HbxPluginItem *item, const char *key);
