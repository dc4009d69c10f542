#include "hbx-rows.h"

GPtrArray *
hbx_rows_dup_selected (GtkSelectionModel *selection)
{
  GListModel *rows = G_LIST_MODEL (selection);
  GPtrArray *selected = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (rows); i++)
    if (gtk_selection_model_is_selected (selection, i))
      g_ptr_array_add (selected, g_list_model_get_item (rows, i));
  return selected;
}

static gboolean
is_listed_at (GListStore *store, guint position, gpointer item, GEqualFunc equal)
{
  g_autoptr (GObject) listed = g_list_model_get_item (G_LIST_MODEL (store), position);

  return equal (listed, item);
}

void
hbx_rows_replace (GListStore *store, const GPtrArray *items, GEqualFunc equal)
{
  guint old_end = g_list_model_get_n_items (G_LIST_MODEL (store));
  guint start = 0, end = items->len;

  while (start < MIN (end, old_end) && is_listed_at (store, start, items->pdata[start], equal))
    start++;
  while (start < MIN (end, old_end) &&
         is_listed_at (store, old_end - 1, items->pdata[end - 1], equal)) {
    old_end--;
    end--;
  }
  if (start < MAX (end, old_end))
    g_list_store_splice (store, start, old_end - start, end > start ? items->pdata + start : NULL,
                         end - start);
}

void
hbx_rows_clear (GtkListBox *list)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

static char *
dup_sort_key (const char *text)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);

  return g_utf8_collate_key_for_filename (folded, -1);
}

int
hbx_rows_compare_text (const char *a, const char *b)
{
  g_autofree char *key_a = dup_sort_key (a);
  g_autofree char *key_b = dup_sort_key (b);

  return g_strcmp0 (key_a, key_b);
}
