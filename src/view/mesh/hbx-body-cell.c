#include "hbx-body-cell.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-filter-text.h"
#include "hbx-object.h"
#include "hbx-rows.h"
#include "hbx-swatch.h"
#include "hbx-widget.h"

struct _HbxBodyCell {
  GtkBox parent_instance;

  HbxDocument *document;
  HbxBodyColumn column;
  HbxFilterRow *row;
  GSignalGroup *row_signals;

  GtkLabel *label;
  /* In the node column only. */
  GtkTreeExpander *expander;
  HbxSwatch *swatch;
  GtkImage *mark;
};

G_DEFINE_FINAL_TYPE (HbxBodyCell, hbx_body_cell, GTK_TYPE_BOX)

char *
hbx_body_column_dup_text (HbxBodyColumn column, HbxFilterRow *row, HbxGame game)
{
  HbxFilter filter = hbx_filter_row_get_filter (row);
  float mass;

  switch (column) {
  case HBX_BODY_COLUMN_NODE:
    return hbx_describe_row (row);
  case HBX_BODY_COLUMN_SHAPE:
    return g_strdup (hbx_filter_row_get_shape (row));
  case HBX_BODY_COLUMN_LAYER:
    return hbx_filter_row_get_inherits (row)
               ? g_strdup (_ ("as the body"))
               : hbx_describe_layer (hbx_filter_row_get_mesh (row)->layer_names, filter, game);
  case HBX_BODY_COLUMN_PART:
    return hbx_describe_part (filter, game);
  case HBX_BODY_COLUMN_MATERIAL:
    return hbx_describe_materials (hbx_filter_row_get_mesh (row), hbx_filter_row_get_site (row));
  case HBX_BODY_COLUMN_MASS:
    return hbx_filter_row_get_mass (row, &mass) ? hbx_describe_mass (mass) : g_strdup ("");
  default:
    return hbx_describe_bits (filter);
  }
}

static double
get_sort_number (HbxBodyColumn column, HbxFilterRow *row)
{
  HbxFilter filter = hbx_filter_row_get_filter (row);
  float mass;

  if (column == HBX_BODY_COLUMN_MASS)
    return hbx_filter_row_get_mass (row, &mass) && isfinite (mass) ? mass : -1;
  if (column == HBX_BODY_COLUMN_BITS)
    return filter;
  return hbx_filter_get (filter,
                         column == HBX_BODY_COLUMN_LAYER ? HBX_FILTER_LAYER : HBX_FILTER_PART);
}

int
hbx_body_column_compare (HbxBodyColumn column, HbxFilterRow *a, HbxFilterRow *b)
{
  double difference;

  if (column == HBX_BODY_COLUMN_NODE || column == HBX_BODY_COLUMN_SHAPE ||
      column == HBX_BODY_COLUMN_MATERIAL) {
    g_autofree char *text_a = hbx_body_column_dup_text (column, a, HBX_GAME_OBLIVION);
    g_autofree char *text_b = hbx_body_column_dup_text (column, b, HBX_GAME_OBLIVION);

    difference = hbx_rows_compare_text (text_a, text_b);
  } else {
    difference = get_sort_number (column, a) - get_sort_number (column, b);
  }
  return (difference > 0) - (difference < 0);
}

static void
update (HbxBodyCell *self)
{
  HbxGame game = hbx_document_get_game (self->document);
  g_autofree char *text = NULL;
  const char *problems;
  HbxSeverity severity;
  gboolean inherits;
  guint layer;

  if (self->row == NULL)
    return;
  text = hbx_body_column_dup_text (self->column, self->row, game);
  inherits = hbx_filter_row_get_inherits (self->row);
  gtk_label_set_text (self->label, text);
  gtk_widget_set_opacity (GTK_WIDGET (self->label),
                          inherits && self->column != HBX_BODY_COLUMN_MATERIAL ? 0.7 : 1);
  if (self->column != HBX_BODY_COLUMN_NODE)
    return;
  layer = hbx_filter_get (hbx_filter_row_get_filter (self->row), HBX_FILTER_LAYER);
  hbx_swatch_set_colour (self->swatch, hbx_layer_get_colour (game, (int) layer));
  gtk_widget_set_opacity (GTK_WIDGET (self->swatch), inherits ? 0 : 1);
  problems = hbx_filter_row_get_problems (self->row, &severity);
  gtk_widget_set_visible (GTK_WIDGET (self->mark), problems != NULL);
  if (problems != NULL) {
    hbx_image_set_severity (self->mark, severity);
    hbx_widget_set_accessible_name (self->mark, problems);
  }
}

static void
add_node_widgets (HbxBodyCell *self)
{
  self->expander = GTK_TREE_EXPANDER (gtk_tree_expander_new ());
  gtk_widget_set_focusable (GTK_WIDGET (self->expander), FALSE);
  self->swatch = g_object_new (HBX_TYPE_SWATCH, NULL);
  gtk_tree_expander_set_child (self->expander, GTK_WIDGET (self->swatch));
  gtk_box_prepend (GTK_BOX (self), GTK_WIDGET (self->expander));

  /* The names in one mesh often differ only in how they end. */
  gtk_label_set_ellipsize (self->label, PANGO_ELLIPSIZE_MIDDLE);

  self->mark = GTK_IMAGE (gtk_image_new ());
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->mark));
}

GtkWidget *
hbx_body_cell_new (HbxDocument *document, HbxBodyColumn column)
{
  static const int least_chars[HBX_N_BODY_COLUMNS] = { 13, 5, 8, 7, 8, 4, 7 };
  HbxBodyCell *self = g_object_new (HBX_TYPE_BODY_CELL, "spacing", 5, "has-tooltip", TRUE, NULL);

  self->document = g_object_ref (document);
  self->column = column;
  self->label = g_object_new (
      GTK_TYPE_LABEL, "xalign", 0.0, "width-chars", least_chars[column], "ellipsize",
      column == HBX_BODY_COLUMN_LAYER || column == HBX_BODY_COLUMN_MASS ? PANGO_ELLIPSIZE_NONE
                                                                        : PANGO_ELLIPSIZE_END,
      "max-width-chars", 40, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->label));
  if (column == HBX_BODY_COLUMN_NODE)
    add_node_widgets (self);
  self->row_signals = g_signal_group_new (HBX_TYPE_FILTER_ROW);
  g_signal_group_connect_swapped (self->row_signals, "notify::problems", G_CALLBACK (update), self);
  HBX_CONNECT (document, "changed", update, self);
  return GTK_WIDGET (self);
}

void
hbx_body_cell_set_row (HbxBodyCell *self, GtkTreeListRow *tree_row)
{
  g_clear_object (&self->row);
  if (tree_row != NULL)
    self->row = gtk_tree_list_row_get_item (tree_row);
  g_signal_group_set_target (self->row_signals, self->row);
  if (self->expander != NULL)
    gtk_tree_expander_set_list_row (self->expander, tree_row);
  update (self);
}

static char *
describe_node (HbxFilterRow *row)
{
  g_autofree char *name = hbx_describe_row (row);
  g_autofree char *block = hbx_describe_block (row);

  return g_strjoin ("\n", name, block, hbx_filter_row_get_problems (row, &(HbxSeverity){ 0 }),
                    NULL);
}

static gboolean
hbx_body_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard,
                             GtkTooltip *tooltip)
{
  HbxBodyCell *self = HBX_BODY_CELL (widget);
  g_autofree char *text = NULL;

  if (self->row == NULL)
    return FALSE;
  if (self->column == HBX_BODY_COLUMN_NODE)
    text = describe_node (self->row);
  else if (pango_layout_is_ellipsized (gtk_label_get_layout (self->label)))
    text = g_strdup (gtk_label_get_text (self->label));
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
hbx_body_cell_finalize (GObject *object)
{
  HbxBodyCell *self = HBX_BODY_CELL (object);

  g_clear_object (&self->row_signals);
  g_clear_object (&self->row);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (hbx_body_cell_parent_class)->finalize (object);
}

static void
hbx_body_cell_class_init (HbxBodyCellClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_body_cell_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = hbx_body_cell_query_tooltip;
}

static void
hbx_body_cell_init (HbxBodyCell *self)
{
}
