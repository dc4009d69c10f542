/* One edited value in imported JSON. */
#pragma once

#include <glib.h>

typedef enum {
  HBX_LISTED_NULL,
  HBX_LISTED_BOOLEAN,
  HBX_LISTED_NUMBER,
  HBX_LISTED_TEXT,
} HbxListedType;

/* A value of a filter, a record or a part that is not the file's. */
typedef struct {
  char *path; /* "records[2].parts[0].health_percent" */
  char *key;
  int item; /* the filter's or the record's index */
  int part; /* or -1 */
  HbxListedType type;
  char *text;    /* as --set would take it; NULL for null */
  char *present; /* the file's, likewise */
} HbxDifference;

void hbx_difference_clear (HbxDifference *self);

/* Refuses another @type. With @named, a name may stand for the number. */
gboolean hbx_difference_check_type (const HbxDifference *self, HbxListedType type, gboolean named,
                                    GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Whether a float is to be left alone: it is null, or differs only beyond 32 bits. */
gboolean hbx_difference_keeps_float (const HbxDifference *self);
/* Refuses it as a key that cannot be edited. Returns FALSE. */
gboolean hbx_difference_refuse (const HbxDifference *self, GError **error);
/* Puts its path before @error. Returns FALSE. */
gboolean hbx_difference_blame (const HbxDifference *self, GError **error);
