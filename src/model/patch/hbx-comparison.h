/* Two versions of a record side by side, as lines of text. */
#pragma once

#include "hbx-pairing.h"

typedef struct {
  gboolean heading; /* of the record or of a part; its keys follow if both sides have it */
  gboolean differs;
  const HbxField *field; /* NULL for a heading, and for what is outside the table */
  int parts[2];          /* by HbxSide: an index, HBX_NO_PART or HBX_ABSENT */
  char *label;
  char *values[2];
} HbxComparisonLine;

/* HbxComparisonLine: the record, @mine's parts in order, then those that only @theirs has. Each
 * differing key counts in @n_differences, and so does each part that one side lacks. */
GPtrArray *hbx_compare (const HbxPairing *pairing, HbxVersion mine, HbxVersion theirs,
                        guint *n_differences);

/* Lines are reference-counted. */
HbxComparisonLine *hbx_comparison_line_ref (HbxComparisonLine *self);
void hbx_comparison_line_unref (gpointer self);
gboolean hbx_comparison_line_equal (const HbxComparisonLine *a, const HbxComparisonLine *b);
