#include "hbx-json-listing.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-json-reader.h"
#include "hbx-parse.h"

struct _HbxJsonListing {
  JsonObject *object;
};

static HbxListedType
get_type (JsonNode *node)
{
  if (!JSON_NODE_HOLDS_VALUE (node))
    return HBX_LISTED_NULL;
  if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    return HBX_LISTED_BOOLEAN;
  return json_node_get_value_type (node) == G_TYPE_STRING ? HBX_LISTED_TEXT : HBX_LISTED_NUMBER;
}

static char *
dup_text (JsonNode *node)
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

/* Choosing a listing */

static char *
fold_path (const char *path)
{
  g_autofree char *valid = g_strdelimit (g_utf8_make_valid (path, -1), "\\", '/');
  g_autofree char *rooted = g_canonicalize_filename (valid, "/");

  return g_utf8_casefold (rooted, -1);
}

/* 0 if @object is another file's. */
static gsize
rate (JsonObject *object, const char *path)
{
  g_autofree char *listed = dup_text (json_object_get_member (object, "path"));
  g_autofree char *a = NULL;
  g_autofree char *b = NULL;

  if (listed == NULL)
    return 0;
  if (g_str_equal (listed, path))
    return G_MAXSIZE;
  a = fold_path (listed);
  b = fold_path (path);
  if (g_str_equal (a, b))
    return G_MAXSIZE - 1;
  return g_str_has_suffix (a, b) || g_str_has_suffix (b, a) ? MIN (strlen (a), strlen (b)) : 0;
}

/* Listings may also stand in an array, as `jq --slurp` leaves them. */
static gboolean
collect (JsonNode *node, GPtrArray *objects)
{
  if (JSON_NODE_HOLDS_OBJECT (node)) {
    g_ptr_array_add (objects, json_node_get_object (node));
    return TRUE;
  }
  if (!JSON_NODE_HOLDS_ARRAY (node))
    return FALSE;
  for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
    if (!collect (json_array_get_element (json_node_get_array (node), i), objects))
      return FALSE;
  return TRUE;
}

static JsonObject *
choose (JsonNode *root, const char *path, GError **error)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  JsonObject *chosen = NULL;
  gsize best = 0;

  if (!collect (root, objects) || objects->len == 0) {
    hbx_fail (error, HBX_ERROR_VALUE, _ ("this is not what “list --json” prints"));
    return NULL;
  }
  if (objects->len == 1)
    return objects->pdata[0];
  for (guint i = 0; i < objects->len; i++) {
    gsize rating = rate (objects->pdata[i], path);

    if (rating >= best)
      chosen = rating > best ? objects->pdata[i] : NULL;
    best = MAX (best, rating);
  }
  if (chosen == NULL)
    hbx_fail (error, HBX_ERROR_VALUE,
              best == 0 ? _ ("path: none of the %u files listed is %s")
                        : _ ("path: more than one of the %u files listed could be %s"),
              objects->len, path);
  return chosen;
}

HbxJsonListing *
hbx_json_listing_new (GBytes *text, const char *path, GError **error)
{
  g_autoptr (JsonNode) root = NULL;
  JsonObject *object;
  HbxJsonListing *self;

  if (g_bytes_get_size (text) > HBX_JSON_LISTING_MAX_SIZE) {
    hbx_fail (error, HBX_ERROR_LIMIT, _ ("the text is larger than %u MB; list fewer files"),
              (guint) (HBX_JSON_LISTING_MAX_SIZE >> 20));
    return NULL;
  }
  root = hbx_json_parse (text, error);
  object = root != NULL ? choose (root, path, error) : NULL;
  if (object == NULL)
    return NULL;
  if (json_object_has_member (object, "error")) {
    hbx_fail (error, HBX_ERROR_VALUE, _ ("error: the file could not be read when it was listed"));
    return NULL;
  }
  self = g_new (HbxJsonListing, 1);
  self->object = json_object_ref (object);
  return self;
}

HbxJsonListing *
hbx_json_listing_read (const char *source, const char *path, GError **error)
{
  FILE *file = source != NULL ? g_fopen (source, "rb") : stdin;
  g_autoptr (GBytes) text = NULL;
  GByteArray *data;
  gboolean read;

  if (file == NULL) {
    hbx_fail_errno (error, errno, _ ("cannot open the file"));
    return NULL;
  }
  data = g_byte_array_new ();
  while (data->len <= HBX_JSON_LISTING_MAX_SIZE && !feof (file) && !ferror (file)) {
    guint8 buffer[16384];

    g_byte_array_append (data, buffer, fread (buffer, 1, sizeof buffer, file));
  }
  read = !ferror (file) || hbx_fail_errno (error, errno, _ ("cannot read the file"));
  if (source != NULL)
    fclose (file);
  text = g_byte_array_free_to_bytes (data);
  return read ? hbx_json_listing_new (text, path, error) : NULL;
}

void
hbx_json_listing_free (HbxJsonListing *self)
{
  json_object_unref (self->object);
  g_free (self);
}

/* Comparing */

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
  g_autofree char *text = dup_text (edited);
  g_autofree char *old = dup_text (present);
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
hbx_json_listing_compare (const HbxJsonListing *self, const char *present, GError **error)
{
  g_autoptr (GBytes) text = g_bytes_new_static (present, strlen (present));
  g_autoptr (HbxJsonListing) own = hbx_json_listing_new (text, "", error);
  g_autoptr (GArray) differences = g_array_new (FALSE, FALSE, sizeof (HbxDifference));
  const char *list;

  g_array_set_clear_func (differences, (GDestroyNotify) hbx_difference_clear);
  if (own == NULL ||
      !compare_objects ((Place){ differences, "", "", -1, -1 }, self->object, own->object, error))
    return NULL;
  list = json_object_has_member (own->object, "filters") ? "filters" : "records";
  if (json_object_has_member (self->object, list))
    return g_steal_pointer (&differences);
  hbx_fail (error, HBX_ERROR_VALUE, _ ("%s: this key is missing"), list);
  return NULL;
}
