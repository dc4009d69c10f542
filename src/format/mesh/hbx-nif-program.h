/* What a layout compiles to: steps with the version tests gone and fixed runs of bytes merged. */
#pragma once

#include "hbx-nif-types.h"

/* Variables a to z, then one that always holds 1. */
#define HBX_NIF_ONE 26
#define HBX_NIF_N_VARIABLES 27

typedef enum {
  HBX_STEP_SKIP,   /* only the lead */
  HBX_STEP_READ,   /* a = a number of `size` bytes */
  HBX_STEP_SUM,    /* a = the sum of b such numbers */
  HBX_STEP_SET,    /* a = value */
  HBX_STEP_MASK,   /* a = b & value */
  HBX_STEP_DIVIDE, /* a = b / value */
  HBX_STEP_ARRAY,  /* a x b elements of `size` bytes */
  HBX_STEP_LOOP,   /* the next `length` steps, a times */
  HBX_STEP_IF, /* the next `length` steps, if (a & size) compares with value as `outcomes` says */
} HbxNifStepKind;

enum {
  HBX_OUTCOME_LESS = 1,
  HBX_OUTCOME_EQUAL = 2,
  HBX_OUTCOME_GREATER = 4,
};

typedef struct {
  guint32 lead; /* bytes to skip first */
  guint32 size;
  guint32 value;
  guint16 length;
  guint8 kind;
  guint8 field; /* the HbxNifField that starts here, or HBX_N_NIF_FIELDS */
  guint8 a, b;
  guint8 outcomes;
} HbxNifStep;

static inline gboolean
hbx_nif_compare (guint32 left, guint outcomes, guint32 right)
{
  return (outcomes & (left < right    ? HBX_OUTCOME_LESS
                      : left == right ? HBX_OUTCOME_EQUAL
                                      : HBX_OUTCOME_GREATER)) != 0;
}

/* An array of HbxNifStep. A mistake in the table aborts; a test compiles every entry. */
GArray *hbx_nif_compile (const HbxNifType *type, guint32 version, guint32 bs_version);
