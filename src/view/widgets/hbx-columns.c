#include "hbx-columns.h"

#include "hbx-widget.h"

typedef struct {
  const HbxCellType *type;
  gpointer data;
  GtkColumnViewColumn *column; /* which owns this */
} Cells;

static GtkWidget *
create_label (GtkColumnViewColumn *column)
{
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "single-line-mode", TRUE, NULL);

  if (gtk_column_view_column_get_expand (column) ||
      gtk_column_view_column_get_fixed_width (column) > 0) {
    gtk_label_set_ellipsize (label, PANGO_ELLIPSIZE_MIDDLE);
    hbx_label_offer_whole_text (label);
  }
  return GTK_WIDGET (label);
}

static void
setup_cb (GtkListItemFactory *factory, GtkListItem *item, const Cells *cells)
{
  gtk_list_item_set_child (item, cells->type->create != NULL
                                     ? cells->type->create (item, cells->data)
                                     : create_label (cells->column));
}

static void
bind_cb (GtkListItemFactory *factory, GtkListItem *item, const Cells *cells)
{
  GtkWidget *cell = gtk_list_item_get_child (item);
  g_autofree char *text = NULL;

  if (cells->type->show != NULL) {
    cells->type->show (cell, gtk_list_item_get_item (item), cells->data);
    return;
  }
  text = cells->type->dup_text (gtk_list_item_get_item (item), cells->data);
  hbx_label_set_line (GTK_LABEL (cell), text);
}

static void
unbind_cb (GtkListItemFactory *factory, GtkListItem *item, const Cells *cells)
{
  if (cells->type->show != NULL)
    cells->type->show (gtk_list_item_get_child (item), NULL, cells->data);
}

void
hbx_columns_fill (GtkColumnViewColumn *column, const HbxCellType *type, gconstpointer data)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  Cells *cells = g_memdup2 (&(Cells){ type, (gpointer) data, column }, sizeof (Cells));
  g_autoptr (GtkCustomSorter) sorter =
      type->compare != NULL ? gtk_custom_sorter_new (type->compare, cells->data, NULL) : NULL;

  g_object_set_data_full (G_OBJECT (factory), "cells", cells, g_free);
  g_signal_connect (factory, "setup", G_CALLBACK (setup_cb), cells);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cb), cells);
  g_signal_connect (factory, "unbind", G_CALLBACK (unbind_cb), cells);
  gtk_column_view_column_set_factory (column, factory);
  gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
}

GtkColumnViewColumn *
hbx_columns_add (GtkColumnView *view, const char *title, gboolean expands, const HbxCellType *type,
                 gconstpointer data)
{
  g_autoptr (GtkColumnViewColumn) column = g_object_new (
      GTK_TYPE_COLUMN_VIEW_COLUMN, "title", title, "expand", expands, "resizable", TRUE, NULL);

  hbx_columns_fill (column, type, data);
  gtk_column_view_append_column (view, column);
  return column;
}
