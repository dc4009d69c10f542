/* Carries out an edit's operations in a plugin. Each record is copied and exchanged once, however
 * many of its parts are edited. */
#include "hbx-plugin-private.h"

#include "hbx-bptd-field.h"
#include "hbx-error.h"
#include "hbx-group.h"
#include "hbx-object.h"
#include "hbx-part-fields.h"

typedef struct {
  GListModel *records;
  const GArray *items, *operations;
  HbxEditRun *run;
  GHashTable *holders; /* by editor ID in lower case, a GPtrArray of records; made when needed */
  guint64 text_size;   /* of all that has been set */
} Editing;

/* In lower case, as the games compare them. NULL if there is none. */
static char *
dup_editor_id (const HbxBptd *bptd, HbxPluginRecord *record)
{
  g_autofree char *name = hbx_field_dup_text (hbx_bptd_find_field ("editor_id"), bptd, HBX_NO_PART,
                                              hbx_plugin_record_get_text_context (record));

  return name != NULL && *name != '\0' ? g_ascii_strdown (name, -1) : NULL;
}

static GPtrArray *
get_holders (Editing *self, const char *name)
{
  if (!g_hash_table_contains (self->holders, name))
    g_hash_table_insert (self->holders, g_strdup (name), g_ptr_array_new ());
  return g_hash_table_lookup (self->holders, name);
}

static void
list_holders (Editing *self)
{
  self->holders =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < g_list_model_get_n_items (self->records); i++) {
    HbxPluginRecord *record = hbx_list_peek (self->records, i);
    g_autofree char *name = dup_editor_id (hbx_plugin_record_get_bptd (record), record);

    if (name != NULL)
      g_ptr_array_add (get_holders (self, name), record);
  }
}

/* @old is the editor ID that @edited had until now. A clash that the file came with stands in the
 * way of no edit. */
static gboolean
claim_editor_id (Editing *self, HbxPluginRecord *record, const char *old, const HbxBptd *edited,
                 const char *typed, GError **error)
{
  g_autofree char *name = dup_editor_id (edited, record);
  GPtrArray *holders;

  if (g_strcmp0 (old, name) == 0)
    return TRUE;
  if (self->holders == NULL)
    list_holders (self);
  if (old != NULL)
    g_ptr_array_remove (get_holders (self, old), record);
  if (name == NULL)
    return TRUE;
  holders = get_holders (self, name);
  g_ptr_array_add (holders, record);
  return holders->len == 1 ||
         hbx_fail (error, HBX_ERROR_VALUE, _ ("record %08X already has the editor ID “%s”"),
                   hbx_plugin_record_get_bptd (holders->pdata[0])->header.form_id, typed);
}

static gboolean
set_field (Editing *self, HbxPluginRecord *record, HbxBptd *edited, int part,
           const HbxOperation *operation, GError **error)
{
  const HbxField *field = operation->field;
  gboolean renames = field->owner == HBX_OWNER_RECORD && g_str_equal (field->key, "editor_id");
  g_autofree char *old = renames ? dup_editor_id (edited, record) : NULL;

  if (field->kind == HBX_FIELD_TEXT && operation->text != NULL)
    self->text_size += strlen (operation->text);
  if (self->text_size > HBX_GROUPS_MAX_SIZE)
    return hbx_fail (error, HBX_ERROR_LIMIT,
                     _ ("the Body Part Data would be larger than the limit of %u MiB"),
                     HBX_GROUPS_MAX_SIZE >> 20);
  return hbx_field_parse (field, edited, part, operation->text,
                          hbx_plugin_record_get_text_context (record), error) &&
         (!renames || claim_editor_id (self, record, old, edited, operation->text, error));
}

static gboolean
apply_operation (Editing *self, HbxPluginRecord *record, HbxBptd *edited, int part,
                 const HbxOperation *operation, GError **error)
{
  const HbxField *field = operation->field;
  double value;

  if (operation->op == HBX_OP_SET)
    return set_field (self, record, edited, part, operation, error);
  if (!hbx_field_check_editable (field, edited, part, error))
    return FALSE;
  if (operation->op == HBX_OP_EMPTY)
    return hbx_field_set_text (field, edited, part, "", hbx_plugin_record_get_text_context (record),
                               error);
  value = hbx_field_get_number (field, edited, part);
  return hbx_operation_compute (operation, &value, error) &&
         hbx_field_set_number (field, edited, part, value, error);
}

/* @changed says whether a field of the item now differs from the record's. */
static gboolean
edit_item (Editing *self, HbxPluginRecord *record, HbxBptd *edited, guint index, gboolean *changed,
           GError **error)
{
  const HbxItem *item = &g_array_index (self->items, HbxItem, index);
  const GArray *operations =
      self->run->each != NULL ? self->run->each->pdata[index] : self->operations;

  *changed = FALSE;
  for (guint i = 0; i < operations->len; i++) {
    const HbxOperation *operation = &g_array_index (operations, HbxOperation, i);

    self->run->field = operation->field;
    if (operation->op != HBX_OP_FIX &&
        !apply_operation (self, record, edited, item->part, operation, error)) {
      self->run->refused = item;
      return FALSE;
    }
  }
  for (guint i = 0; !*changed && i < operations->len; i++) {
    const HbxField *field = g_array_index (operations, HbxOperation, i).field;

    *changed = field != NULL && !hbx_field_equal (field, hbx_plugin_record_get_bptd (record),
                                                  item->part, edited, item->part);
  }
  return TRUE;
}

/* @next leads from each item to the next of the same record, or is 0 at the last. */
static gboolean
edit_record (Editing *self, guint first, const guint *next, GError **error)
{
  const HbxItem *items = (const HbxItem *) self->items->data;
  HbxPluginRecord *record = hbx_list_peek (self->records, items[first].index);
  g_autoptr (HbxBptd) edited = hbx_bptd_copy (hbx_plugin_record_get_bptd (record));
  guint index = first, n_changed = 0;
  int part = items[first].part;
  gpointer alone;

  do {
    gboolean changed;

    if (!edit_item (self, record, edited, index, &changed, error))
      return FALSE;
    n_changed += changed;
    part = changed ? items[index].part : part;
  } while ((index = next[index]) != 0);
  self->run->n_changed += n_changed;
  alone = part != HBX_NO_PART ? hbx_list_peek (hbx_plugin_record_get_parts (record), part) : record;
  if (!self->run->trial)
    hbx_plugin_record_apply (record, g_steal_pointer (&edited), n_changed > 1 ? NULL : alone);
  return TRUE;
}

gboolean
hbx_plugin_edit (HbxDocument *document, const GArray *items, const GArray *operations,
                 HbxEditRun *run, GError **error)
{
  Editing self = { hbx_plugin_document_get_records (HBX_PLUGIN_DOCUMENT (document)), items,
                   operations, run };
  g_autoptr (GHashTable) firsts = g_hash_table_new (NULL, NULL);
  g_autofree guint *next = g_new (guint, items->len);
  gboolean done = TRUE;

  for (guint i = items->len; i-- > 0;) {
    gpointer record = GUINT_TO_POINTER (g_array_index (items, HbxItem, i).index);

    next[i] = GPOINTER_TO_UINT (g_hash_table_lookup (firsts, record));
    g_hash_table_insert (firsts, record, GUINT_TO_POINTER (i));
  }
  for (guint i = 0; done && i < items->len; i++) {
    gpointer record = GUINT_TO_POINTER (g_array_index (items, HbxItem, i).index);

    if (GPOINTER_TO_UINT (g_hash_table_lookup (firsts, record)) == i)
      done = edit_record (&self, i, next, error);
  }
  g_clear_pointer (&self.holders, g_hash_table_unref);
  return done;
}
