/* Two plugins that are compared or merged, and what their masters tell about them. */
#pragma once

#include "hbx-load-order.h"

typedef enum {
  HBX_SIDE_MINE,
  HBX_SIDE_THEIRS,
} HbxSide;

/* All borrowed. Masters are NULL where they are not known. */
typedef struct {
  HbxPluginFile *plugins[2];
  HbxLoadOrder *masters[2];
} HbxPairing;

/* The version of @key that both plugins started from: in the last master that they share, counting
 * either if it is the other's master. All NULL if there is none, or if a
 * master that might hold it could not be read. */
HbxVersion hbx_pairing_find_base (const HbxPairing *self, HbxFormKey key);

/* The masters of both, in which to look for editor IDs. */
HbxLoadOrder *hbx_pairing_dup_names (const HbxPairing *self);
