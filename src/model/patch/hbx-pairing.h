/* Two plugins that are compared or merged, and what their masters tell about them. */
#pragma once

#include "hbx-compare-key.h"
#include "hbx-load-order.h"

typedef enum {
  HBX_SIDE_MINE,
  HBX_SIDE_THEIRS,
  HBX_SIDE_BASE, /* in a merge, the master's version */
  HBX_N_SIDES,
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

/* For people. A form ID is given by its editor ID where that is known, its file and its object. */
char *hbx_pairing_describe (const HbxPairing *self, const HbxCompareKey *key, HbxVersion version,
                            int part);
char *hbx_compare_key_dup_label (const HbxCompareKey *key);
/* A part's name or else its node; for HBX_NO_PART the editor ID or else the form ID. */
char *hbx_version_dup_name (HbxVersion version, int part);
/* "Part 1 Head 1". */
char *hbx_version_dup_part_type (HbxVersion version, int part);
