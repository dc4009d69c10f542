/* The JSON is walked against the document's items first, so that a value counts as edited only if
 * it differs from the file as it was. Each item's changes then become one HbxEdit. */
#include "hbx-json-import.h"

#include <json-glib/json-glib.h>

#include "hbx-bptd-field.h"
#include "hbx-edit.h"
#include "hbx-error.h"
#include "hbx-json-writer.h"
#include "hbx-listing.h"
#include "hbx-ownership.h"

typedef struct {
  HbxItem item;
  const HbxField *field;
  char *text; /* as --set would take it; NULL for null */
} Change;

static void
clear_change (gpointer data)
{
  g_free (((Change *) data)->text);
}

static gboolean
blame (const char *path, const char *key, GError **error)
{
  g_prefix_error (error, "%s%s%s: ", path, *path != '\0' && *key != '\0' ? "." : "", key);
  return FALSE;
}

static gboolean
blame_item (const HbxItem *item, const char *key, GError **error)
{
  g_autofree char *path =
      item->record == NULL
          ? g_strdup_printf ("filters[%u]", (guint) (item->site - item->mesh->sites))
      : item->part == HBX_NO_PART
          ? g_strdup_printf ("records[%u]", item->index)
          : g_strdup_printf ("records[%u].parts[%d]", item->index, item->part);

  return blame (path, key, error);
}

/* Values */

/* A value as --set would take it, or NULL for null. */
static char *
spell (const HbxListedValue *value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (value->type == HBX_LISTED_BOOLEAN)
    return g_strdup (value->number != 0 ? "true" : "false");
  /* Some tools drop the sign of -0, so it counts for nothing. */
  return g_strdup (value->type == HBX_LISTED_NUMBER
                       ? g_ascii_formatd (text, sizeof text, "%.15g", value->number + 0.0)
                       : value->text);
}

/* The text is borrowed. */
static gboolean
read_value (JsonNode *node, HbxListedValue *value, GError **error)
{
  *value = (HbxListedValue){ HBX_LISTED_NULL };
  if (JSON_NODE_HOLDS_OBJECT (node) || JSON_NODE_HOLDS_ARRAY (node))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("a single value is needed here"));
  if (JSON_NODE_HOLDS_NULL (node))
    return TRUE;
  if (json_node_get_value_type (node) == G_TYPE_STRING)
    *value = (HbxListedValue){ HBX_LISTED_TEXT, .text = json_node_get_string (node) };
  else if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    *value = (HbxListedValue){ HBX_LISTED_BOOLEAN, json_node_get_boolean (node) };
  else
    *value = (HbxListedValue){ HBX_LISTED_NUMBER, json_node_get_double (node) };
  return TRUE;
}

static gboolean
values_equal (const HbxListedValue *a, const HbxListedValue *b)
{
  return a->type == b->type &&
         (a->type == HBX_LISTED_TEXT ? g_str_equal (a->text, b->text)
                                     : a->type == HBX_LISTED_NULL || a->number == b->number);
}

static gboolean
check_type (const HbxListedValue *given, HbxListedType type, GError **error)
{
  if (given->type == type)
    return TRUE;
  if (type == HBX_LISTED_BOOLEAN)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("true or false is needed here"));
  if (type == HBX_LISTED_NUMBER)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("a number is needed here, without quotation marks"));
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("text in quotation marks is needed here"));
}

static gboolean
refuse_change (const HbxListedValue *present, const HbxListedValue *given, GError **error)
{
  g_autofree char *old = spell (present);
  g_autofree char *new = spell (given);

  return hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("the file has “%s” here, not “%s”, and an import cannot change that"),
                   old != NULL ? old : "null", new != NULL ? new : "null");
}

/* A float is left alone if it is null or differs only beyond 32 bits, and a localized name if it is
 * null. */
static gboolean
is_unedited (const HbxItem *item, const HbxField *field, const HbxListedValue *present,
             const HbxListedValue *given)
{
  char shown[G_ASCII_DTOSTR_BUF_SIZE];

  if (given->type == HBX_LISTED_NULL &&
      (field->kind == HBX_FIELD_FLOAT ||
       (item->record != NULL && !field->derived &&
        hbx_field_get_string_id (field, item->record, item->part, NULL))))
    return TRUE;
  if (field->kind == HBX_FIELD_FLOAT && given->type == HBX_LISTED_NUMBER &&
      present->type == HBX_LISTED_NUMBER)
    return (float) given->number ==
           (float) g_ascii_strtod (hbx_field_format_float (field, present->number, shown), NULL);
  return values_equal (present, given);
}

static gboolean
check_change (const HbxField *field, const HbxListedValue *present, const HbxListedValue *given,
              GError **error)
{
  if (field->spells != NULL)
    return TRUE;
  if (field->derived)
    return refuse_change (present, given, error);
  if (field->kind == HBX_FIELD_TEXT || field->kind == HBX_FIELD_FORM_ID)
    return given->type == HBX_LISTED_NULL || check_type (given, HBX_LISTED_TEXT, error);
  if (field->get_name != NULL && given->type == HBX_LISTED_TEXT && g_ascii_isalpha (*given->text))
    return TRUE;
  return check_type (given, field->kind == HBX_FIELD_FLAG ? HBX_LISTED_BOOLEAN : HBX_LISTED_NUMBER,
                     error);
}

/* Walking */

/* Refuses a key of @object that is not among @known, and gives it as @key. */
static gboolean
check_keys (JsonObject *object, GPtrArray *known, const char **key, GError **error)
{
  JsonObjectIter iter;

  json_object_iter_init_ordered (&iter, object);
  while (json_object_iter_next_ordered (&iter, key, NULL))
    if (!g_ptr_array_find_with_equal_func (known, *key, g_str_equal, NULL))
      return hbx_parse_fail_unknown (error, *key, (const char *const *) known->pdata, known->len);
  return TRUE;
}

static gboolean
check_list (JsonNode *node, guint count, GError **error)
{
  if (!JSON_NODE_HOLDS_ARRAY (node))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("a list is needed here"));
  return json_array_get_length (json_node_get_array (node)) == count ||
         hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("the file has %u and the JSON %u; an import cannot add or remove any"), count,
                   json_array_get_length (json_node_get_array (node)));
}

static gboolean
walk_item (JsonNode *node, const HbxItem *item, GArray *changes, GError **error)
{
  g_autoptr (GPtrArray) known = g_ptr_array_new ();
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  JsonNode *parts = NULL;
  const char *key;

  if (object == NULL)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("an object is needed here")) ||
           blame_item (item, "", error);
  for (const HbxField *const *field = hbx_item_get_fields (item); *field != NULL; field++) {
    JsonNode *member = json_object_get_member (object, (*field)->key);
    HbxListedValue present, given;
    gboolean listed = hbx_listing_get_value (item, *field, &present);
    g_autofree char *text G_GNUC_UNUSED = present.owned;

    if (listed)
      g_ptr_array_add (known, (gpointer) (*field)->key);
    if (!listed || member == NULL)
      continue;
    if (!read_value (member, &given, error))
      return blame_item (item, (*field)->key, error);
    if (is_unedited (item, *field, &present, &given))
      continue;
    if (!check_change (*field, &present, &given, error))
      return blame_item (item, (*field)->key, error);
    g_array_append_vals (changes, &(Change){ *item, *field, spell (&given) }, 1);
  }
  if (item->part == HBX_NO_PART) {
    g_ptr_array_add (known, (gpointer) "parts");
    parts = json_object_get_member (object, "parts");
  }
  if (parts != NULL && !check_list (parts, item->record->n_parts, error))
    return blame_item (item, "parts", error);
  for (HbxItem part = *item; parts != NULL && ++part.part < item->record->n_parts;)
    if (!walk_item (json_array_get_element (json_node_get_array (parts), part.part), &part, changes,
                    error))
      return FALSE;
  return check_keys (object, known, &key, error) || blame_item (item, key, error);
}

/* A value outside the items may be left out, but not changed. With no @text, it is the schema's
 * number. */
static gboolean
check_fixed (JsonNode *node, const char *path, const char *text, GError **error)
{
  HbxListedValue present = { text != NULL ? HBX_LISTED_TEXT : HBX_LISTED_NUMBER, HBX_JSON_SCHEMA,
                             text },
                 given;

  return node == NULL ||
         (read_value (node, &given, error) && check_type (&given, present.type, error) &&
          (values_equal (&present, &given) || refuse_change (&present, &given, error))) ||
         blame (path, "", error);
}

static gboolean
check_masters (JsonNode *node, const GPtrArray *masters, GError **error)
{
  if (node != NULL && !check_list (node, masters->len, error))
    return blame ("masters", "", error);
  for (guint i = 0; node != NULL && i < masters->len; i++) {
    g_autofree char *path = g_strdup_printf ("masters[%u]", i);

    if (!check_fixed (json_array_get_element (json_node_get_array (node), i), path,
                      masters->pdata[i], error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
walk_file (JsonObject *object, const HbxContents *contents, GArray *changes, GError **error)
{
  gboolean is_mesh = contents->mesh != NULL;
  const char *key = is_mesh ? "filters" : "records", *unknown;
  const char *const keys[] = { "schema", "path", "kind", "game", key, "masters" };
  JsonNode *list = json_object_get_member (object, key);
  g_autoptr (GArray) items = hbx_contents_list_items (contents);
  g_autoptr (GPtrArray) known = g_ptr_array_new ();

  if (!check_fixed (json_object_get_member (object, "schema"), "schema", NULL, error) ||
      !check_fixed (json_object_get_member (object, "kind"), "kind", is_mesh ? "mesh" : "plugin",
                    error) ||
      !check_fixed (json_object_get_member (object, "game"), "game",
                    hbx_game_get_id (contents->context.game), error) ||
      (!is_mesh && !check_masters (json_object_get_member (object, "masters"),
                                   contents->plugin->masters, error)))
    return FALSE;
  if (list != NULL &&
      !check_list (list, is_mesh ? items->len : contents->plugin->records->len, error))
    return blame (key, "", error);
  for (guint i = 0; list != NULL && i < items->len; i++) {
    const HbxItem *item = &g_array_index (items, HbxItem, i);

    if ((is_mesh || item->part == HBX_NO_PART) &&
        !walk_item (json_array_get_element (json_node_get_array (list), is_mesh ? i : item->index),
                    item, changes, error))
      return FALSE;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (keys) - is_mesh; i++)
    g_ptr_array_add (known, (gpointer) keys[i]);
  if (!check_keys (object, known, &unknown, error))
    return blame (unknown, "", error);
  return list != NULL || hbx_fail (error, HBX_ERROR_VALUE, _ ("this key is missing")) ||
         blame (key, "", error);
}

/* Applying */

/* Copies and pieces follow their body first, so that their own edits have the last word. A part
 * keeps an empty name while a later one is named, so names are removed last, and from the end. What
 * only spells out a number is checked after all that. */
static gint64
get_turn (const Change *change)
{
  if (change->field->spells != NULL)
    return G_MAXINT64;
  if (change->item.site != NULL)
    return change->item.site->slot;
  return change->text == NULL && g_str_equal (change->field->key, "name")
             ? G_MAXINT - change->item.part
             : 0;
}

static int
compare_turns (gconstpointer a, gconstpointer b)
{
  return (get_turn (a) > get_turn (b)) - (get_turn (a) < get_turn (b));
}

static gboolean
check_copy (const Change *change, GError **error)
{
  const HbxItem *copy = &change->item;
  HbxItem body = hbx_item_for_site (copy->mesh, copy->body->filter, copy->context.game);
  double given, wanted;

  hbx_item_get_number (&body, change->field, &wanted);
  return hbx_field_parse_number (change->field, change->text, copy->context.game, &given, error) &&
         (given == wanted || hbx_fail (error, HBX_ERROR_VALUE,
                                       _ ("this copy would differ from its body’s filter, "
                                          "filters[%u]; give both the same value"),
                                       (guint) (body.site - body.mesh->sites)));
}

/* Applies the changes from @next on that are of one item and one turn. */
static gboolean
apply_item (HbxDocument *document, const GArray *changes, guint *next, GError **error)
{
  const Change *first = &g_array_index (changes, Change, *next);
  g_autoptr (GArray) items = g_array_append_vals (hbx_items_new (), &first->item, 1);
  g_autoptr (HbxEdit) edit = hbx_edit_new ();
  HbxEditRun run = { items, HBX_BLAME_NOTHING };

  for (; *next < changes->len; ++*next) {
    const Change *change = &g_array_index (changes, Change, *next);
    const HbxItem *item = &change->item;
    /* Typing nothing into an absent field leaves it absent, but JSON tells "" from null. */
    gboolean adds_empty = change->field->kind == HBX_FIELD_TEXT && !change->field->derived &&
                          g_strcmp0 (change->text, "") == 0 &&
                          !hbx_field_is_present (change->field, item->record, item->part);

    if (item->site != first->item.site || item->index != first->item.index ||
        item->part != first->item.part || compare_turns (change, first) != 0)
      break;
    if (item->site != NULL && item->site->slot == HBX_SLOT_COPY && !check_copy (change, error))
      return blame_item (item, change->field->key, error);
    hbx_edit_add (edit, change->field->key, adds_empty ? HBX_OP_EMPTY : HBX_OP_SET, change->text);
  }
  return hbx_edit_apply (edit, document, &run, error) ||
         blame_item (&first->item, (run.field != NULL ? run.field : first->field)->key, error);
}

/* A name may stay as it was while its number is edited. An edited one must have come true. */
static gboolean
check_name (const HbxContents *now, const Change *change, GError **error)
{
  HbxItem item = change->item;
  g_autofree char *name = NULL;

  if (item.record != NULL)
    item.record = now->plugin->records->pdata[item.index];
  else
    item.filter = hbx_mesh_get_filter (item.mesh, item.site);
  name = hbx_item_dup_text (&item, change->field);
  return g_strcmp0 (name, change->text) == 0 ||
         hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("this only spells out %s, which means “%s”, not “%s”; edit that, or leave "
                      "this key out"),
                   change->field->spells, name != NULL ? name : "null",
                   change->text != NULL ? change->text : "null") ||
         blame_item (&item, change->field->key, error);
}

gboolean
hbx_json_import (const HbxJsonListing *listing, HbxDocument *document, GError **error)
{
  g_autoptr (GArray) changes = hbx_array_new (sizeof (Change), clear_change);
  g_auto (HbxContents) before = { 0 };
  g_auto (HbxContents) after = { 0 };
  gboolean done = TRUE;
  guint next = 0;

  hbx_document_get_contents (document, &before);
  if (!walk_file ((JsonObject *) listing, &before, changes, error))
    return FALSE;
  g_array_sort (changes, compare_turns);
  hbx_document_begin_step (document);
  while (done && next < changes->len && g_array_index (changes, Change, next).field->spells == NULL)
    done = apply_item (document, changes, &next, error);
  hbx_document_get_contents (document, &after);
  for (; done && next < changes->len; next++)
    done = check_name (&after, &g_array_index (changes, Change, next), error);
  return hbx_document_finish_step (document, done);
}
