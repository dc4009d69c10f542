/* The tab of a game setup. Its "document" is the patch, or NULL in a game without Body Part Data.
 * It has the signals "activated" and "written" of hbx-folder-page.h. */
#pragma once

#include "hbx-open-setup.h"
#include "hbx-page.h"

#define HBX_TYPE_SETUP_PAGE (hbx_setup_page_get_type ())
G_DECLARE_FINAL_TYPE (HbxSetupPage, hbx_setup_page, HBX, SETUP_PAGE, HbxPage)

HbxPage *hbx_setup_page_new (HbxOpenSetup *setup);
HbxOpenSetup *hbx_setup_page_get_setup (HbxSetupPage *self);
