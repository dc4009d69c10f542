#include "hbx-folder-columns.h"

#include "hbx-columns.h"
#include "hbx-folder-text.h"
#include "hbx-object.h"
#include "hbx-swatch.h"
#include "hbx-text.h"

#define CELL_KEY "hbx-cell"
#define COLUMN_KEY "hbx-column"

typedef struct {
  HbxFolderList *list; /* which owns this */
  HbxColumn column;
} Column;

/* An inscription's size does not depend on its text, so new text lays nothing out again. */
typedef struct {
  HbxFolderList *list; /* weak */
  HbxColumn column;
  GtkListItem *item; /* which owns the cell */
  GtkInscription *text;
  GtkWidget *mark; /* a layer's swatch, or a problem's icon */
} Cell;

static const HbxBodyRow *
get_row (Cell *cell)
{
  if (cell->list == NULL)
    return NULL;
  return hbx_folder_list_get_row (cell->list, gtk_list_item_get_position (cell->item));
}

static void
show_mark (Cell *cell, const HbxBodyRow *row)
{
  static const char *const icons[] = { "dialog-error-symbolic", "dialog-warning-symbolic",
                                       "dialog-information-symbolic" };
  gboolean shown =
      row != NULL && (cell->column == HBX_COLUMN_LAYER ? hbx_body_row_is_body (row)
                                                       : row->severity <= HBX_SEVERITY_NOTE);

  gtk_widget_set_opacity (cell->mark, shown);
  if (shown && cell->column == HBX_COLUMN_LAYER)
    hbx_swatch_set_colour (
        HBX_SWATCH (cell->mark),
        hbx_layer_get_colour (row->file->game,
                              (int) hbx_filter_get (row->filter, HBX_FILTER_LAYER)));
  else if (shown &&
           g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (cell->mark)), icons[row->severity]) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (cell->mark), icons[row->severity]);
}

static void
update_cb (GtkListItem *item)
{
  Cell *cell = g_object_get_data (G_OBJECT (item), CELL_KEY);
  const HbxBodyRow *row = get_row (cell);
  g_autofree char *text = NULL;
  g_autofree char *flat = NULL;

  if (gtk_list_item_get_item (item) == NULL || gtk_list_item_get_child (item) == NULL)
    return;
  text = row != NULL ? hbx_body_row_describe (row, cell->column) : g_strdup ("");
  flat = hbx_text_flatten (text);
  gtk_inscription_set_text (cell->text, flat);
  if (cell->mark != NULL)
    show_mark (cell, row);
}

static gboolean
query_tooltip_cb (GtkListItem *item, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  Cell *cell = g_object_get_data (G_OBJECT (item), CELL_KEY);
  const HbxBodyRow *row = get_row (cell);
  const char *text = row != NULL && cell->column == HBX_COLUMN_PROBLEMS
                         ? row->messages
                         : gtk_inscription_get_text (cell->text);

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL && *text != '\0';
}

static void
cell_free (gpointer data)
{
  g_clear_weak_pointer (&((Cell *) data)->list);
  g_free (data);
}

static GtkWidget *
create_cell (GtkListItem *item, gpointer data)
{
  Cell *cell = g_new0 (Cell, 1);
  HbxFolderList *list = ((Column *) data)->list;
  HbxColumn column = ((Column *) data)->column;
  GtkInscriptionOverflow overflow = column == HBX_COLUMN_FILE
                                        ? GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_START
                                        : GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END;
  GtkWidget *child = g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow", overflow, "hexpand", TRUE,
                                   "valign", GTK_ALIGN_CENTER, "has-tooltip", TRUE, NULL);

  *cell = (Cell){ NULL, column, item, GTK_INSCRIPTION (child) };
  g_set_weak_pointer (&cell->list, list);
  g_object_set_data_full (G_OBJECT (item), CELL_KEY, cell, cell_free);
  HBX_CONNECT (child, "query-tooltip", query_tooltip_cb, item);
  if (column == HBX_COLUMN_LAYER || column == HBX_COLUMN_PROBLEMS) {
    cell->mark = g_object_new (column == HBX_COLUMN_LAYER ? HBX_TYPE_SWATCH : GTK_TYPE_IMAGE,
                               "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    child = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 5);
    gtk_box_append (GTK_BOX (child), cell->mark);
    gtk_box_append (GTK_BOX (child), GTK_WIDGET (cell->text));
  }
  g_object_set_data (G_OBJECT (child), CELL_KEY, cell);
  g_signal_connect (item, "notify::position", G_CALLBACK (update_cb), NULL);
  HBX_CONNECT (list, "replaced", update_cb, item);
  return child;
}

static void
show_cell (GtkWidget *child, gpointer row, gpointer data)
{
  if (row != NULL)
    update_cb (((Cell *) g_object_get_data (G_OBJECT (child), CELL_KEY))->item);
}

/* GTK 4.8 does not tell which header sorts. So each column's sorter leaves its number on the first
 * of the objects that it is asked about, and puts that before the second. */
static int
sign_cb (gconstpointer first, gconstpointer second, gpointer column)
{
  g_object_set_data (G_OBJECT (first), COLUMN_KEY, GINT_TO_POINTER (((Column *) column)->column));
  return -1;
}

void
hbx_folder_columns_get_order (GtkColumnView *view, HbxQuery *query)
{
  g_autoptr (GObject) first = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (GObject) second = g_object_new (G_TYPE_OBJECT, NULL);

  query->descending = gtk_sorter_compare (gtk_column_view_get_sorter (view), first, second) > 0;
  query->column = GPOINTER_TO_INT (g_object_get_data (first, COLUMN_KEY));
}

void
hbx_folder_columns_add (GtkColumnView *view, HbxFolderList *list)
{
  static const int widths[HBX_N_COLUMNS] = { 165, 115, 100, 125, 85, 80, 85, 140 };
  static const HbxCellType cells = { NULL, create_cell, show_cell, sign_cb };
  Column *columns = g_new (Column, HBX_N_COLUMNS);

  g_object_set_data_full (G_OBJECT (list), COLUMN_KEY, columns, g_free);
  for (HbxColumn i = 0; i < HBX_N_COLUMNS; i++) {
    GtkColumnViewColumn *column;

    columns[i] = (Column){ list, i };
    column =
        hbx_columns_add (view, hbx_column_get_title (i), i == HBX_COLUMN_FILE, &cells, &columns[i]);
    gtk_column_view_column_set_fixed_width (column, widths[i]);

    if (i == HBX_COLUMN_FILE)
      gtk_column_view_sort_by_column (view, column, GTK_SORT_ASCENDING);
  }
  gtk_column_view_set_model (view, GTK_SELECTION_MODEL (list));
}
