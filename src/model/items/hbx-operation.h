/* What an HbxEdit comes to in one file, once its names are resolved. A document carries it out. */
#pragma once

#include "hbx-finding.h"
#include "hbx-item.h"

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
} HbxOperator;

typedef struct {
  const HbxField *field; /* NULL for a fix */
  HbxOperator op;
  char *text;    /* as typed, but a form ID in place of an editor ID; NULL removes the field */
  double number; /* what that means, unless the field is text */
  HbxRule rule;
  HbxFix fix;
} HbxOperation;

/* Replaces a quantity with what multiplying or adding makes of it. */
static inline gboolean
hbx_operation_compute (const HbxOperation *self, double *value, GError **error)
{
  gboolean adds = self->op == HBX_OP_ADD;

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

  /* These are the outcome. */
  guint n_matched;
  guint n_changed;        /* the parts and records that changed, or the findings that were mended */
  const HbxItem *refused; /* private */
  const HbxField *field;  /* the one that was refused, or NULL */
} HbxEditRun;
