#include "hbx-part-columns.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-field-label.h"
#include "hbx-part-batch.h"
#include "hbx-rows.h"

static const char *const most_used[] = {
  "name",          "part_type",   "node",      "damage_multiplier", "health_percent",
  "to_hit_chance", "actor_value", "severable", "explodable",        NULL,
};

#define N_MOST_USED (G_N_ELEMENTS (most_used) - 1)
/* After the columns that say which part this is, and so in sight without scrolling. */
#define WANTED_PLACE 4

const HbxField *
hbx_part_columns_get_field (guint index)
{
  gsize count, place = N_MOST_USED;
  const HbxField *fields = hbx_part_fields (&count);

  if (index < N_MOST_USED)
    return hbx_field_find (most_used[index]);
  for (gsize i = 0; i < count; i++)
    if (!g_strv_contains (most_used, fields[i].key) && place++ == index)
      return &fields[i];
  return NULL;
}

/* What is no number comes first. */
static double
get_sort_number (HbxPluginItem *part, const HbxField *field)
{
  const HbxBptd *bptd = hbx_plugin_item_get_bptd (part);
  int index = hbx_plugin_item_get_part (part);

  if (bptd == NULL || !hbx_field_is_present (field, bptd, index))
    return -INFINITY;
  return fmax (hbx_field_get_number (field, bptd, index), -INFINITY);
}

static int
compare_cb (gconstpointer a, gconstpointer b, gpointer data)
{
  HbxPluginItem *left = (HbxPluginItem *) a, *right = (HbxPluginItem *) b;
  const HbxField *field = data;
  double difference;

  if (field->kind == HBX_FIELD_TEXT) {
    g_autofree char *left_text = hbx_plugin_item_format (left, field);
    g_autofree char *right_text = hbx_plugin_item_format (right, field);

    return hbx_rows_compare_text (left_text != NULL ? left_text : "",
                                  right_text != NULL ? right_text : "");
  }
  difference = get_sort_number (left, field) - get_sort_number (right, field);
  return (difference > 0) - (difference < 0);
}

static void
setup_cell_cb (const HbxField *field, GtkListItem *item)
{
  GtkWidget *label = g_object_new (HBX_TYPE_FIELD_LABEL, "key", field->key, NULL);

  if (hbx_part_batch_can_multiply (field))
    gtk_widget_set_halign (label, GTK_ALIGN_END);
  gtk_list_item_set_child (item, label);
}

static void
bind_cell_cb (const HbxField *field, GtkListItem *item)
{
  HbxPluginItem *part = gtk_list_item_get_item (item);

  hbx_field_view_aim_all (gtk_list_item_get_child (item),
                          field->of_record ? hbx_plugin_item_get_record (part) : part);
}

static void
unbind_cell_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  hbx_field_view_aim_all (gtk_list_item_get_child (item), NULL);
}

static GtkColumnViewColumn *
create_column (const HbxField *field, const char *title)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkSorter) sorter =
      GTK_SORTER (gtk_custom_sorter_new (compare_cb, (gpointer) field, NULL));
  GtkColumnViewColumn *column;

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (setup_cell_cb), (gpointer) field);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cell_cb), (gpointer) field);
  g_signal_connect (factory, "unbind", G_CALLBACK (unbind_cell_cb), NULL);
  column = gtk_column_view_column_new (title, factory);
  gtk_column_view_column_set_sorter (column, sorter);
  gtk_column_view_column_set_resizable (column, TRUE);
  gtk_column_view_column_set_expand (column, field->kind == HBX_FIELD_TEXT);

  return column;
}

static void
show_column (GtkColumnView *view, const HbxField *field, const char *title, gboolean shown,
             guint place)
{
  g_autofree char *key = g_strconcat ("hbx-column-", field->key, NULL);
  GtkColumnViewColumn *column = g_object_get_data (G_OBJECT (view), key);

  if (column != NULL) {
    gtk_column_view_column_set_visible (column, shown);
  } else if (shown) {
    guint count = g_list_model_get_n_items (gtk_column_view_get_columns (view));

    column = create_column (field, title);
    gtk_column_view_insert_column (view, MIN (place, count), column);
    g_object_set_data (G_OBJECT (view), key, column);
    g_object_unref (column);
  }
}

void
hbx_part_columns_show (GtkColumnView *view, const HbxField *wanted, gboolean all)
{
  const HbxField *field;

  show_column (view, hbx_field_find ("editor_id"), _ ("Record"), TRUE, 0);
  for (guint i = 0; (field = hbx_part_columns_get_field (i)) != NULL; i++)
    show_column (view, field, _ (field->label), all || i < N_MOST_USED || field == wanted,
                 all || i < N_MOST_USED ? G_MAXUINT : WANTED_PLACE);
  show_column (view, hbx_field_find ("form_id"), _ ("Record’s form ID"), all, G_MAXUINT);
}
