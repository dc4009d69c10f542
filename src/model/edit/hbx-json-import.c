/* The JSON is walked against the document's items first, so that a value counts as edited only if
 * it differs from the file as it was. Each item's changes then become one HbxEdit. */
#include "hbx-json-import.h"

#include "hbx-bptd-field.h"
#include "hbx-edit.h"
#include "hbx-error.h"
#include "hbx-json-writer.h"
#include "hbx-listing.h"
#include "hbx-ownership.h"

/* No item has more fields. */
#define MAX_KEYS 128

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
  g_autofree char *path = NULL;

  if (item->site != NULL)
    path = g_strdup_printf ("filters[%u]", (guint) (item->site - item->mesh->sites));
  else if (item->shape != NULL)
    path = g_strdup_printf ("shapes[%u]",
                            (guint) (item->shape - hbx_mesh_get_shapes (item->mesh)->sites));
  else if (item->record != NULL && item->part == HBX_NO_PART)
    path = g_strdup_printf ("records[%u]", item->index);
  else if (item->record != NULL)
    path = g_strdup_printf ("records[%u].parts[%d]", item->index, item->part);
  return blame (path != NULL ? path : "", key, error);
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
read_value (const HbxJsonValue *node, HbxListedValue *value, GError **error)
{
  *value = (HbxListedValue){ HBX_LISTED_NULL };
  if (node->type == HBX_JSON_OBJECT || node->type == HBX_JSON_ARRAY)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("a single value is needed here"));
  if (node->type == HBX_JSON_TEXT)
    *value = (HbxListedValue){ HBX_LISTED_TEXT, .text = node->text };
  else if (node->type != HBX_JSON_NULL)
    *value =
        (HbxListedValue){ node->type == HBX_JSON_BOOLEAN ? HBX_LISTED_BOOLEAN : HBX_LISTED_NUMBER,
                          node->number };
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
    return (field->unit != HBX_UNIT_RADIANS && (float) given->number == (float) present->number) ||
           given->number == present->number ||
           (float) given->number ==
               (float) g_ascii_strtod (hbx_field_format_float (field, present->number, shown),
                                       NULL);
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

static gboolean
check_list (const HbxJsonValue *node, guint count, GError **error)
{
  if (node->type != HBX_JSON_ARRAY)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("a list is needed here"));
  return hbx_json_count (node) == count ||
         hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("the file has %u and the JSON %u; an import cannot add or remove any"), count,
                   hbx_json_count (node));
}

static gboolean
walk_value (const HbxJsonValue *member, const HbxItem *item, const HbxField *field,
            const HbxListedValue *present, GArray *changes, GError **error)
{
  HbxListedValue given;

  if (!read_value (member, &given, error))
    return blame_item (item, field->key, error);
  if (is_unedited (item, field, present, &given))
    return TRUE;
  if (!check_change (field, present, &given, error))
    return blame_item (item, field->key, error);
  g_array_append_vals (changes, &(Change){ *item, field, spell (&given) }, 1);
  return TRUE;
}

static gboolean
walk_vector (const HbxJsonValue *member, const HbxItem *item, const HbxField *field,
             GArray *changes, GError **error)
{
  guint axis = 0;

  if (member->type == HBX_JSON_NULL)
    return TRUE;
  if (!check_list (member, HBX_N_AXES, error))
    return blame_item (item, field->key, error);
  HBX_JSON_FOREACH (each, member) {
    HbxListedValue present = hbx_listing_get_axis (item, field, axis++);

    if (!walk_value (each, item, hbx_body_field_get_next (field, axis), &present, changes, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
walk_item (const HbxJsonValue *object, const HbxItem *item, GArray *changes, GError **error)
{
  const HbxField *fields[MAX_KEYS] = { NULL };
  const char *keys[MAX_KEYS];
  HbxListedValue present[MAX_KEYS];
  const HbxJsonValue *members[MAX_KEYS] = { NULL }, *stranger, *parts;
  HbxItem part = *item;
  guint count = 0, n_keys;
  gboolean walked;

  if (object->type != HBX_JSON_OBJECT)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("an object is needed here")) ||
           blame_item (item, "", error);
  for (const HbxField *const *field = hbx_item_get_fields (item); *field != NULL; field++) {
    g_assert (count < MAX_KEYS - 1);
    fields[count] = *field;
    keys[count] = (*field)->key;
    if (hbx_listing_get_value (item, *field, &present[count]))
      count++;
  }
  keys[count] = "parts";
  n_keys = count + (item->part == HBX_NO_PART);
  walked = hbx_json_sort_members (object, keys, n_keys, members, &stranger, error);
  for (guint i = 0; i < count; i++) {
    if (walked && members[i] != NULL)
      walked = fields[i]->is_vector
                   ? walk_vector (members[i], item, fields[i], changes, error)
                   : walk_value (members[i], item, fields[i], &present[i], changes, error);
    g_free (present[i].owned);
  }
  parts = members[count];
  if (!walked)
    return FALSE;
  if (parts != NULL && !check_list (parts, item->record->n_parts, error))
    return blame_item (item, "parts", error);
  if (parts != NULL) {
    HBX_JSON_FOREACH (each, parts) {
      part.part++;
      if (!walk_item (each, &part, changes, error))
        return FALSE;
    }
  }
  return stranger == NULL || hbx_parse_fail_unknown (error, stranger->key, keys, n_keys) ||
         blame_item (item, stranger->key, error);
}

/* A value outside the items may be left out, but not changed. With no @text, it is the schema's
 * number. */
static gboolean
check_fixed (const HbxJsonValue *node, const char *path, const char *text, GError **error)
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
check_masters (const HbxJsonValue *node, const GPtrArray *masters, GError **error)
{
  guint i = 0;

  if (!check_list (node, masters->len, error))
    return blame ("masters", "", error);
  HBX_JSON_FOREACH (each, node) {
    g_autofree char *path = g_strdup_printf ("masters[%u]", i);

    if (!check_fixed (each, path, masters->pdata[i++], error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
walk_list (const HbxJsonValue *list, const HbxContents *contents, GArray *changes, GError **error)
{
  const HbxMesh *mesh = contents->mesh;
  guint i = 0;

  if (!check_list (list, mesh != NULL ? mesh->n_sites : contents->plugin->records->len, error))
    return blame (list->key, "", error);
  HBX_JSON_FOREACH (each, list) {
    HbxItem item = mesh != NULL
                       ? hbx_item_for_site (mesh, &mesh->sites[i], contents->context.game)
                       : (HbxItem){ contents->context,
                                    .record = contents->plugin->records->pdata[i], i, HBX_NO_PART };

    if (!walk_item (each, &item, changes, error))
      return FALSE;
    i++;
  }
  return TRUE;
}

static gboolean
walk_shapes (const HbxJsonValue *list, const HbxContents *contents, GArray *changes, GError **error)
{
  const HbxShapeList *shapes = hbx_mesh_get_shapes (contents->mesh);
  guint i = 0;

  if (!check_list (list, shapes->count, error))
    return blame (list->key, "", error);
  HBX_JSON_FOREACH (each, list) {
    HbxItem item = hbx_item_for_shape (contents->mesh, &shapes->sites[i++], contents->context.game);

    if (!walk_item (each, &item, changes, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
walk_bsx (const HbxJsonValue *member, const HbxContents *contents, GArray *changes, GError **error)
{
  HbxItem item = hbx_item_for_mesh (contents->mesh, contents->context.game);
  const HbxField *field = hbx_body_find_field (member->key);
  HbxListedValue present;

  hbx_listing_get_value (&item, field, &present);
  return walk_value (member, &item, field, &present, changes, error);
}

static gboolean
walk_file (const HbxJsonValue *object, const HbxContents *contents, GArray *changes, GError **error)
{
  enum {
    SCHEMA,
    PATH,
    KIND,
    GAME,
    DATA_PATH, /* These four say where a setup found the file. */
    PROVIDER,
    HIDES,
    PROBABLE,
    LIST,
    MASTERS,
    SHAPES = MASTERS,
    BSX,
    N_KEYS
  };
  gboolean is_mesh = contents->mesh != NULL;
  const char *const keys[] = { "schema",
                               "path",
                               "kind",
                               "game",
                               "data_path",
                               "provider",
                               "hides",
                               "probable",
                               is_mesh ? "filters" : "records",
                               is_mesh ? "shapes" : "masters",
                               "bsx" };
  const HbxJsonValue *members[N_KEYS] = { NULL }, *stranger;

  if (!hbx_json_sort_members (object, keys, N_KEYS - !is_mesh, members, &stranger, error) ||
      !check_fixed (members[SCHEMA], "schema", NULL, error) ||
      !check_fixed (members[KIND], "kind", is_mesh ? "mesh" : "plugin", error) ||
      !check_fixed (members[GAME], "game", hbx_game_get_id (contents->context.game), error) ||
      (!is_mesh && members[MASTERS] != NULL &&
       !check_masters (members[MASTERS], contents->plugin->masters, error)) ||
      (members[LIST] != NULL && !walk_list (members[LIST], contents, changes, error)) ||
      (is_mesh && members[SHAPES] != NULL &&
       !walk_shapes (members[SHAPES], contents, changes, error)) ||
      (members[BSX] != NULL && !walk_bsx (members[BSX], contents, changes, error)))
    return FALSE;
  if (stranger != NULL)
    return hbx_parse_fail_unknown (error, stranger->key, keys, N_KEYS - !is_mesh) ||
           blame (stranger->key, "", error);
  return members[LIST] != NULL || (is_mesh && members[SHAPES] != NULL) || members[BSX] != NULL ||
         hbx_fail (error, HBX_ERROR_VALUE, _ ("this key is missing")) ||
         blame (keys[LIST], "", error);
}

/* Applying */

/* Copies and pieces follow their body first, so that their own edits have the last word. A part
 * keeps an empty name while a later one is named, so names are removed last. What
 * only spells out a number is checked after all that. */
static gint64
get_turn (const Change *change)
{
  if (change->field->spells != NULL)
    return G_MAXINT64;
  if (change->item.site != NULL)
    return change->item.site->slot;
  if (change->item.mesh != NULL)
    return HBX_N_SLOTS + (change->item.shape != NULL);
  return change->text == NULL && g_str_equal (change->field->key, "name");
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

/* Adds to @edit the changes from @next on that are of one item and one turn. */
static gboolean
gather_item (HbxEdit *edit, const GArray *changes, guint *next, GError **error)
{
  const Change *first = &g_array_index (changes, Change, *next);

  for (; *next < changes->len; ++*next) {
    const Change *change = &g_array_index (changes, Change, *next);
    const HbxItem *item = &change->item;
    /* Typing nothing into an absent field leaves it absent, but JSON tells "" from null. */
    gboolean adds_empty = change->field->kind == HBX_FIELD_TEXT && !change->field->derived &&
                          g_strcmp0 (change->text, "") == 0 &&
                          !hbx_field_is_present (change->field, item->record, item->part);

    if (item->site != first->item.site || item->shape != first->item.shape ||
        item->index != first->item.index || item->part != first->item.part ||
        compare_turns (change, first) != 0)
      break;
    if (item->site != NULL && item->site->slot == HBX_SLOT_COPY && !check_copy (change, error))
      return blame_item (item, change->field->key, error);
    hbx_edit_add (edit, change->field->key, adds_empty ? HBX_OP_EMPTY : HBX_OP_SET, change->text);
  }
  return TRUE;
}

/* Applies the changes from @next on that are of one turn. Filters are taken one at a time, since
 * one follows another. */
static gboolean
apply_turn (HbxDocument *document, const GArray *changes, guint *next, GError **error)
{
  const Change *first = &g_array_index (changes, Change, *next);
  g_autoptr (GPtrArray) edits = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_edit_unref);
  g_autoptr (GArray) items = hbx_items_new ();
  gboolean together = first->item.record != NULL || first->item.shape != NULL;
  HbxEditRun run = { items, HBX_BLAME_NOTHING };

  do {
    g_array_append_val (items, g_array_index (changes, Change, *next).item);
    g_ptr_array_add (edits, hbx_edit_new ());
    if (!gather_item (edits->pdata[edits->len - 1], changes, next, error))
      return FALSE;
  } while (together && *next < changes->len &&
           compare_turns (first, &g_array_index (changes, Change, *next)) == 0);
  return (together ? hbx_edit_apply_each (edits, document, &run, error)
                   : hbx_edit_apply (edits->pdata[0], document, &run, error)) ||
         blame_item (run.refused != NULL ? run.refused : &first->item,
                     (run.field != NULL ? run.field : first->field)->key, error);
}

/* A name may stay as it was while its number is edited. An edited one must have come true. */
static gboolean
check_name (const HbxContents *now, const Change *change, GError **error)
{
  HbxItem item = change->item;
  g_autofree char *name = NULL;

  if (item.record != NULL)
    item.record = now->plugin->records->pdata[item.index];
  else if (item.site != NULL)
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
  if (!walk_file (listing->object, &before, changes, error))
    return FALSE;
  g_array_sort (changes, compare_turns);
  hbx_document_begin_step (document);
  while (done && next < changes->len && g_array_index (changes, Change, next).field->spells == NULL)
    done = apply_turn (document, changes, &next, error);
  hbx_document_get_contents (document, &after);
  for (; done && next < changes->len; next++)
    done = check_name (&after, &g_array_index (changes, Change, next), error);
  return hbx_document_finish_step (document, done);
}
