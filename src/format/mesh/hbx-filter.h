/* The collision filter (COLFILTER): four bytes, read as one little-endian number. */
#pragma once

#include "hbx-game.h"

typedef guint32 HbxFilter;

typedef enum {
  HBX_FILTER_LAYER,
  HBX_FILTER_LINK,
  HBX_FILTER_NO_COLLISION,
  HBX_FILTER_SCALED,
  HBX_FILTER_PART,
  HBX_FILTER_GROUP,
  HBX_N_FILTER_FIELDS,
} HbxFilterField;

typedef struct {
  guint8 shift;
  guint8 width; /* 1 for a checkbox */
} HbxFilterFieldInfo;

extern const HbxFilterFieldInfo hbx_filter_fields[HBX_N_FILTER_FIELDS];

static inline guint32
hbx_filter_mask (HbxFilterField field)
{
  return ((1U << hbx_filter_fields[field].width) - 1) << hbx_filter_fields[field].shift;
}

static inline guint
hbx_filter_get (HbxFilter filter, HbxFilterField field)
{
  return (filter & hbx_filter_mask (field)) >> hbx_filter_fields[field].shift;
}

static inline HbxFilter
hbx_filter_set (HbxFilter filter, HbxFilterField field, guint value)
{
  return (filter & ~hbx_filter_mask (field)) |
         (value << hbx_filter_fields[field].shift & hbx_filter_mask (field));
}

/* "0x0108", or eight digits when there is a group. */
char *hbx_filter_format (HbxFilter filter);

/* "1 Head" on a biped layer, otherwise the bare number. */
char *hbx_filter_format_part (HbxFilter filter, HbxGame game);
