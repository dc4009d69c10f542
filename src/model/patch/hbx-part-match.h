/* The parts of the three versions in a merge, lined up. */
#pragma once

#include "hbx-pairing.h"

/* One part in each version, or the record itself. */
typedef struct {
  int parts[HBX_N_SIDES];
  HbxSide source; /* whose part goes into the result: none, if it is absent there */
} HbxPartMatch;

/* HbxPartMatch, in which each part of each version appears once. The base may be all NULL. */
GArray *hbx_part_matches_list (const HbxVersion versions[HBX_N_SIDES]);
/* Stably, by their place on @side. Those that it lacks come last. */
void hbx_part_matches_sort (GArray *matches, HbxSide side);
/* Whether the parts that both have are in the same order. Sorts by @a. */
gboolean hbx_part_matches_agree_in_order (GArray *matches, HbxSide a, HbxSide b);
