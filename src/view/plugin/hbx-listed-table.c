#include "hbx-listed-table.h"

#include "hbx-label.h"

#include <glib/gi18n.h>

#define RECORD_KEY "hbx-record"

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

static void
setup_cb (const Column *column, GtkListItem *item)
{
  gtk_list_item_set_child (
      item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "single-line-mode", TRUE, "ellipsize",
                          column->narrow ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE, NULL));
}

static char *
dup_text (const Column *column, GtkListItem *item)
{
  gpointer row = gtk_list_item_get_item (item);
  HbxListedRecord *record = column->key == NULL ? row : g_object_get_data (row, RECORD_KEY);

  HbxVersion version = hbx_listed_record_get_version (record);
  int part = (int) gtk_list_item_get_position (item);
  const HbxField *field;

  if (column->key == NULL)
    return g_strdup (hbx_listed_record_get_text (record, column->text));
  field = hbx_field_find (column->key);
  if (!hbx_field_is_present (field, version.bptd, part))
    return g_strdup ("—");
  if (field->kind == HBX_FIELD_FLAG)
    return g_strdup (hbx_field_get_number (field, version.bptd, part) != 0 ? _ ("Yes") : _ ("No"));
  return hbx_field_format (field, version.bptd, part, version.file->context);
}

static void
bind_cb (const Column *column, GtkListItem *item)
{
  GtkWidget *label = gtk_list_item_get_child (item);
  g_autofree char *text = dup_text (column, item);

  hbx_label_set_line (GTK_LABEL (label), text);
  gtk_widget_set_tooltip_text (label, column->narrow ? NULL : text);
}

static void
add_columns (GtkColumnView *view, const Column *columns, gsize count)
{
  for (const Column *spec = columns; spec < columns + count; spec++) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
    g_autoptr (GtkColumnViewColumn) column = NULL;

    g_signal_connect_swapped (factory, "setup", G_CALLBACK (setup_cb), (gpointer) spec);
    g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cb), (gpointer) spec);
    column = gtk_column_view_column_new (_ (spec->title), factory);
    gtk_column_view_column_set_expand (column, !spec->narrow);
    gtk_column_view_column_set_resizable (column, TRUE);
    gtk_column_view_append_column (view, column);
  }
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

/* A row's position says which part is meant. GTK wants a different object in each. */
void
hbx_listed_table_show_parts (GtkColumnView *view, HbxListedRecord *record)
{
  GListStore *rows = g_list_store_new (G_TYPE_OBJECT);
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (rows));

  for (int i = 0; record != NULL && i < hbx_listed_record_get_version (record).bptd->n_parts; i++) {
    g_autoptr (GObject) row = g_object_new (G_TYPE_OBJECT, NULL);

    g_object_set_data_full (row, RECORD_KEY, g_object_ref (record), g_object_unref);
    g_list_store_append (rows, row);
  }
  gtk_column_view_set_model (view, GTK_SELECTION_MODEL (model));
}
