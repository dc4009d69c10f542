/* How a game stores Body Part Data: the order and sizes of its subrecords, and where each field
 * lies. No other file knows a subrecord of this record by its signature. */
#pragma once

#include "hbx-field.h"

typedef enum {
  HBX_SUBRECORD_REQUIRED = 1 << 0,    /* The game's editor always writes it. */
  HBX_SUBRECORD_FOREIGN = 1 << 1,     /* It is another game's, and can only be read and removed. */
  HBX_SUBRECORD_NEW = 1 << 2,         /* A new record or part has it. */
  HBX_SUBRECORD_AFTER_PARTS = 1 << 3, /* It is the record's, and follows all of the parts. */
  HBX_SUBRECORD_TEXTURES = 1 << 4,    /* It lists texture sets, each with a form ID. */
  /* Nothing marks the start of a part, so these three tell where one begins. */
  HBX_SUBRECORD_NAME = 1 << 5,  /* A name always starts a part. It may be localized. */
  HBX_SUBRECORD_LEADS = 1 << 6, /* It starts a part if it repeats, or follows one of the core. */
  HBX_SUBRECORD_CORE = 1 << 7,
} HbxSubrecordFlags;

typedef struct {
  const char *signature;
  guint flags;         /* HbxSubrecordFlags */
  guint size;          /* of one that holds numbers; otherwise 0 */
  const char *empties; /* another, which describes this one and is emptied when it changes */
  guint8 empty_size;   /* of such a one: how many zeros it then holds */
} HbxSubrecordRow;

typedef struct {
  const char *key;
  const char *signature;
  guint8 offset, size; /* of a number */
  guint8 bit;          /* a flag's mask */
} HbxPlaceRow;

/* Each list ends with an empty row. Subrecords are in their usual order. */
typedef struct {
  const HbxSubrecordRow *record, *part;
  const HbxPlaceRow *places;
  const char *later_groups; /* the top groups that the game's editor writes after BPTD */
  gboolean unnamed_parts;   /* The last parts of a record may lack a name. */
  gboolean marker_parts;    /* Some parts only name a bone, as for the camera or head tracking. */
  gboolean bare_gore;       /* Real parts come off with no debris, and a scale of 0 for it. */
} HbxSchemaRows;

extern const HbxSchemaRows hbx_game_schemas[HBX_N_GAMES];

/* Where one field lies. */
typedef struct {
  const HbxSubrecordRow *subrecord;
  guint8 offset, size, bit;
} HbxPlace;

/* The same rows, indexed. The first two are by HBX_OWNER_PART and HBX_OWNER_RECORD. */
typedef struct {
  const HbxSubrecordRow *rows[2];
  const HbxField **fields[2];  /* those that are stored, in the order of JSON */
  const HbxField **listed;     /* all of both, with the derived ones */
  const char *name;            /* the signature of a part's name */
  const HbxField *actor_value; /* the one of the two such fields that it has */
  HbxPlace *places;
} HbxSchema;

const HbxSchema *hbx_schema_get (HbxGame game);

/* NULL for a field that is in no subrecord. */
const HbxPlace *hbx_schema_find_place (const HbxSchema *self, const HbxField *field);
/* Whether @field is among those that it lists. */
gboolean hbx_schema_lists (const HbxSchema *self, const HbxField *field);
/* The row of @signature among @rows, or NULL. */
const HbxSubrecordRow *hbx_schema_find_row (const HbxSubrecordRow *rows, const void *signature);
