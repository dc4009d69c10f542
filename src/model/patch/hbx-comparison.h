/* Any number of versions of a record side by side. The first is the original, and the last wins. It
 * never changes, and keeps their files alive. */
#pragma once

#include "hbx-alignment.h"
#include "hbx-version-text.h"

typedef struct {
  gboolean heading; /* of the record or of a part, whose keys follow */
  gboolean differs;
  HbxCompareKey key; /* Its field is NULL for a heading, and for what is outside the table. */
  const int *parts;  /* for each version: an index, HBX_NO_PART or HBX_ABSENT */
} HbxComparisonLine;

typedef struct {
  GArray *versions;    /* HbxVersion */
  GArray *lines;       /* HbxComparisonLine */
  guint n_differences; /* keys that differ, and parts that a version lacks */

  /*< private >*/
  HbxLoadOrder *names;
  GArray *rows;
} HbxComparison;

/* The versions before @first are only there to be seen, and make no difference. @names is as for
 * hbx_version_describe(). */
HbxComparison *hbx_comparison_new (HbxLoadOrder *names, const HbxVersion *versions, guint count,
                                   guint first);
HbxComparison *hbx_comparison_ref (HbxComparison *self);
void hbx_comparison_unref (HbxComparison *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxComparison, hbx_comparison_unref)

char *hbx_comparison_dup_label (const HbxComparison *self, const HbxComparisonLine *line);
char *hbx_comparison_dup_value (const HbxComparison *self, const HbxComparisonLine *line,
                                guint version);

typedef enum {
  HBX_FATE_UNCHANGED, /* It is as in the original. */
  HBX_FATE_KEPT,      /* It is a change, which the winner has too. */
  HBX_FATE_DROPPED,
} HbxFate;

/* For a heading, this is about whether there is such a part. */
HbxFate hbx_comparison_get_fate (const HbxComparison *self, const HbxComparisonLine *line,
                                 guint version);
