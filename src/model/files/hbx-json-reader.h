/* JSON text from anywhere, as json-glib's nodes. Only hbx-json-listing.c includes this. */
#pragma once

#include <json-glib/json-glib.h>

#define HBX_JSON_MAX_DEPTH 16
#define HBX_JSON_MAX_VALUES 2000000

/* An array of the values that follow one another in @bytes: UTF-8, or UTF-16 after a byte order
 * mark. Every number is a double. Anything but strict JSON is refused, as is a repeated key, and
 * the error names the line. */
JsonNode *hbx_json_parse (GBytes *bytes, GError **error) G_GNUC_WARN_UNUSED_RESULT;
