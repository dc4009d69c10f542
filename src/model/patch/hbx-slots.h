/* The parts of the three versions in a merge, lined up. */
#pragma once

#include "hbx-pairing.h"

/* One part in each version, or the record itself. */
typedef struct {
  int parts[HBX_N_SIDES];
  HbxSide source; /* whose part goes into the result: none, if it is absent there */
} HbxSlot;

/* HbxSlot, in which each part of each version appears once. The base may be all NULL. */
GArray *hbx_slots_list (const HbxVersion versions[HBX_N_SIDES]);
/* Stably, by their place on @side. Those that it lacks come last. */
void hbx_slots_sort (GArray *slots, HbxSide side);
/* Whether the parts that both have are in the same order. Sorts by @a. */
gboolean hbx_slots_agree_in_order (GArray *slots, HbxSide a, HbxSide b);
