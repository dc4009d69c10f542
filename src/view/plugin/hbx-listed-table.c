#include "hbx-listed-table.h"

#include "hbx-bptd-field.h"
#include "hbx-columns.h"
#include "hbx-part-fields.h"

#include <glib/gi18n.h>

typedef struct {
  const char *title;
  const char *key; /* of a part's field, or else */
  HbxListedText text;
  gboolean narrow;
} Column;

static const Column record_columns[] = {
  { N_ ("Editor ID"), .text = HBX_LISTED_EDITOR_ID },
  { N_ ("Form ID"), .text = HBX_LISTED_FORM_ID, .narrow = TRUE },
  { N_ ("File"), .text = HBX_LISTED_FILE },
  { N_ ("Status"), .text = HBX_LISTED_STATUS },
  { N_ ("Skeleton"), .text = HBX_LISTED_MODEL },
};

static const Column part_columns[] = {
  { N_ ("Name"), "name" },
  { N_ ("Type"), "part_type" },
  { N_ ("Node"), "node" },
  { N_ ("Actor Value"), "actor_value" },
  { N_ ("Damage"), "damage_multiplier", .narrow = TRUE },
  { N_ ("Health"), "health_percent", .narrow = TRUE },
  { N_ ("To Hit"), "to_hit_chance", .narrow = TRUE },
  { N_ ("Severable"), "severable", .narrow = TRUE },
  { N_ ("Explodable"), "explodable", .narrow = TRUE },
};

static char *
dup_text (gpointer row, gpointer data)
{
  const Column *column = data;
  const HbxItem *part = g_object_get_data (row, "part");
  const HbxField *field = column->key != NULL ? hbx_bptd_find_field (column->key) : NULL;
  double number;

  if (field == NULL)
    return g_strdup (hbx_listed_record_get_text (row, column->text));
  if (!hbx_field_is_present (field, part->record, part->part))
    return g_strdup ("—");
  if (field->kind == HBX_FIELD_FLAG && hbx_item_get_number (part, field, &number))
    return g_strdup (number != 0 ? _ ("Yes") : _ ("No"));
  return hbx_item_format (part, field);
}

static void
add_columns (GtkColumnView *view, const Column *columns, gsize count)
{
  static const HbxCellType cells = { dup_text };

  for (const Column *spec = columns; spec < columns + count; spec++)
    hbx_columns_add (view, _ (spec->title), !spec->narrow, &cells, spec);
}

void
hbx_listed_table_add_record_columns (GtkColumnView *view)
{
  add_columns (view, record_columns, G_N_ELEMENTS (record_columns));
}

void
hbx_listed_table_add_part_columns (GtkColumnView *view)
{
  add_columns (view, part_columns, G_N_ELEMENTS (part_columns));
}

/* Each row holds its HbxItem, and the record that this borrows from. */
void
hbx_listed_table_show_parts (GtkColumnView *view, HbxListedRecord *record)
{
  GListStore *rows = g_list_store_new (G_TYPE_OBJECT);
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (rows));

  for (int i = 0; record != NULL && i < hbx_listed_record_get_version (record).bptd->n_parts; i++) {
    HbxVersion version = hbx_listed_record_get_version (record);
    HbxItem part = { version.file->context, .record = version.bptd, .part = i };
    g_autoptr (GObject) row = g_object_new (G_TYPE_OBJECT, NULL);

    g_object_set_data_full (row, "part", g_memdup2 (&part, sizeof part), g_free);
    g_object_set_data_full (row, "record", g_object_ref (record), g_object_unref);
    g_list_store_append (rows, row);
  }
  gtk_column_view_set_model (view, GTK_SELECTION_MODEL (model));
}
