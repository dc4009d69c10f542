/* More of saving than hbx-document.h declares: the versions that saves replace. */
#pragma once

#include "hbx-document.h"
#include "hbx-keeper.h"

/* Among HbxSaveFlags. Without it, a save that cannot keep what it would replace fails with
 * HBX_KEEPER_ERROR. */
#define HBX_SAVE_KEEP_NOTHING (HBX_SAVE_OVERWRITE_CHANGED << 1)
