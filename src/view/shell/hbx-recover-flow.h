/* Bringing back the edits that a crash left unsaved. */
#pragma once

#include "hbx-window.h"

/* Looks for drafts in the background, and asks about any that it finds. */
void hbx_recover_flow_offer (HbxWindow *window);
