/* The fields of a collision filter and of its body, with where each lives. */
#pragma once

#include "hbx-field.h"
#include "hbx-mesh.h"

typedef enum {
  HBX_SOURCE_LAYOUT, /* The body's layout has a name that is the field's key. */
  HBX_SOURCE_BITS,   /* It is one HbxFilterField of the filter. */
  HBX_SOURCE_FILTER, /* It is the whole filter. */
  HBX_SOURCE_PRESET,
  HBX_SOURCE_BODY, /* From here on, they say which filter this is. */
  HBX_SOURCE_NODE,
  HBX_SOURCE_BLOCK,
  HBX_SOURCE_SLOT,
  HBX_SOURCE_INDEX,
  HBX_SOURCE_OFFSET,
} HbxBodySource;

typedef struct {
  HbxField field;
  HbxBodySource source;
  HbxFilterField bits;
  gboolean internal; /* Only presets and previews know it. */

  /* Exporters leave some numbers unset where a body does not move. For those, this is the range
   * that a moving body can use, and the value that each HbxFamily usually has. */
  float usable[2];
  float usual[3];
} HbxBodyField;

/* Every field in the order of JSON, the internal ones included. */
const HbxField *const *hbx_body_fields (void);
/* NULL for an unknown key. */
const HbxField *hbx_body_find_field (const char *key);
const HbxField *hbx_filter_get_field (HbxFilterField bits);

static inline const HbxBodyField *
hbx_body_field (const HbxField *field)
{
  return (const HbxBodyField *) field;
}

/* Where in the file @body has a field of its layout, or 0 if it has none. A float takes four bytes
 * there, and a whole number one. */
guint32 hbx_body_field_locate (const HbxField *field, const HbxMesh *mesh, const HbxBody *body);
/* The number at that @offset. */
double hbx_body_field_load (const HbxField *field, const HbxMesh *mesh, guint32 offset);

/* @filter with @value in one of its fields, or in all of them. */
static inline HbxFilter
hbx_body_field_set_bits (const HbxField *field, HbxFilter filter, guint32 value)
{
  const HbxBodyField *row = hbx_body_field (field);

  return row->source == HBX_SOURCE_BITS ? hbx_filter_set (filter, row->bits, value) : value;
}
