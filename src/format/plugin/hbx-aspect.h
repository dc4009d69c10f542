/* What can differ between versions of a part, or of a record apart from its parts. Together the
 * aspects cover all of it: the field table, and whatever the table does not describe. */
#pragma once

#include "hbx-field.h"

typedef enum {
  HBX_ASPECT_FIELD,
  HBX_ASPECT_SUBRECORD, /* all with one signature: outside the table, repeated or of an odd size */
  HBX_ASPECT_SPARE,     /* the bits of BPND that no field holds */
  HBX_ASPECT_FLAGS,     /* of the record's header, but for compression */
} HbxAspectKind;

typedef struct {
  HbxAspectKind kind;
  const HbxField *field; /* NULL for the other kinds */
  char signature[HBX_SIGNATURE_SIZE + 1];
} HbxAspect;

/* The HbxAspect that part @parts[i] of each of @records has. Either all are HBX_NO_PART or none. */
GArray *hbx_aspects_list (const HbxBptd *const *records, const int *parts, int count);
/* The GBytes of an aspect that is no field: none when it is absent. */
GPtrArray *hbx_aspect_dup_data (const HbxAspect *self, const HbxBptd *record, int part);
/* Bit for bit, touching no other aspect. @self was listed for both, and neither is deleted. */
void hbx_aspect_copy (const HbxAspect *self, HbxBptd *record, int part, const HbxBptd *from,
                      int from_part);
