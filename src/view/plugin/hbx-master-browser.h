/* The Body Part Data of a plugin's masters, to look at and to override. */
#pragma once

#include "hbx-pane.h"

#define HBX_TYPE_MASTER_BROWSER (hbx_master_browser_get_type ())
G_DECLARE_FINAL_TYPE (HbxMasterBrowser, hbx_master_browser, HBX, MASTER_BROWSER, HbxPane)
