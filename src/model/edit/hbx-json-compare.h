/* Where an edited listing differs from a file's own. For hbx-json-listing.c. */
#pragma once

#include <json-glib/json-glib.h>

/* A single value as an HbxDifference spells it. NULL for anything else, and for no @node. */
char *hbx_json_dup_text (JsonNode *node);

/* An array of HbxDifference. Refuses an unknown key, another shape, and a changed value outside the
 * items. The error names the place. */
GArray *hbx_json_compare (JsonObject *edited, JsonObject *present,
                          GError **error) G_GNUC_WARN_UNUSED_RESULT;
