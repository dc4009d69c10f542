#include "hbx-rows.h"

#include <glib/gi18n.h>

#include "hbx-object.h"
#include "hbx-text.h"

GPtrArray *
hbx_rows_dup_selected (GtkSelectionModel *selection)
{
  g_autoptr (GtkBitset) positions = gtk_selection_model_get_selection (selection);
  GPtrArray *selected = g_ptr_array_new_with_free_func (g_object_unref);
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, positions, &position); more;
       more = gtk_bitset_iter_next (&iter, &position)) {
    g_autoptr (GObject) item = g_list_model_get_item (G_LIST_MODEL (selection), position);

    if (item != NULL)
      g_ptr_array_add (selected, GTK_IS_TREE_LIST_ROW (item)
                                     ? gtk_tree_list_row_get_item (GTK_TREE_LIST_ROW (item))
                                     : g_steal_pointer (&item));
  }
  return selected;
}

/* The rows of a column view are a list of their own, which comes after the headers. */
static GtkWidget *
get_list (GtkWidget *view)
{
  return GTK_IS_COLUMN_VIEW (view) ? gtk_widget_get_last_child (view) : view;
}

/* GTK has no call for this before 4.12, but its lists have an action. */
void
hbx_rows_scroll_to (GtkWidget *view, guint position)
{
  gtk_widget_activate_action (get_list (view), "list.scroll-to-item", "u", position);
}

static void
focus_rows (GtkWidget *view)
{
  if (gtk_widget_get_mapped (view))
    gtk_widget_child_focus (get_list (view), GTK_DIR_TAB_FORWARD);
}

static void
clear_search (GtkEditable *search)
{
  gtk_editable_set_text (search, "");
}

void
hbx_rows_attach_search (gpointer view, gpointer search)
{
  gtk_widget_set_tooltip_text (search, _ ("Shows the rows that hold every word. A word that starts "
                                          "with - hides those that hold it."));
  g_signal_connect (search, "stop-search", G_CALLBACK (clear_search), NULL);
  HBX_CONNECT (search, "activate", focus_rows, view);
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
