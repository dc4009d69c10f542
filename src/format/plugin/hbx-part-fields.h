/* Every field that a Body Part Data record or one of its parts has in any game. A game's schema
 * says which of them it stores, and where. */
#pragma once

#include "hbx-field.h"

/* The fields of a record and then those of a part, in the order of JSON. */
const HbxField *const *hbx_bptd_fields (void);
/* NULL for an unknown key. */
const HbxField *hbx_bptd_find_field (const char *key);
/* The place of @field in that list. */
guint hbx_bptd_field_get_index (const HbxField *field);
