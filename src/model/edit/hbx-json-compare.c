#include "hbx-json-compare.h"

#include <glib/gi18n.h>

#include "hbx-difference.h"
#include "hbx-error.h"
#include "hbx-parse.h"

static HbxListedType
get_type (JsonNode *node)
{
  if (!JSON_NODE_HOLDS_VALUE (node))
    return HBX_LISTED_NULL;
  if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    return HBX_LISTED_BOOLEAN;
  return json_node_get_value_type (node) == G_TYPE_STRING ? HBX_LISTED_TEXT : HBX_LISTED_NUMBER;
}

char *
hbx_json_dup_text (JsonNode *node)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  switch (node != NULL ? get_type (node) : HBX_LISTED_NULL) {
  case HBX_LISTED_BOOLEAN:
    return g_strdup (json_node_get_boolean (node) ? "true" : "false");
  case HBX_LISTED_NUMBER:
    /* Some tools drop the sign of -0, so it counts for nothing. */
    return g_strdup (
        g_ascii_formatd (text, sizeof text, "%.15g", json_node_get_double (node) + 0.0));
  case HBX_LISTED_TEXT:
    return json_node_dup_string (node);
  default:
    return NULL;
  }
}

typedef struct {
  GArray *differences;
  const char *path;
  const char *key;
  int item, part;
} Place;

static gboolean compare (Place place, JsonNode *edited, JsonNode *present, GError **error);

static gboolean
blame (const char *path, GError **error)
{
  g_prefix_error (error, "%s: ", path);
  return FALSE;
}

static gboolean
compare_objects (Place place, JsonObject *edited, JsonObject *present, GError **error)
{
  g_autoptr (GList) keys = json_object_get_members (present);
  g_autoptr (GList) given = json_object_get_members (edited);
  g_autoptr (GPtrArray) known = g_ptr_array_new ();
  const char *parent = place.path;
  const char *dot = *parent != '\0' ? "." : "";

  /* In the file's order, so that the schema and the kind come first. */
  for (GList *key = keys; key != NULL; key = key->next) {
    g_autofree char *path = g_strconcat (parent, dot, key->data, NULL);

    place.path = path;
    place.key = key->data;
    g_ptr_array_add (known, key->data);
    if (json_object_has_member (edited, place.key) && !g_str_equal (path, "path") &&
        !compare (place, json_object_get_member (edited, place.key),
                  json_object_get_member (present, place.key), error))
      return FALSE;
  }
  for (GList *key = given; key != NULL; key = key->next) {
    if (!json_object_has_member (present, key->data)) {
      hbx_parse_fail_unknown (error, key->data, (const char *const *) known->pdata, known->len);
      g_prefix_error (error, "%s%s%s: ", parent, dot, (const char *) key->data);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
compare_arrays (Place place, JsonArray *edited, JsonArray *present, GError **error)
{
  guint count = json_array_get_length (present);
  int *index = place.item < 0 ? &place.item : &place.part;
  const char *parent = place.path;

  if (json_array_get_length (edited) != count)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("%s: the file has %u and the JSON %u; an import cannot add or remove any"),
                     parent, count, json_array_get_length (edited));
  for (guint i = 0; i < count; i++) {
    g_autofree char *path = g_strdup_printf ("%s[%u]", parent, i);
    JsonNode *element = json_array_get_element (present, i);

    place.path = path;
    *index = JSON_NODE_HOLDS_OBJECT (element) ? (int) i : -1;
    if (!compare (place, json_array_get_element (edited, i), element, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
compare_values (Place place, JsonNode *edited, JsonNode *present, GError **error)
{
  g_autofree char *text = hbx_json_dup_text (edited);
  g_autofree char *old = hbx_json_dup_text (present);
  HbxDifference difference = { NULL, NULL, place.item, place.part, get_type (edited), text, old };

  if (difference.type == get_type (present) && g_strcmp0 (text, old) == 0)
    return TRUE;
  if (place.item < 0) {
    if (hbx_difference_check_type (&difference, get_type (present), FALSE, error))
      hbx_difference_refuse (&difference, error);
    return blame (place.path, error);
  }
  difference.path = g_strdup (place.path);
  difference.key = g_strdup (place.key);
  difference.text = g_steal_pointer (&text);
  difference.present = g_steal_pointer (&old);
  g_array_append_val (place.differences, difference);
  return TRUE;
}

static gboolean
compare (Place place, JsonNode *edited, JsonNode *present, GError **error)
{
  if (JSON_NODE_HOLDS_OBJECT (present))
    return JSON_NODE_HOLDS_OBJECT (edited)
               ? compare_objects (place, json_node_get_object (edited),
                                  json_node_get_object (present), error)
               : hbx_fail (error, HBX_ERROR_VALUE, _ ("%s: an object is needed here"), place.path);
  if (JSON_NODE_HOLDS_ARRAY (present))
    return JSON_NODE_HOLDS_ARRAY (edited)
               ? compare_arrays (place, json_node_get_array (edited), json_node_get_array (present),
                                 error)
               : hbx_fail (error, HBX_ERROR_VALUE, _ ("%s: a list is needed here"), place.path);
  if (JSON_NODE_HOLDS_OBJECT (edited) || JSON_NODE_HOLDS_ARRAY (edited))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s: a single value is needed here"), place.path);
  return compare_values (place, edited, present, error);
}

GArray *
hbx_json_compare (JsonObject *edited, JsonObject *present, GError **error)
{
  g_autoptr (GArray) differences = g_array_new (FALSE, FALSE, sizeof (HbxDifference));

  g_array_set_clear_func (differences, (GDestroyNotify) hbx_difference_clear);
  if (!compare_objects ((Place){ differences, "", "", -1, -1 }, edited, present, error))
    return NULL;
  return g_steal_pointer (&differences);
}
