#include "hbx-sheet.h"

#include "hbx-data-path.h"
#include "hbx-error.h"
#include "hbx-part-fields.h"
#include "hbx-sheet-cell.h"

/* What a balance is made of comes first, and the rest follows in the order of JSON. */
static const char *const first_keys[] = {
  "form_id",     "editor_id",         "part_type",        "part_type_name",
  "name",        "damage_multiplier", "health_percent",   "to_hit_chance",
  "actor_value", "actor_value_name",  "actor_value_form", "actor_value_form_name",
  NULL,
};

static gboolean
is_column (const HbxField *field)
{
  return !field->derived || field->spells != NULL;
}

static void
add_column (GPtrArray *columns, const HbxField *field, guint games)
{
  gboolean listed = FALSE;

  for (HbxGame game = 0; game < HBX_N_GAMES && !listed; game++)
    listed = (games >> game & 1) != 0 && hbx_schema_lists (hbx_schema_get (game), field);
  if (listed)
    g_ptr_array_add (columns, (gpointer) field);
}

static GPtrArray *
list_columns (guint games)
{
  GPtrArray *columns = g_ptr_array_new ();

  for (const char *const *key = first_keys; *key != NULL; key++)
    add_column (columns, hbx_bptd_find_field (*key), games);
  for (HbxFieldOwner owner = HBX_OWNER_PART; owner <= HBX_OWNER_RECORD; owner++)
    for (const HbxField *const *field = hbx_bptd_fields (); *field != NULL; field++)
      if ((*field)->owner == owner && is_column (*field) &&
          !g_strv_contains (first_keys, (*field)->key))
        add_column (columns, *field, games);
  return columns;
}

static char *
describe_owner (const HbxPluginFile *plugin, guint index)
{
  return g_strdup_printf (
      "%s=%02X", index < plugin->masters->len ? (char *) plugin->masters->pdata[index] : "own",
      index);
}

static char *
list_owners (const HbxPluginFile *plugin, const HbxItem *item)
{
  gboolean listed[G_MAXUINT8 + 1] = { TRUE };
  GString *text = g_string_new (NULL);

  for (const HbxField *const *field = hbx_bptd_fields (); *field != NULL; field++) {
    g_autofree char *owner = NULL;
    double form_id;

    if ((*field)->target == NULL || !hbx_item_get_number (item, *field, &form_id) ||
        listed[hbx_form_id_get_index ((guint32) form_id)])
      continue;
    listed[hbx_form_id_get_index ((guint32) form_id)] = TRUE;
    owner = describe_owner (plugin, hbx_form_id_get_index ((guint32) form_id));
    g_string_append_printf (text, "%s%s", text->len > 0 ? " / " : "", owner);
  }
  return g_string_free (text, FALSE);
}

gboolean
hbx_sheet_masters_fit (const char *cell, const HbxPluginFile *plugin)
{
  g_auto (GStrv) entries = g_strsplit (cell, "/", -1);

  for (GStrv entry = entries; *entry != NULL; entry++) {
    const char *index = strrchr (g_strstrip (*entry), '=');
    g_autofree char *owner = describe_owner (
        plugin, index != NULL ? (guint8) g_ascii_strtoull (index + 1, NULL, 16) : 0);

    if (!hbx_data_name_equal (*entry, owner))
      return FALSE;
  }
  return TRUE;
}

GString *
hbx_sheet_new (guint games, gboolean with_path)
{
  g_autoptr (GPtrArray) columns = list_columns (games);
  GString *out = hbx_csv_new ();

  for (guint i = 0; i < columns->len; i++)
    hbx_csv_add_field (out, ((const HbxField *) columns->pdata[i])->key, FALSE);
  hbx_csv_add_field (out, HBX_SHEET_MASTERS, FALSE);
  if (with_path)
    hbx_csv_add_field (out, HBX_SHEET_PATH, FALSE);
  hbx_csv_end_record (out);
  return out;
}

void
hbx_sheet_append (GString *out, guint games, const HbxPluginFile *plugin, const GArray *items,
                  const char *path)
{
  g_autoptr (GPtrArray) columns = list_columns (games);

  for (guint i = 0; i < items->len; i++) {
    const HbxItem *item = &g_array_index (items, HbxItem, i);
    g_autofree char *owners = NULL;

    if (item->part == HBX_NO_PART)
      continue;
    for (guint j = 0; j < columns->len; j++) {
      const HbxField *field = columns->pdata[j];
      g_autofree char *cell = hbx_sheet_cell_format (item, field);

      /* An infinity may have a sign, and is no number to a spreadsheet. */
      hbx_csv_add_field (out, cell, field->kind == HBX_FIELD_TEXT || g_str_equal (cell, "-inf"));
    }
    owners = list_owners (plugin, item);
    hbx_csv_add_field (out, owners, TRUE);
    if (path != NULL)
      hbx_csv_add_field (out, path, TRUE);
    hbx_csv_end_record (out);
  }
}

const HbxField *
hbx_sheet_find_field (const char *heading)
{
  for (const HbxField *const *field = hbx_bptd_fields (); *field != NULL; field++)
    if (is_column (*field) &&
        (hbx_text_same_name (heading, (*field)->key) ||
         ((*field)->label != NULL && hbx_text_same_name (heading, (*field)->label))))
      return *field;
  return NULL;
}

/* A title may be one word that is a key, but not two. */
static gboolean
is_headings_cb (const GPtrArray *cells)
{
  guint count = 0;

  for (guint i = 0; i < cells->len && count < 2; i++)
    count += hbx_sheet_find_field (cells->pdata[i]) != NULL;
  return count == 2;
}

HbxCsv *
hbx_sheet_read (const char *text, GError **error)
{
  g_autoptr (HbxCsv) table = hbx_csv_read (text, is_headings_cb, error);

  if (table == NULL || table->rows->len > 0)
    return g_steal_pointer (&table);
  hbx_fail (error, HBX_ERROR_VALUE,
            _ ("no row has the headings that “list --csv” prints, such as form_id and part_type"));
  return NULL;
}
