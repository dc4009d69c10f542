/* Merging two versions of one record against the version that both started from. */
#pragma once

#include "hbx-pairing.h"

#define HBX_UNDECIDED (-1)

typedef struct {
  char *subject;             /* "DefaultBodyPartData › Head › Health" */
  char *values[HBX_N_SIDES]; /* for people; may have several lines */
  int choice;                /* HBX_SIDE_MINE, HBX_SIDE_THEIRS or HBX_UNDECIDED */
} HbxConflict;

void hbx_conflict_free (gpointer self);

/* @versions, by HbxSide, share one file. Without a base, every difference is a conflict.
 *
 * The conflicts met are those of @conflicts from @next on, which is advanced; past its end they are
 * appended. So a first call lists them, and a second one follows the choices made meanwhile. */
HbxBptd *hbx_merge_three_way (const HbxPairing *pairing, const HbxVersion versions[HBX_N_SIDES],
                              GPtrArray *conflicts, guint *next);
