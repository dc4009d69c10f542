/* The fields of a collision filter, of its body, of that body's shapes and of the mesh, with where
 * each lives. */
#pragma once

#include "hbx-field.h"
#include "hbx-materials.h"
#include "hbx-mesh-shapes.h"

typedef enum {
  HBX_SOURCE_LAYOUT, /* The body's layout has a name that is the field's key. */
  HBX_SOURCE_OBJECT, /* It is the collision object's flags, or with a mask one of them. */
  HBX_SOURCE_BSX,    /* The same for the mesh's BSXFlags. */
  HBX_SOURCE_MATERIAL,
  HBX_SOURCE_TRAIT, /* It is one HbxMaterialTrait of the material. */
  HBX_SOURCE_RADIUS,
  HBX_SOURCE_EXTENT, /* It is a box's half extent along one axis. */

  HBX_SOURCE_LENGTH, /* From here on, they have no place of their own. */
  HBX_SOURCE_SIZE,
  HBX_SOURCE_BITS,   /* It is one HbxFilterField of the filter. */
  HBX_SOURCE_FILTER, /* It is the whole filter. */
  HBX_SOURCE_PRESET,
  HBX_SOURCE_INERTIA,

  HBX_SOURCE_BODY, /* From here on, they say which filter or shape this is. */
  HBX_SOURCE_NODE,
  HBX_SOURCE_BLOCK,
  HBX_SOURCE_SLOT,
  HBX_SOURCE_INDEX,
  HBX_SOURCE_OFFSET,
  HBX_SOURCE_TYPE,
} HbxBodySource;

typedef struct {
  HbxField field;
  HbxBodySource source;
  guint which; /* an HbxFilterField, an HbxMaterialTrait or an axis */
  /* By HbxFamily: the bit of a single flag. Of any field, a 0 beside other numbers means that those
   * games lack it. */
  guint32 masks[HBX_N_FAMILIES];
  gboolean internal; /* It is the second copy of the field before it, and no key. */

  /* Exporters leave some numbers unset where a body does not move. For those, this is the range
   * that a moving body can use, and the value that each HbxFamily usually has. */
  float usable[2];
  float usual[HBX_N_FAMILIES];
  gboolean in_havok_units;
} HbxBodyField;

/* Every field in the order of JSON, the internal ones included. */
const HbxField *const *hbx_body_fields (void);
/* Those of @owner that JSON may hold. A shape's start with the filter's that say which it is, and a
 * body's with all of the filter's. */
const HbxField *const *hbx_body_fields_listed (HbxFieldOwner owner);
/* NULL for an unknown key. */
const HbxField *hbx_body_find_field (const char *key);
const HbxField *hbx_filter_get_field (HbxFilterField bits);

static inline const HbxBodyField *
hbx_body_field (const HbxField *field)
{
  return (const HbxBodyField *) field;
}

/* The field that comes @steps after @field in the table. */
static inline const HbxField *
hbx_body_field_get_next (const HbxField *field, guint steps)
{
  return &hbx_body_field (field)[steps].field;
}

/* Whether it is a shape's size, or a part of that. */
static inline gboolean
hbx_body_field_is_size (const HbxField *field)
{
  return field->owner == HBX_OWNER_SHAPE && field->kind == HBX_FIELD_FLOAT;
}

/* Whether it is one of a filter's that also say which shape is meant. */
static inline gboolean
hbx_body_field_places_shape (const HbxField *field)
{
  HbxBodySource source = hbx_body_field (field)->source;

  return source == HBX_SOURCE_BODY || source == HBX_SOURCE_BLOCK || source == HBX_SOURCE_INDEX;
}

/* Whether any mesh of @game has it. */
gboolean hbx_body_field_exists_in (const HbxField *field, HbxGame game);

/* FALSE with the reason if @game's meshes keep it where it cannot be changed in place. */
gboolean hbx_body_field_check_editable (const HbxField *field, HbxGame game, GError **error);

/* The value of a stored field, or of a capsule's length. FALSE, with 0, if there is none. @body and
 * @shape may be NULL. */
gboolean hbx_body_field_read (const HbxField *field, const HbxMesh *mesh, const HbxBody *body,
                              const HbxShapeSite *shape, double *value);

/* Where in the file a field is stored, or 0 if it is not. @body and @shape may be NULL. */
guint32 hbx_body_field_locate (const HbxField *field, const HbxMesh *mesh, const HbxBody *body,
                               const HbxShapeSite *shape);
/* How many bytes it takes there. */
guint hbx_body_field_get_width (const HbxField *field);
/* The number at that @offset. */
double hbx_body_field_load (const HbxField *field, const HbxMesh *mesh, guint32 offset);
/* The four bytes at that @offset as they would be with @value in the field. Not for a trait. */
guint32 hbx_body_field_encode (const HbxField *field, const HbxMesh *mesh, guint32 offset,
                               double value);

/* Whether a moving body can do with @value. */
gboolean hbx_body_field_is_usable (const HbxField *field, double value);

/* @filter with @value in one of its fields, or in all of them. */
static inline HbxFilter
hbx_body_field_set_bits (const HbxField *field, HbxFilter filter, guint32 value)
{
  const HbxBodyField *row = hbx_body_field (field);

  return row->source == HBX_SOURCE_BITS ? hbx_filter_set (filter, row->which, value) : value;
}
