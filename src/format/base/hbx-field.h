/* What a field means, for bodies and body parts alike. The tables of hbx-body-fields.h and
 * hbx-part-fields.h drive JSON, --where and --set, the previews, the properties and the forms.
 * Where a value lives in a file is said beside them. */
#pragma once

#include "hbx-parse.h"

typedef enum {
  HBX_FIELD_TEXT,
  HBX_FIELD_FLAG,
  HBX_FIELD_INTEGER, /* With get_name, it is one of a list. */
  HBX_FIELD_FLOAT,
  HBX_FIELD_FORM_ID,
} HbxFieldKind;

typedef enum {
  HBX_OWNER_PART,
  HBX_OWNER_RECORD,
  HBX_OWNER_FILTER,
  HBX_OWNER_BODY,
  HBX_OWNER_SHAPE,
  HBX_OWNER_MESH,
} HbxFieldOwner;

typedef enum {
  HBX_UNIT_NONE,
  HBX_UNIT_PERCENT,
  HBX_UNIT_DEGREES,
  HBX_UNIT_RADIANS, /* Radians are stored, but every function takes and gives degrees. */
  HBX_UNIT_BITS,    /* The number is shown in hexadecimal. */
  HBX_UNIT_ID,      /* The number tells things apart, and is no quantity. */
  HBX_UNIT_NAME,    /* The same, and where it has a name, only that is shown. */
} HbxUnit;

typedef enum {
  HBX_BONE_NONE,
  HBX_BONE_NEEDED,     /* The text names a bone that the game always looks for. */
  HBX_BONE_OCCASIONAL, /* The bone counts only when the part uses IK, or is blown off. */
} HbxBoneUse;

#define HBX_N_AXES 3

typedef struct {
  const char *key; /* "damage_multiplier" */
  HbxFieldKind kind;
  HbxFieldOwner owner;
  gint64 min, max;         /* what a whole number can be */
  gboolean never_negative; /* of a float */
  float initial;           /* in a new part */
  HbxUnit unit;
  HbxNameFunc get_name;  /* Of a form ID, it names the engine's own records. */
  HbxNameFunc get_alias; /* what NifSkope calls a value */
  /* Optional. It reads a value in place of a search of the whole range for its name. */
  gboolean (*parse) (const char *text, HbxGame game, gint64 *value, GError **error);
  const char *target; /* the type of record that a form ID points to: "DEBR" */
  HbxBoneUse bone;
  gboolean is_model;  /* The text is a mesh's path below Meshes. */
  gboolean optional;  /* It may be removed. */
  gboolean unlisted;  /* It is a key of --where or --set, but not of JSON. */
  gboolean derived;   /* It describes its item, and is not stored. */
  const char *spells; /* the key of the number whose name this is */
  gboolean is_vector; /* It is a list of the HBX_N_AXES fields that follow it. */
  gboolean is_factor; /* It can only be multiplied. */
  const char *alias;  /* what NifSkope calls the field, where that is not its label */

  /* Pass these three to _(). */
  const char *read_only; /* why it can never be set, or NULL */
  const char *label;
  const char *tooltip;
} HbxField;

static inline gboolean
hbx_field_is_of_mesh (const HbxField *self)
{
  return self->owner >= HBX_OWNER_FILTER;
}

/* Whether it can be multiplied and added to. */
gboolean hbx_field_is_quantity (const HbxField *self);

/* Whether it is picked from a list, and not typed. */
static inline gboolean
hbx_field_is_choice (const HbxField *self)
{
  return self->kind == HBX_FIELD_FLAG ||
         (self->get_name != NULL && self->kind != HBX_FIELD_FORM_ID);
}

/* What @game calls the value @number of a field that is one of a list, or NULL. */
static inline const char *
hbx_field_get_name (const HbxField *self, double number, HbxGame game)
{
  return self->get_name (game, (int) (gint64) number);
}

/* The name of the engine's own record with this form ID, or NULL. */
static inline const char *
hbx_field_get_built_in_name (const HbxField *self, guint32 form_id)
{
  return self->target != NULL && self->get_name != NULL && form_id != 0
             ? hbx_field_get_name (self, form_id, HBX_GAME_DETECT)
             : NULL;
}

/* What @text means for a field that is not text, with @game's names. */
gboolean hbx_field_parse_number (const HbxField *self, const char *text, HbxGame game,
                                 double *value, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The reverse, for people: "0.75", "true", "1 Head 1", "0001B2BF". With HBX_GAME_DETECT, no name is
 * added. */
char *hbx_field_format_number (const HbxField *self, double value, HbxGame game);
/* A float's shortest decimal, or "nan", "inf" or "-inf". Returns @buffer. */
const char *hbx_field_format_float (const HbxField *self, double value,
                                    char buffer[G_ASCII_DTOSTR_BUF_SIZE]);

/* Replaces the quantity @value with @value * @factor + @addend. A part's number is taken as it is
 * shown, so 0.7 times 10 is 7. An integer is rounded to the nearest, and a half away from zero. A
 * result that the field cannot hold is refused: none is clamped, and no float vanishes into zero.
 */
gboolean hbx_field_compute (const HbxField *self, double *value, double factor, double addend,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* A list of fields ends with NULL. This returns the one called @key, where '-' may stand for '_' as
 * in a property's name, or NULL. */
const HbxField *hbx_fields_find (const HbxField *const *fields, const char *key);
/* Lists a static table whose rows each start with a field, and keeps the list in @cache. */
const HbxField *const *hbx_fields_list_once (const HbxField *const **cache, const void *rows,
                                             gsize row_size, gsize count);
