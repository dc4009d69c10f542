#include "hbx-folder-columns.h"

#include "hbx-columns.h"
#include "hbx-folder-text.h"
#include "hbx-object.h"
#include "hbx-settings.h"
#include "hbx-swatch.h"
#include "hbx-text.h"
#include "hbx-widget.h"

#define CELL_KEY "hbx-cell"
#define COLUMN_KEY "hbx-column"
#define WIDTH_KEY "hbx-width"
#define SETTING_KEY "hbx-setting"
/* The swatch, and the room around it and the text. */
#define LAYER_PADDING 38

/* In the order shown. The IDs are stored in the settings. */
static const struct {
  HbxColumn column;
  const char *id;
  int width;
} layout[HBX_N_COLUMNS] = {
  { HBX_COLUMN_FILE, "file", 155 },         { HBX_COLUMN_PROVIDER, "provider", 135 },
  { HBX_COLUMN_HIDES, "hides", 90 },        { HBX_COLUMN_NODE, "node", 105 },
  { HBX_COLUMN_SHAPE, "shape", 100 },       { HBX_COLUMN_LAYER, "layer", 105 },
  { HBX_COLUMN_PART, "part", 85 },          { HBX_COLUMN_BITS, "bits", 80 },
  { HBX_COLUMN_MASS, "mass", 75 },          { HBX_COLUMN_MOTION, "motion", 100 },
  { HBX_COLUMN_MATERIAL, "material", 110 }, { HBX_COLUMN_GAME, "game", 85 },
  { HBX_COLUMN_PROBLEMS, "problems", 200 },
};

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
  gboolean shown =
      row != NULL && (cell->column == HBX_COLUMN_LAYER ? hbx_body_row_is_body (row)
                                                       : row->severity <= HBX_SEVERITY_NOTE);

  gtk_widget_set_opacity (cell->mark, shown);
  if (shown && cell->column == HBX_COLUMN_LAYER)
    hbx_swatch_set_colour (
        HBX_SWATCH (cell->mark),
        hbx_layer_get_colour (row->file->game,
                              (int) hbx_filter_get (row->filter, HBX_FILTER_LAYER)));
  else if (shown)
    hbx_image_set_severity (GTK_IMAGE (cell->mark), row->severity);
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

static GtkColumnViewColumn *
get_column (GtkColumnView *view, guint position)
{
  return hbx_list_peek (gtk_column_view_get_columns (view), position);
}

/* GTK 4.8 keeps room for a hidden column, so that one gives up its width until it is shown. */
static void
follow_visibility_cb (GtkColumnViewColumn *column)
{
  int width = gtk_column_view_column_get_fixed_width (column);
  int kept = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (column), WIDTH_KEY));

  g_object_set_data (G_OBJECT (column), WIDTH_KEY, GINT_TO_POINTER (width > 0 ? width : kept));
  gtk_column_view_column_set_fixed_width (
      column, gtk_column_view_column_get_visible (column) ? MAX (width, kept) : 0);
}

void
hbx_folder_columns_fit_layers (GtkColumnView *view, const HbxFolderListing *listing)
{
  guint position = 0;
  int widest = 0;

  while (layout[position].column != HBX_COLUMN_LAYER)
    position++;
  for (int key = 0; key < HBX_N_LAYER_KEYS; key++) {
    g_autofree char *name =
        listing->layers[key] > 0
            ? hbx_layer_format (listing->layer_names, key % HBX_N_GAMES, key / HBX_N_GAMES)
            : NULL;
    g_autoptr (PangoLayout) text =
        name != NULL ? gtk_widget_create_pango_layout (GTK_WIDGET (view), name) : NULL;
    int width = 0;

    if (text != NULL)
      pango_layout_get_pixel_size (text, &width, NULL);
    widest = MAX (widest, width + LAYER_PADDING);
  }
  if (widest > gtk_column_view_column_get_fixed_width (get_column (view, position))) {
    gtk_column_view_column_set_fixed_width (get_column (view, position), widest);
    follow_visibility_cb (get_column (view, position));
  }
}

static void
store_choice_cb (GtkColumnView *view)
{
  const char *hidden[HBX_N_COLUMNS + 1] = { NULL };

  for (guint i = 0, count = 0; i < HBX_N_COLUMNS; i++)
    if (!gtk_column_view_column_get_visible (get_column (view, i)))
      hidden[count++] = layout[i].id;
  g_settings_set_strv (hbx_settings_get (), g_object_get_data (G_OBJECT (view), SETTING_KEY),
                       hidden);
}

GMenuModel *
hbx_folder_columns_offer_choice (GtkColumnView *view, GtkWidget *owner, gboolean in_setup)
{
  const char *setting = in_setup ? "hidden-setup-columns" : "hidden-folder-columns";
  g_auto (GStrv) hidden = g_settings_get_strv (hbx_settings_get (), setting);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  GMenu *menu = g_menu_new ();

  g_object_set_data (G_OBJECT (view), SETTING_KEY, (gpointer) setting);
  /* The file's column always stays. */
  for (guint i = 1; i < HBX_N_COLUMNS; i++) {
    GtkColumnViewColumn *column = get_column (view, i);
    g_autoptr (GPropertyAction) action = g_property_action_new (layout[i].id, column, "visible");
    g_autofree char *name = g_strconcat ("columns.", layout[i].id, NULL);
    gboolean offered = in_setup || layout[i].column < HBX_COLUMN_PROVIDER;

    g_signal_connect (column, "notify::visible", G_CALLBACK (follow_visibility_cb), NULL);
    gtk_column_view_column_set_visible (
        column, offered && !g_strv_contains ((const char *const *) hidden, layout[i].id));
    if (!offered)
      continue;
    HBX_CONNECT (column, "notify::visible", store_choice_cb, view);
    g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (action));
    g_menu_append (menu, hbx_column_get_title (layout[i].column), name);
  }
  gtk_widget_insert_action_group (owner, "columns", G_ACTION_GROUP (actions));
  return G_MENU_MODEL (menu);
}

void
hbx_folder_columns_add (GtkColumnView *view, HbxFolderList *list)
{
  static const HbxCellType cells = { NULL, create_cell, show_cell, sign_cb };
  Column *columns = g_new (Column, HBX_N_COLUMNS);

  g_object_set_data_full (G_OBJECT (list), COLUMN_KEY, columns, g_free);
  for (guint i = 0; i < HBX_N_COLUMNS; i++) {
    HbxColumn which = layout[i].column;

    columns[i] = (Column){ list, which };
    gtk_column_view_column_set_fixed_width (hbx_columns_add (view, hbx_column_get_title (which),
                                                             which == HBX_COLUMN_FILE ||
                                                                 which == HBX_COLUMN_NODE ||
                                                                 which == HBX_COLUMN_PROBLEMS,
                                                             &cells, &columns[i]),
                                            layout[i].width);
  }
  gtk_column_view_sort_by_column (view, get_column (view, 0), GTK_SORT_ASCENDING);
  gtk_column_view_set_model (view, GTK_SELECTION_MODEL (list));
}
