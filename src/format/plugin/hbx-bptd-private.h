/* What reading a record and editing it share. */
#pragma once

#include "hbx-bptd.h"

/* Known subrecords, in their usual order. A record's parts come before its RAGA. */
#define RECORD_ORDER "EDIDMODLMODBMODTMODSMODDRAGA"
#define PART_ORDER "BPTNPNAMBPNNBPNTBPNIBPNDNAM1NAM4NAM5"

static inline HbxSubrecord *
subrecord_at (const HbxBptd *self, guint index)
{
  return &g_array_index (self->subrecords, HbxSubrecord, index);
}
