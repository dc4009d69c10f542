/* The fields of a Body Part Data record and of its parts. One table describes them for the codec,
 * the models, JSON and the command line.
 *
 * A function that takes @record and @part reads a part's field from the part with that index, and
 * ignores @part for a record's own field. */
#pragma once

#include "hbx-bptd.h"
#include "hbx-parse.h"
#include "hbx-text-context.h"

typedef enum {
  HBX_FIELD_TEXT,
  HBX_FIELD_FLAG,
  HBX_FIELD_INTEGER, /* with get_name, one of a list */
  HBX_FIELD_FLOAT,
  HBX_FIELD_FORM_ID,
} HbxFieldKind;

typedef enum {
  HBX_UNIT_NONE,
  HBX_UNIT_PERCENT,
  HBX_UNIT_DEGREES,
  HBX_UNIT_RADIANS, /* as stored; every function here takes and gives degrees */
} HbxUnit;

typedef struct {
  const char *key; /* "damage_multiplier" */
  HbxFieldKind kind;
  gboolean of_record;    /* not of a part */
  const char *subrecord; /* "BPND"; NULL for the form ID in the record's header */
  guint8 offset, size;   /* of a number within it */
  guint8 bit;            /* a flag's mask */
  gboolean optional;     /* the subrecord may be removed */
  HbxFamily absent_from; /* the games that lack it; Oblivion if none does */
  int min, max;          /* what an integer can hold */
  float initial;         /* in a new part */
  HbxUnit unit;
  HbxNameFunc get_name;
  const char *target; /* the type of record that a form ID points to: "DEBR" */
  const char *label;  /* untranslated, as is the tooltip: pass them to _() */
  const char *tooltip;
} HbxField;

/* The tables, in the order of JSON. */
const HbxField *hbx_record_fields (gsize *count);
const HbxField *hbx_part_fields (gsize *count);
/* In either table, or NULL. '-' may stand for '_', as in a property's name. */
const HbxField *hbx_field_find (const char *key);

/* The BPND of a new part. */
GBytes *hbx_part_fields_new_data (void);

/* Reading */

/* Whether the records of @game have this field at all. */
gboolean hbx_field_exists_in (const HbxField *self, HbxGame game);
/* FALSE when the subrecord is absent or, for a number, has the wrong size. */
gboolean hbx_field_is_present (const HbxField *self, const HbxBptd *record, int part);
/* Whether this is a localized part's name, which is a string ID. @id may be NULL. */
gboolean hbx_field_get_string_id (const HbxField *self, const HbxBptd *record, int part,
                                  guint32 *id);
/* A text field as UTF-8. NULL when absent, or localized and not in the table. */
char *hbx_field_dup_text (const HbxField *self, const HbxBptd *record, int part,
                          HbxTextContext context);
/* Any other field; a flag is 0 or 1. 0 when not present. */
double hbx_field_get_number (const HbxField *self, const HbxBptd *record, int part);
/* A float field's shortest decimal, or "nan", "inf" or "-inf". Returns @buffer. */
const char *hbx_field_format_float (const HbxField *self, const HbxBptd *record, int part,
                                    char buffer[G_ASCII_DTOSTR_BUF_SIZE]);
/* For people: "0.75", "true", "1 Head 1", "0001B2BF", and for a localized name that no table
 * resolves "[string 0000012A]". "" when not present. */
char *hbx_field_format (const HbxField *self, const HbxBptd *record, int part,
                        HbxTextContext context);
/* Whether both hold the same bits, or the same text up to its terminator, or are both absent. */
gboolean hbx_field_equal (const HbxField *self, const HbxBptd *a, int a_part, const HbxBptd *b,
                          int b_part);

/* What @text means for a field that is not text, without setting it. */
gboolean hbx_field_parse_number (const HbxField *self, const char *text, HbxGame game,
                                 double *value, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Writing. A refusal is HBX_ERROR_VALUE and changes nothing. Setting what a field already shows
 * succeeds and leaves its bytes alone; hbx_bptd_equal() tells whether anything changed. */

/* FALSE with the reason (@error may be NULL) for a record's form ID, a localized name, a number
 * in a BPND that is absent or of another size, and anything in a deleted record. */
gboolean hbx_field_check_editable (const HbxField *self, const HbxBptd *record, int part,
                                   GError **error);
/* FALSE with the reason if @game lacks the field. */
gboolean hbx_field_check_exists (const HbxField *self, HbxGame game,
                                 GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* From typed text. NULL removes an optional subrecord, as does a ragdoll of none. A field that the
 * file's game lacks can only be removed, which empty text does too. Only a part's name may hold
 * control characters.
 *
 * A new limb model empties the part's texture hashes. A new skeleton keeps the record's other model
 * data, since skeletons have no textures for it to describe. */
gboolean hbx_field_parse (const HbxField *self, HbxBptd *record, int part, const char *text,
                          HbxTextContext context, GError **error) G_GNUC_WARN_UNUSED_RESULT;
gboolean hbx_field_set_number (const HbxField *self, HbxBptd *record, int part, double value,
                               GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Bit for bit, from a part of the same or another record. */
gboolean hbx_field_copy (const HbxField *self, HbxBptd *record, int part, const HbxBptd *from,
                         int from_part, GError **error) G_GNUC_WARN_UNUSED_RESULT;
