#include "hbx-plugin-request.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "hbx-error.h"
#include "hbx-part-batch.h"

/* Keys that are not fields. Each of the first two stands for a field's value by its name. */
static const char *const other_keys[] = { "part_type_name", "actor_value_name", "name_id", "part" };

typedef enum {
  TEST_NUMBER,
  TEST_PATTERN,
  TEST_STRING_ID,
  TEST_INDEX,
} Test;

/* A term as it reads for one game. */
typedef struct {
  const HbxField *field; /* NULL for the part's index */
  const HbxTerm *term;
  Test test;
  double number;
} Clause;

void
hbx_plugin_request_add_keys (GPtrArray *keys)
{
  gsize count;
  const HbxField *fields = hbx_record_fields (&count);

  for (gsize i = 0; i < count; i++)
    g_ptr_array_add (keys, (gpointer) fields[i].key);
  fields = hbx_part_fields (&count);
  for (gsize i = 0; i < count; i++)
    g_ptr_array_add (keys, (gpointer) fields[i].key);
  for (gsize i = 0; i < G_N_ELEMENTS (other_keys); i++)
    g_ptr_array_add (keys, (gpointer) other_keys[i]);
}

static gboolean
resolve_key (Clause *clause, GError **error)
{
  const char *key = clause->term->key;
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  g_autofree char *stem = NULL;

  clause->field = hbx_field_find (key);
  if (clause->field != NULL)
    return TRUE;
  hbx_plugin_request_add_keys (keys);
  if (!g_ptr_array_find_with_equal_func (keys, key, g_str_equal, NULL))
    return hbx_parse_fail_unknown (error, key, (const char *const *) keys->pdata, keys->len);

  if (g_str_equal (key, "part")) {
    clause->test = TEST_INDEX;
    return TRUE;
  }
  if (g_str_equal (key, "name_id"))
    clause->test = TEST_STRING_ID;
  stem = g_strndup (key, strrchr (key, '_') - key);
  clause->field = hbx_field_find (stem);
  return TRUE;
}

static gboolean
parse_condition (Clause *clause, HbxTextContext context, GError **error)
{
  const char *value = clause->term->value;
  gint64 integer = 0;

  if (clause->test != TEST_NUMBER) {
    if (!hbx_parse_integer (value, 0, G_MAXUINT32, &integer, error))
      return FALSE;
    clause->number = (double) integer;
    return TRUE;
  }
  if (clause->field->kind == HBX_FIELD_TEXT || strchr (value, '*') != NULL) {
    clause->test = TEST_PATTERN;
    return TRUE;
  }
  /* A folder may mix games. Another game's name is no slip, but nothing here has it. */
  for (HbxGame other = 0; other < HBX_N_GAMES; other++) {
    if (hbx_field_parse_number (clause->field, value, other, &clause->number, NULL)) {
      if (!hbx_field_parse_number (clause->field, value, context.game, &clause->number, NULL))
        clause->number = NAN;
      return TRUE;
    }
  }
  return hbx_field_parse_number (clause->field, value, context.game, &clause->number, error);
}

/* Tries the value on a blank record, so that a bad one is refused even if nothing is selected. */
static gboolean
parse_setting (Clause *clause, HbxTextContext context, GError **error)
{
  g_autoptr (HbxBptd) blank = hbx_bptd_new (context.game, FALSE, 0);

  if (clause->test != TEST_NUMBER)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("this selects parts, and cannot be set"));
  if (clause->term->multiply)
    return hbx_part_batch_parse_factor (clause->field, clause->term->value, &clause->number, error);
  hbx_bptd_insert_part (blank, 0);
  return hbx_field_check_editable (clause->field, blank, 0, error) &&
         hbx_field_parse (clause->field, blank, 0, clause->term->value, context, error);
}

static GArray *
parse_terms (const GArray *terms, gboolean (*parse) (Clause *, HbxTextContext, GError **),
             HbxTextContext context, GError **error)
{
  g_autoptr (GArray) clauses = g_array_new (FALSE, FALSE, sizeof (Clause));

  for (guint i = 0; i < terms->len; i++) {
    Clause clause = { .term = &g_array_index (terms, HbxTerm, i) };

    if (!resolve_key (&clause, error))
      return NULL;
    if (!parse (&clause, context, error)) {
      g_prefix_error (error, "%s: ", clause.term->key);
      return NULL;
    }
    g_array_append_val (clauses, clause);
  }
  return g_steal_pointer (&clauses);
}

static gboolean
needs_part (const GArray *clauses)
{
  for (guint i = 0; i < clauses->len; i++) {
    const HbxField *field = g_array_index (clauses, Clause, i).field;

    if (field == NULL || !field->of_record)
      return TRUE;
  }
  return FALSE;
}

/* An absent field fits only the empty pattern. A listed value also goes by its name alone. */
static gboolean
fits_pattern (const HbxField *field, HbxPluginItem *item, const char *pattern)
{
  g_autofree char *text = hbx_plugin_item_format (item, field);
  const char *name;

  if (text == NULL)
    return *pattern == '\0';
  name = field->get_name != NULL ? strchr (text, ' ') : NULL;
  return hbx_text_matches (pattern, text) || (name != NULL && hbx_text_matches (pattern, name + 1));
}

static gboolean
holds (const Clause *clause, HbxPluginItem *item)
{
  const HbxBptd *bptd = hbx_plugin_item_get_bptd (item);
  const HbxField *field = clause->field;
  int part = hbx_plugin_item_get_part (item);
  double number;
  guint32 id;

  if (clause->test == TEST_INDEX)
    return part == clause->number;
  if (clause->test == TEST_STRING_ID)
    return hbx_field_get_string_id (field, bptd, part, &id) && id == clause->number;
  if (clause->test == TEST_PATTERN)
    return fits_pattern (field, item, clause->term->value);

  if (!field->optional && !hbx_field_is_present (field, bptd, part))
    return FALSE;
  number = hbx_field_get_number (field, bptd, part);
  return field->kind == HBX_FIELD_FLOAT ? (float) number == (float) clause->number
                                        : number == clause->number;
}

static void
select_item (GPtrArray *selected, const GArray *conditions, HbxPluginItem *item)
{
  for (guint i = 0; i < conditions->len; i++)
    if (!holds (&g_array_index (conditions, Clause, i), item))
      return;
  g_ptr_array_add (selected, item);
}

/* The items belong to the document. */
static GPtrArray *
select_items (HbxPluginDocument *self, const GArray *conditions, gboolean parts_only)
{
  GListModel *records = hbx_plugin_document_get_records (self);
  GPtrArray *selected = g_ptr_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (records); i++) {
    g_autoptr (HbxPluginRecord) record = g_list_model_get_item (records, i);
    GListModel *parts = hbx_plugin_record_get_parts (record);

    if (!hbx_plugin_record_check_editable (record, NULL))
      continue;
    if (g_list_model_get_n_items (parts) == 0 && !parts_only)
      select_item (selected, conditions, HBX_PLUGIN_ITEM (record));
    for (guint j = 0; j < g_list_model_get_n_items (parts); j++) {
      g_autoptr (HbxPluginItem) part = g_list_model_get_item (parts, j);

      select_item (selected, conditions, part);
    }
  }
  return selected;
}

GPtrArray *
hbx_plugin_document_select_records (HbxPluginDocument *self, const HbxRequest *request,
                                    GError **error)
{
  g_autoptr (GArray) conditions = parse_terms (request->where, parse_condition,
                                               hbx_plugin_document_get_text_context (self), error);
  g_autoptr (GPtrArray) items = NULL;
  GPtrArray *records;

  if (conditions == NULL)
    return NULL;
  items = select_items (self, conditions, needs_part (conditions));
  records = g_ptr_array_new ();
  for (guint i = 0; i < items->len; i++) {
    HbxPluginItem *record = hbx_plugin_item_get_record (items->pdata[i]);

    if (records->len == 0 || records->pdata[records->len - 1] != record)
      g_ptr_array_add (records, record);
  }
  return records;
}

static gboolean
set_field (HbxPluginItem *item, const Clause *setting, GError **error)
{
  double product = 0;

  if (!setting->term->multiply)
    return hbx_plugin_item_set_text (item, setting->field, setting->term->value, error);
  return hbx_part_batch_get_product (setting->field, item, setting->number, &product, error) &&
         hbx_plugin_item_set_number (item, setting->field, product, error);
}

static gboolean
set_fields (HbxPluginItem *item, const GArray *settings, GError **error)
{
  for (guint i = 0; i < settings->len; i++) {
    const Clause *setting = &g_array_index (settings, Clause, i);
    guint32 form_id = hbx_plugin_item_get_bptd (item)->header.form_id;

    if (set_field (item, setting, error))
      continue;
    if (setting->field->of_record)
      g_prefix_error (error, _ ("record %08X, %s: "), form_id, setting->term->key);
    else
      g_prefix_error (error, _ ("record %08X, part %d, %s: "), form_id,
                      hbx_plugin_item_get_part (item), setting->term->key);
    return FALSE;
  }
  return TRUE;
}

gboolean
hbx_plugin_document_apply_request (HbxPluginDocument *self, const HbxRequest *request,
                                   guint *matched, GError **error)
{
  HbxTextContext context = hbx_plugin_document_get_text_context (self);
  g_autoptr (GArray) conditions = parse_terms (request->where, parse_condition, context, error);
  g_autoptr (GArray) settings =
      conditions != NULL ? parse_terms (request->set, parse_setting, context, error) : NULL;
  g_autoptr (GPtrArray) selected = NULL;
  gboolean done = TRUE;

  *matched = 0;
  if (settings == NULL)
    return FALSE;
  selected = select_items (self, conditions, needs_part (conditions) || needs_part (settings));
  *matched = selected->len;

  hbx_document_begin_step (HBX_DOCUMENT (self));
  for (guint i = 0; i < selected->len && done; i++)
    done = set_fields (g_ptr_array_index (selected, i), settings, error);
  return hbx_document_finish_step (HBX_DOCUMENT (self), done);
}
