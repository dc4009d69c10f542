/* Which parts of the versions of a record belong together, and whether they mean the same. */
#pragma once

#include "hbx-compare-key.h"
#include "hbx-plugin-file.h"

/* In place of a part's index: this version lacks it. */
#define HBX_ABSENT (-2)

/* Form IDs are equal when they mean the same file and object, and text when it reads the same. */
gboolean hbx_compare_key_equal (const HbxCompareKey *key, HbxVersion a, int a_part, HbxVersion b,
                                int b_part);
/* Whether every key is equal in two parts, or with HBX_NO_PART in the records' own. Either may be
 * HBX_ABSENT. */
gboolean hbx_parts_equal (HbxVersion a, int a_part, HbxVersion b, int b_part);
/* Whether two versions mean the same, with their parts in the same order. */
gboolean hbx_versions_equal (HbxVersion a, HbxVersion b);

/* Rows of @count ints, one for each of @versions, in which each of their parts appears once. The
 * first row is the record itself. Partners have the same part type; where a type repeats, the most
 * alike pair first. A part whose type cannot be read pairs by its node. A version that is all NULL
 * is absent from every row. */
GArray *hbx_align_versions (const HbxVersion *versions, guint count);

static inline int *
hbx_alignment_get_row (GArray *rows, guint index)
{
  return (int *) (gpointer) (rows->data + (gsize) index * g_array_get_element_size (rows));
}

/* The HbxCompareKey of the parts that are present in @row. */
GArray *hbx_alignment_list_keys (const HbxVersion *versions, const int *row, guint count);
