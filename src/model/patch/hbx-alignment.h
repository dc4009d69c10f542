/* Which parts of two versions of a record belong together, and whether they mean the same. */
#pragma once

#include "hbx-compare-key.h"
#include "hbx-plugin-file.h"

/* In place of a part's index: this version lacks it. */
#define HBX_ABSENT (-2)

/* Form IDs are equal when they mean the same file and object, and text when it reads the same. */
gboolean hbx_compare_key_equal (const HbxCompareKey *key, HbxVersion a, int a_part, HbxVersion b,
                                int b_part);
/* How many keys differ between two parts, or with HBX_NO_PART between the records' own. */
guint hbx_count_differences (HbxVersion a, int a_part, HbxVersion b, int b_part);

/* For each part of @a, its partner in @b or HBX_ABSENT. Partners have the same part type; where a
 * type repeats, the most alike pair first. A part whose type cannot be read pairs by its node.
 * Parts that are TRUE in @a_taken or @b_taken, which may be NULL, stay single. */
int *hbx_align_parts (HbxVersion a, const gboolean *a_taken, HbxVersion b, const gboolean *b_taken);
