/* Layouts (see hbx-nif-types.h), compiled for one version of the format and run over bytes. */
#pragma once

#include "hbx-nif-types.h"
#include "hbx-reader.h"

#define HBX_NIF_VERSION(a, b, c, d) ((guint32) (a) << 24 | (b) << 16 | (c) << 8 | (d))

/* Where a named field lies. After a successful walk, count x stride bytes at @at exist. */
typedef struct {
  const guint8 *at; /* NULL, with a count of 0, when this block has no such field */
  guint32 count;    /* 1 unless it is an array */
  guint32 stride;   /* 0 where elements differ in size */
} HbxNifSpan;

typedef struct {
  HbxNifSpan of[HBX_N_NIF_FIELDS];
} HbxNifFields;

static inline const guint8 *
hbx_nif_span_get (HbxNifSpan span, guint index)
{
  return span.at + (gsize) index * span.stride;
}

typedef struct _HbxNifLayouts HbxNifLayouts;

/* Kept for the life of the program, so pass only versions that have been checked. */
HbxNifLayouts *hbx_nif_layouts_get (guint32 version, guint32 bs_version);

/* Moves @reader past one @type, noting its named fields in @fields, whose others are left alone.
 * When the bytes run out, the reader fails and the fields mean nothing. */
void hbx_nif_layouts_walk (HbxNifLayouts *self, const HbxNifType *type, HbxReader *reader,
                           HbxNifFields *fields);
