/* What can differ between versions of a part, or of a record apart from its parts. Together the
 * keys cover all of it: the field table, and whatever the table does not describe. */
#pragma once

#include "hbx-bptd.h"

typedef enum {
  HBX_COMPARE_FIELD,
  HBX_COMPARE_SUBRECORD, /* all with one signature: outside the table, repeated or of an odd size */
  HBX_COMPARE_SPARE,     /* the bits of a subrecord of numbers that no field holds */
  HBX_COMPARE_FLAGS,     /* of the record's header, but for compression */
} HbxCompareKind;

typedef struct {
  HbxCompareKind kind;
  const HbxField *field; /* NULL for the other kinds */
  char signature[HBX_SIGNATURE_SIZE + 1];
} HbxCompareKey;

/* The HbxCompareKey that part @parts[i] of each of @records has. Either all are HBX_NO_PART or
 * none. */
GArray *hbx_compare_keys_list (const HbxBptd *const *records, const int *parts, int count);
/* The GBytes of a key that is no field: none when it is absent. */
GPtrArray *hbx_compare_key_dup_data (const HbxCompareKey *self, const HbxBptd *record, int part);
/* Bit for bit, touching no other key. @self was listed for both, and neither is deleted. */
void hbx_compare_key_copy (const HbxCompareKey *self, HbxBptd *record, int part,
                           const HbxBptd *from, int from_part);
