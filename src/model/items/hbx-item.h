/* Something that has fields: a collision filter with its body, a shape, a whole mesh, a Body Part
 * Data record, or one of its parts. It is a plain value that borrows what it points to, and the one
 * way in which a field is read. */
#pragma once

#include "hbx-body-settings.h"
#include "hbx-bptd.h"
#include "hbx-file-kind.h"
#include "hbx-finding.h"
#include "hbx-text-context.h"

typedef struct {
  HbxTextContext context;

  /* In a mesh. A filter that is in no file has only its value. */
  HbxFilter filter;
  const HbxMesh *mesh;
  const HbxFilterSite *site; /* NULL for a shape, and for the mesh itself */
  const HbxBody *body;       /* or NULL for a shape that no body uses */
  const HbxShapeSite *shape;

  /* In a plugin. */
  const HbxBptd *record;
  guint index; /* of the record */
  int part;    /* or HBX_NO_PART */
} HbxItem;

HbxItem hbx_item_for_site (const HbxMesh *mesh, const HbxFilterSite *site, HbxGame game);
HbxItem hbx_item_for_shape (const HbxMesh *mesh, const HbxShapeSite *shape, HbxGame game);
HbxItem hbx_item_for_mesh (const HbxMesh *mesh, HbxGame game);
HbxItem hbx_item_for_filter (HbxFilter filter, HbxGame game);
/* An empty array of HbxItem. */
GArray *hbx_items_new (void);

/* Every field that a kind of file has, in the order of JSON. */
const HbxField *const *hbx_kind_get_fields (HbxFileKind kind);
/* Those that the item's object in JSON may hold. Of a record, they are those of its schema. */
const HbxField *const *hbx_item_get_fields (const HbxItem *self);
/* Whether @field is the item's own. A part also reads its record's fields, a piece its body's, and
 * anything in a mesh the mesh's. */
gboolean hbx_item_owns (const HbxItem *self, const HbxField *field);

/* A field that is not text; a flag is 0 or 1. FALSE, with a @number of 0, when it is absent. */
gboolean hbx_item_get_number (const HbxItem *self, const HbxField *field, double *number);
/* A derived text field, which needs no decoding. Borrowed, and NULL when it is absent. */
const char *hbx_item_get_text (const HbxItem *self, const HbxField *field);

/* Any text field. NULL when it is absent, or is a localized name that no table holds. */
char *hbx_item_dup_text (const HbxItem *self, const HbxField *field);
/* Any field, for people. NULL when it is absent. */
char *hbx_item_format (const HbxItem *self, const HbxField *field);
/* The game whose names @field's values have here, or HBX_GAME_DETECT if they have none, as a
 * filter's part has none off the biped layers. */
HbxGame hbx_item_get_naming (const HbxItem *self, const HbxField *field);
/* The name of @field's value, or NULL. */
const char *hbx_item_get_name (const HbxItem *self, const HbxField *field);

/* What an HbxEdit comes to in one file, once its names are resolved. A document carries it out. */

typedef enum {
  HBX_OP_EQUAL, /* These six are conditions. */
  HBX_OP_NOT_EQUAL,
  HBX_OP_LESS,
  HBX_OP_AT_MOST,
  HBX_OP_GREATER,
  HBX_OP_AT_LEAST,
  HBX_OP_SET,
  HBX_OP_MULTIPLY,
  HBX_OP_ADD,
  HBX_OP_EMPTY, /* Unlike setting no text, this makes an empty one where there was none. */
  HBX_OP_FIX,
  HBX_OP_PASTE,
} HbxOperator;

typedef struct {
  const HbxField *field; /* NULL for a fix and a paste */
  HbxOperator op;
  char *text;    /* as typed, but a form ID in place of an editor ID; NULL removes the field */
  double number; /* what that means, unless the field is text */
  HbxRule rule;
  HbxFix fix;
  const HbxBodySettings *settings; /* to paste; borrowed from the edit */
} HbxOperation;

/* Replaces a number with what setting, multiplying or adding makes of it. */
static inline gboolean
hbx_operation_compute (const HbxOperation *self, double *value, GError **error)
{
  gboolean adds = self->op == HBX_OP_ADD;

  if (self->op == HBX_OP_SET) {
    *value = self->number;
    return TRUE;
  }
  return hbx_field_compute (self->field, value, adds ? 1 : self->number, adds ? self->number : 0,
                            error);
}

/* How a refusal says where it happened. A body's physics always name the body. */
typedef enum {
  HBX_BLAME_KEYS,    /* "record 01000800, part 1, limb_scale: " */
  HBX_BLAME_NAMES,   /* "“Head” in NVGecko: " */
  HBX_BLAME_NOTHING, /* The caller shows it beside the field. */
} HbxBlame;

/* One application of an edit. All zeros is the command line's way. */
typedef struct {
  const GArray *items; /* HbxItem to edit, in place of those that the conditions select */
  HbxBlame blame;
  gboolean trial;      /* Nothing is kept. */
  GPtrArray *refusals; /* If set, a body that refuses gets a sentence here, and the rest go on. */

  /* For the "edit" method: by part or shape, a GArray of its own HbxOperation. */
  const GPtrArray *each;

  /* These are the outcome. */
  guint n_matched;
  guint n_changed;        /* the parts and records that changed, or the findings that were mended */
  const HbxItem *refused; /* one of the items, or NULL */
  const HbxField *field;  /* the one that was refused, or NULL */
} HbxEditRun;
