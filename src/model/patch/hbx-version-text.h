/* The values and names in a version of a record, for people. */
#pragma once

#include "hbx-compare-key.h"
#include "hbx-load-order.h"

/* A form ID is given by its file and its object, after its editor ID if that is found in @names,
 * which may be NULL. */
char *hbx_version_describe (const HbxLoadOrder *names, const HbxCompareKey *key, HbxVersion version,
                            int part);
char *hbx_compare_key_dup_label (const HbxCompareKey *key);
/* A part's name or else its node; for HBX_NO_PART the editor ID or else the form ID. */
char *hbx_version_dup_name (HbxVersion version, int part);
/* "Part 1 Head 1". */
char *hbx_version_dup_part_type (HbxVersion version, int part);
