/* Appends compact JSON to a string. A folder's listing is written as fast as its files are read,
 * which leaves no time to build a tree of nodes first.
 *
 * @key names a member of an object and needs no escaping; it is NULL for an array's element and at
 * the top. Commas are added as needed. */
#pragma once

#include <glib.h>

/* The "schema" of every line that Hitbox exports. */
#define HBX_JSON_SCHEMA 1

void hbx_json_begin_object (GString *out, const char *key);
void hbx_json_end_object (GString *out);
void hbx_json_begin_array (GString *out, const char *key);
void hbx_json_end_array (GString *out);

/* NULL is null. Bytes that are not UTF-8, as a path may have, become U+FFFD. */
void hbx_json_add_string (GString *out, const char *key, const char *value);
void hbx_json_add_integer (GString *out, const char *key, gint64 value);
void hbx_json_add_boolean (GString *out, const char *key, gboolean value);
/* The shortest form that reads back the same; null when not finite. */
void hbx_json_add_float (GString *out, const char *key, float value);
/* @text is a finite number, which is given a decimal point if it has none. */
void hbx_json_add_real (GString *out, const char *key, const char *text);
