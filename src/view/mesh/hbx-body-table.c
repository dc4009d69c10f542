#include "hbx-body-table.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-body-cell.h"
#include "hbx-columns.h"
#include "hbx-filter-text.h"
#include "hbx-mesh-document.h"
#include "hbx-object.h"
#include "hbx-rows.h"
#include "hbx-search.h"
#include "hbx-template.h"

/* From what the scrollbar needs to about seven rows, or a quarter of a large window. The user can
 * drag the table larger. */
#define MIN_OWN_HEIGHT 74
#define MAX_OWN_HEIGHT 200

struct _HbxBodyTable {
  HbxPane parent_instance;

  HbxDocument *document;
  GtkTreeListModel *tree;
  GtkFilter *filter;
  GtkSelectionModel *selection;
  HbxSearch *query;
  struct Column {
    HbxDocument *document;
    HbxBodyColumn index;
  } columns[HBX_N_BODY_COLUMNS];

  GtkEditable *search;
  GtkLabel *count;
  GtkStack *stack;
  GtkScrolledWindow *scroller;
  GtkColumnView *view;
  GMenuModel *menu;
};

G_DEFINE_FINAL_TYPE (HbxBodyTable, hbx_body_table, HBX_TYPE_PANE)

static guint selection_changed_signal;

static guint
count_shown (HbxBodyTable *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->selection));
}

static HbxFilterRow *
dup_row_at (HbxBodyTable *self, guint position)
{
  g_autoptr (GtkTreeListRow) row = g_list_model_get_item (G_LIST_MODEL (self->selection), position);

  return gtk_tree_list_row_get_item (row);
}

typedef gboolean (*PieceTest) (HbxFilterRow *body, HbxFilterRow *piece, gpointer data);

static gboolean
any_piece (HbxFilterRow *body, PieceTest test, gpointer data)
{
  GListModel *pieces = hbx_filter_row_get_children (body);

  for (guint i = 0; pieces != NULL && i < g_list_model_get_n_items (pieces); i++)
    if (test (body, hbx_list_peek (pieces, i), data))
      return TRUE;
  return FALSE;
}

/* Expands each body for which @test holds of one of its shape filters. */
static void
expand_where (HbxBodyTable *self, PieceTest test, gpointer data)
{
  GListModel *bodies = gtk_tree_list_model_get_model (self->tree);

  for (guint i = 0; i < g_list_model_get_n_items (bodies); i++) {
    g_autoptr (GtkTreeListRow) row = gtk_tree_list_model_get_child_row (self->tree, i);
    g_autoptr (HbxFilterRow) body = gtk_tree_list_row_get_item (row);

    if (any_piece (body, test, data))
      gtk_tree_list_row_set_expanded (row, TRUE);
  }
}

/* Searching */

/* A piece is searched together with its body, so a body that matches keeps its pieces. */
static gboolean
matches (HbxBodyTable *self, HbxFilterRow *body, HbxFilterRow *piece)
{
  HbxGame game = hbx_document_get_game (self->document);
  g_autoptr (GString) text = NULL;

  if (hbx_search_is_empty (self->query))
    return TRUE;
  text = g_string_new (NULL);
  for (HbxBodyColumn column = 0; column < HBX_N_BODY_COLUMNS; column++) {
    hbx_search_take_text (text, hbx_body_column_dup_text (column, body, game));
    if (piece != NULL)
      hbx_search_take_text (text, hbx_body_column_dup_text (column, piece, game));
  }
  return hbx_search_matches (self->query, text->str, NULL);
}

static gboolean
only_piece_matches (HbxFilterRow *body, HbxFilterRow *piece, gpointer self)
{
  return matches (self, body, piece) && !matches (self, body, NULL);
}

/* A piece that matches keeps its body. */
static gboolean
filter_cb (gpointer tree_row, gpointer self)
{
  g_autoptr (HbxFilterRow) row = gtk_tree_list_row_get_item (tree_row);
  g_autoptr (GtkTreeListRow) parent = gtk_tree_list_row_get_parent (tree_row);
  g_autoptr (HbxFilterRow) body = parent != NULL ? gtk_tree_list_row_get_item (parent) : NULL;

  return body != NULL ? matches (self, body, row)
                      : matches (self, row, NULL) || any_piece (row, only_piece_matches, self);
}

static void
refilter (HbxBodyTable *self)
{
  gtk_filter_changed (self->filter, GTK_FILTER_CHANGE_DIFFERENT);
  expand_where (self, only_piece_matches, self);
  gtk_stack_set_visible_child_name (self->stack, count_shown (self) > 0 ? "rows" : "no-match");
}

static void
search_cb (HbxBodyTable *self)
{
  g_autoptr (GtkBitset) selected = NULL;

  hbx_search_free (self->query);
  self->query = hbx_search_new (gtk_editable_get_text (self->search));
  refilter (self);

  selected = gtk_selection_model_get_selection (self->selection);
  if (gtk_bitset_is_empty (selected) && count_shown (self) > 0)
    gtk_selection_model_select_item (self->selection, 0, TRUE);
}

/* Sorters and filters do not watch their items. When an edit hides its own row, no other is
 * selected in its place, since the next edit would go there. */
static void
follow_edits (HbxBodyTable *self)
{
  gtk_sorter_changed (gtk_column_view_get_sorter (self->view), GTK_SORTER_CHANGE_DIFFERENT);
  if (!hbx_search_is_empty (self->query))
    refilter (self);
}

/* Selecting */

GPtrArray *
hbx_body_table_dup_selected (HbxBodyTable *self)
{
  return hbx_rows_dup_selected (self->selection);
}

static gboolean
is_wanted (HbxFilterRow *body, HbxFilterRow *piece, gpointer wanted)
{
  return g_hash_table_contains (wanted, piece);
}

static GtkBitset *
find_positions (HbxBodyTable *self, GHashTable *wanted)
{
  GtkBitset *positions = gtk_bitset_new_empty ();

  for (guint i = 0; i < count_shown (self); i++) {
    g_autoptr (HbxFilterRow) row = dup_row_at (self, i);

    if (g_hash_table_contains (wanted, row))
      gtk_bitset_add (positions, i);
  }
  return positions;
}

void
hbx_body_table_select (HbxBodyTable *self, GPtrArray *rows)
{
  g_autoptr (GHashTable) wanted = g_hash_table_new (NULL, NULL);
  g_autoptr (GtkBitset) positions = NULL;
  g_autoptr (GtkBitset) all = NULL;

  for (guint i = 0; i < rows->len; i++)
    g_hash_table_add (wanted, rows->pdata[i]);
  expand_where (self, is_wanted, wanted);
  positions = find_positions (self, wanted);
  if (gtk_bitset_get_size (positions) < g_hash_table_size (wanted)) {
    gtk_editable_set_text (self->search, "");
    gtk_bitset_unref (positions);
    positions = find_positions (self, wanted);
  }
  all = gtk_bitset_new_range (0, count_shown (self));
  gtk_selection_model_set_selection (self->selection, positions, all);
  if (!gtk_bitset_is_empty (positions))
    hbx_rows_scroll_to (GTK_WIDGET (self->view), gtk_bitset_get_minimum (positions));
}

static void
selection_changed_cb (HbxBodyTable *self)
{
  g_signal_emit (self, selection_changed_signal, 0);
}

/* Right expands the selected bodies, and Left collapses them. */
static gboolean
key_pressed_cb (HbxBodyTable *self, guint key, guint code, GdkModifierType state)
{
  if ((key != GDK_KEY_Right && key != GDK_KEY_Left) ||
      (state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;
  for (guint i = 0; i < count_shown (self); i++) {
    g_autoptr (GtkTreeListRow) row = g_list_model_get_item (G_LIST_MODEL (self->selection), i);

    if (gtk_selection_model_is_selected (self->selection, i))
      gtk_tree_list_row_set_expanded (row, key == GDK_KEY_Right);
  }
  return GDK_EVENT_STOP;
}

/* Building */

static GtkWidget *
create_cell (GtkListItem *item, gpointer column)
{
  return hbx_body_cell_new (((struct Column *) column)->document,
                            ((struct Column *) column)->index);
}

static void
show_cell (GtkWidget *cell, gpointer tree_row, gpointer column)
{
  hbx_body_cell_set_row (HBX_BODY_CELL (cell), tree_row);
}

static int
compare_cb (gconstpointer a, gconstpointer b, gpointer column)
{
  return hbx_body_column_compare (((struct Column *) column)->index, (gpointer) a, (gpointer) b);
}

static GListModel *
list_pieces_cb (gpointer row, gpointer user_data)
{
  GListModel *pieces = hbx_filter_row_get_children (row);

  return pieces != NULL ? g_object_ref (pieces) : NULL;
}

/* A body is open at first if a piece has a layer of its own, or is stairs. */
static gboolean
stands_out (HbxFilterRow *body, HbxFilterRow *piece, gpointer data)
{
  guint32 difference = hbx_filter_row_get_filter (body) ^ hbx_filter_row_get_filter (piece);
  const HbxFilterSite *site = hbx_filter_row_get_site (piece);
  const HbxMesh *mesh = hbx_filter_row_get_mesh (piece);
  const HbxShapeSite *own = hbx_mesh_find_shape (mesh, site->holder, site->material);

  return (!hbx_filter_row_get_inherits (piece) &&
          hbx_filter_get (difference, HBX_FILTER_LAYER) != 0) ||
         (own != NULL && hbx_material_has (mesh->nif->game, hbx_mesh_get_material (mesh, own),
                                           HBX_MATERIAL_STAIRS));
}

/* The sum is rounded, since the masses' last digits are only those of a float. */
static void
update_count (HbxBodyTable *self)
{
  GListModel *rows = gtk_tree_list_model_get_model (self->tree);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *sum = NULL;
  double total = 0;
  guint bodies = 0;
  float mass;

  for (guint i = 0; i < g_list_model_get_n_items (rows); i++) {
    bodies += hbx_filter_row_is_body (hbx_list_peek (rows, i));
    if (hbx_filter_row_get_mass (hbx_list_peek (rows, i), &mass) && isfinite (mass))
      total += mass;
  }
  g_string_printf (text, ngettext ("%u body", "%u bodies", bodies), bodies);
  sum = hbx_describe_mass (total);
  if (total > 0)
    g_string_append_printf (g_string_append (text, " · "), _ ("total mass %s"), sum);
  gtk_label_set_text (self->count, text->str);
}

/* A search leaves the height alone, so that the box that is typed into stays where it is. */
static void
fit_rows (HbxBodyTable *self)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));
  int height;

  if (!hbx_search_is_empty (self->query) || window == NULL)
    return;
  gtk_widget_measure (GTK_WIDGET (self->view), GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL,
                      NULL);
  gtk_scrolled_window_set_min_content_height (
      self->scroller,
      CLAMP (height, MIN_OWN_HEIGHT, MAX (MAX_OWN_HEIGHT, gtk_widget_get_height (window) / 4)));
}

/* The search comes after the tree, so that rows keep their expansion while they are hidden. */
static GtkSelectionModel *
build_models (HbxBodyTable *self, GListModel *rows)
{
  GtkSorter *by_column = g_object_ref (gtk_column_view_get_sorter (self->view));
  GtkSortListModel *sorted;
  GtkFilterListModel *found;

  self->tree =
      gtk_tree_list_model_new (g_object_ref (rows), FALSE, FALSE, list_pieces_cb, NULL, NULL);
  self->filter = GTK_FILTER (gtk_custom_filter_new (filter_cb, self, NULL));
  sorted = gtk_sort_list_model_new (G_LIST_MODEL (self->tree),
                                    GTK_SORTER (gtk_tree_list_row_sorter_new (by_column)));
  found = gtk_filter_list_model_new (G_LIST_MODEL (sorted), self->filter);
  return GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (found)));
}

static void
hbx_body_table_bind (HbxPane *pane, gpointer document)
{
  static const HbxCellType cells = { NULL, create_cell, show_cell, compare_cb };
  HbxBodyTable *self = HBX_BODY_TABLE (pane);

  for (HbxBodyColumn i = 0; i < HBX_N_BODY_COLUMNS; i++) {
    g_autoptr (GtkColumnViewColumn) column =
        g_list_model_get_item (gtk_column_view_get_columns (self->view), i);

    self->columns[i] = (struct Column){ document, i };
    hbx_columns_fill (column, &cells, &self->columns[i]);
  }
  self->selection = build_models (self, hbx_mesh_document_get_rows (document));
  expand_where (self, stands_out, NULL);
  gtk_column_view_set_model (self->view, self->selection);
  update_count (self);

  HBX_CONNECT (self->selection, "selection-changed", selection_changed_cb, self);
  HBX_CONNECT (self->selection, "items-changed", selection_changed_cb, self);
  HBX_CONNECT (document, "changed", follow_edits, self);
  HBX_CONNECT (document, "changed", update_count, self);
  g_signal_connect_object (self->selection, "items-changed", G_CALLBACK (fit_rows), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  HBX_CONNECT (self, "realize", fit_rows, self);
  search_cb (self);
}

static void
hbx_body_table_dispose (GObject *object)
{
  HbxBodyTable *self = HBX_BODY_TABLE (object);

  /* In newer GTK a column view unsorts its rows as it goes. */
  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  G_OBJECT_CLASS (hbx_body_table_parent_class)->dispose (object);
}

static void
hbx_body_table_finalize (GObject *object)
{
  HbxBodyTable *self = HBX_BODY_TABLE (object);

  g_clear_object (&self->selection);
  hbx_search_free (self->query);
  G_OBJECT_CLASS (hbx_body_table_parent_class)->finalize (object);
}

static void
hbx_body_table_class_init (HbxBodyTableClass *klass)
{
  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxBodyTable, document);
  HBX_PANE_CLASS (klass)->bind = hbx_body_table_bind;
  G_OBJECT_CLASS (klass)->dispose = hbx_body_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = hbx_body_table_finalize;
  selection_changed_signal = HBX_SIGNAL (klass, "selection-changed");
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "bodytable");
  HBX_TEMPLATE (klass, "hbx-body-table.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxBodyTable, search, count, stack, scroller, view, menu);
  HBX_TEMPLATE_CALLBACKS (klass, search_cb, key_pressed_cb);
}

static void
hbx_body_table_init (HbxBodyTable *self)
{
  self->query = hbx_search_new (NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_rows_attach_search (self->view, self->search);
  hbx_rows_attach_menu (self->view, self->menu);
}
