#include "hbx-comparison-table.h"

#include <glib/gi18n.h>

#include "hbx-object.h"
#include "hbx-template.h"
#include "hbx-widget.h"

#define MAX_COLUMNS 6
#define LABEL_WIDTH 220

/* What one row shows. Columns are filled from the right, and those that are not in use are NULL. */
typedef struct {
  guint index; /* of the line */
  gboolean heading, differs;
  const char *verb; /* of its button, or NULL */
  char *label;
  char *values[MAX_COLUMNS];
  HbxFate fates[MAX_COLUMNS];
} Line;

typedef struct {
  GtkLabel *mark, *label, *values[MAX_COLUMNS];
  GtkWidget *take;
} Cells;

struct _HbxComparisonTable {
  GtkBox parent_instance;

  GtkListView *view;
  GtkWidget *slider, *header;
  GtkAdjustment *window; /* over the versions between the first and the last */

  gboolean takes, only_differences;
  HbxComparison *comparison;
  GListStore *rows; /* GObject, each with its "line" */
};

G_DEFINE_FINAL_TYPE (HbxComparisonTable, hbx_comparison_table, GTK_TYPE_BOX)

/* Showing a row */

static GtkLabel *
add_label (GtkWidget *box, gboolean expands)
{
  GtkLabel *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                    "single-line-mode", TRUE, "max-width-chars", 1, "hexpand", expands, NULL);

  hbx_label_offer_whole_text (label);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (label));
  return label;
}

static GtkWidget *
new_row (void)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *columns = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 10, NULL);
  Cells *cells = g_new (Cells, 1);

  cells->mark = GTK_LABEL (gtk_label_new ("≠"));
  gtk_box_append (GTK_BOX (row), GTK_WIDGET (cells->mark));
  cells->label = add_label (row, FALSE);
  gtk_widget_set_size_request (GTK_WIDGET (cells->label), LABEL_WIDTH, -1);
  gtk_box_append (GTK_BOX (row), columns);
  for (int i = 0; i < MAX_COLUMNS; i++) {
    GtkWidget *column = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

    gtk_box_append (GTK_BOX (columns), column);
    cells->values[i] = add_label (column, TRUE);
  }
  cells->take = g_object_new (GTK_TYPE_BUTTON, "label", "", "valign", GTK_ALIGN_CENTER, NULL);
  gtk_box_append (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (cells->values[MAX_COLUMNS - 2]))),
                  cells->take);
  g_object_set_data_full (G_OBJECT (row), "cells", cells, g_free);
  return row;
}

static void
set_cell (GtkLabel *label, const char *text, HbxFate fate)
{
  g_autofree char *dropped =
      fate == HBX_FATE_DROPPED ? g_strdup_printf (_ ("%s (dropped by the winner)"), text) : NULL;

  hbx_label_set_line (label, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (label), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  dropped != NULL ? dropped : "", -1);
  hbx_widget_set_style (label, "kept", fate == HBX_FATE_KEPT);
  hbx_widget_set_style (label, "dropped", fate == HBX_FATE_DROPPED);
}

static void
show_line (GtkWidget *row, const Line *line)
{
  const Cells *cells = g_object_get_data (G_OBJECT (row), "cells");
  const char *classes[] = { "line", line->heading ? "heading" : "aspect",
                            line->differs ? "differs" : NULL, NULL };

  gtk_widget_set_css_classes (row, classes);
  gtk_widget_set_opacity (GTK_WIDGET (cells->mark), line->differs);
  hbx_widget_set_accessible_name (cells->mark, line->differs ? _ ("Differs") : _ ("Same"));
  set_cell (cells->label, line->label, HBX_FATE_UNCHANGED);
  for (int i = 0; i < MAX_COLUMNS; i++) {
    gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (cells->values[i])),
                            line->values[i] != NULL);
    set_cell (cells->values[i], line->values[i], line->fates[i]);
  }
  gtk_widget_set_visible (cells->take, line->verb != NULL);
  if (line->verb != NULL) {
    g_autofree char *name = g_strdup_printf ("%s: %s", line->verb, line->label);

    gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (cells->take))), line->verb);
    /* Newer GTK would name it by its label, which every row has. */
    gtk_accessible_reset_relation (GTK_ACCESSIBLE (cells->take),
                                   GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    hbx_widget_set_accessible_name (cells->take, name);
  }
}

static const Line *
get_line (gconstpointer row)
{
  return g_object_get_data (G_OBJECT (row), "line");
}

static void
take_cb (GtkListItem *item, GtkWidget *button)
{
  HbxComparisonTable *self =
      HBX_COMPARISON_TABLE (gtk_widget_get_ancestor (button, HBX_TYPE_COMPARISON_TABLE));

  g_signal_emit_by_name (self, "take",
                         &g_array_index (self->comparison->lines, HbxComparisonLine,
                                         get_line (gtk_list_item_get_item (item))->index));
}

static void
setup_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *row = new_row ();

  HBX_CONNECT (((Cells *) g_object_get_data (G_OBJECT (row), "cells"))->take, "clicked", take_cb,
               item);
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, row);
}

static void
bind_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  show_line (gtk_list_item_get_child (item), get_line (gtk_list_item_get_item (item)));
}

/* Making the rows */

static void
line_free (gpointer data)
{
  Line *line = data;

  g_free (line->label);
  for (int i = 0; i < MAX_COLUMNS; i++)
    g_free (line->values[i]);
  g_free (line);
}

/* The version in @column, or -1. */
static int
get_version (HbxComparisonTable *self, int column)
{
  int count = (int) self->comparison->versions->len;

  if (count <= MAX_COLUMNS || column == MAX_COLUMNS - 1)
    return MAX (count - MAX_COLUMNS + column, -1);
  return column > 0 ? column + (int) (gtk_adjustment_get_value (self->window) + 0.5) : 0;
}

/* NULL if there is nothing to take on this line. */
static const char *
get_verb (const HbxComparisonLine *line, guint count)
{
  int theirs = line->parts[count - 2], mine = line->parts[count - 1];

  if (!line->differs)
    return NULL;
  if (!line->heading)
    return line->key.field != NULL ? _ ("Take →") : NULL;
  if (mine == HBX_NO_PART)
    return NULL;
  if (theirs == HBX_ABSENT)
    return _ ("Delete Part");
  return mine == HBX_ABSENT ? _ ("Add Part →") : _ ("Take Part →");
}

static GObject *
new_item (HbxComparisonTable *self, guint index)
{
  const HbxComparison *comparison = self->comparison;
  const HbxComparisonLine *source = &g_array_index (comparison->lines, HbxComparisonLine, index);
  Line line = { index, source->heading, source->differs,
                self->takes ? get_verb (source, comparison->versions->len) : NULL,
                hbx_comparison_dup_label (comparison, source) };
  GObject *item = g_object_new (G_TYPE_OBJECT, NULL);

  for (int i = 0; i < MAX_COLUMNS; i++) {
    int version = get_version (self, i);

    line.values[i] = version >= 0 ? hbx_comparison_dup_value (comparison, source, version) : NULL;
    if (version >= 0 && !self->takes)
      line.fates[i] = hbx_comparison_get_fate (comparison, source, version);
  }
  g_object_set_data_full (item, "line", g_memdup2 (&line, sizeof line), line_free);
  return item;
}

static gboolean
items_equal (gconstpointer first, gconstpointer second)
{
  const Line *a = get_line (first), *b = get_line (second);
  gboolean equal = a->index == b->index && a->heading == b->heading && a->differs == b->differs &&
                   a->verb == b->verb && g_str_equal (a->label, b->label);

  for (int i = 0; equal && i < MAX_COLUMNS; i++)
    equal = g_strcmp0 (a->values[i], b->values[i]) == 0 && a->fates[i] == b->fates[i];
  return equal;
}

static void
show_lines (HbxComparisonTable *self)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  Line titles = { .heading = TRUE, .label = _ ("Field") };

  for (int i = 0; i < MAX_COLUMNS; i++)
    if (get_version (self, i) >= 0)
      titles.values[i] =
          g_array_index (self->comparison->versions, HbxVersion, get_version (self, i)).file->title;
  show_line (self->header, &titles);
  for (guint i = 0; i < self->comparison->lines->len; i++)
    if (!self->only_differences ||
        g_array_index (self->comparison->lines, HbxComparisonLine, i).differs)
      g_ptr_array_add (items, new_item (self, i));
  hbx_list_replace (self->rows, items, items_equal);
}

void
hbx_comparison_table_show (HbxComparisonTable *self, HbxComparison *comparison,
                           gboolean only_differences)
{
  g_autoptr (HbxComparison) old G_GNUC_UNUSED = self->comparison;
  guint count = MAX (comparison->versions->len, MAX_COLUMNS);

  self->comparison = hbx_comparison_ref (comparison);
  self->only_differences = only_differences;
  gtk_widget_set_visible (self->slider, count > MAX_COLUMNS);
  gtk_adjustment_configure (self->window, gtk_adjustment_get_value (self->window), 0, count - 2, 1,
                            MAX_COLUMNS - 2, MAX_COLUMNS - 2);
  show_lines (self);
}

static void
hbx_comparison_table_set_property (GObject *object, guint id, const GValue *value,
                                   GParamSpec *pspec)
{
  HBX_COMPARISON_TABLE (object)->takes = g_value_get_boolean (value);
}

static void
hbx_comparison_table_finalize (GObject *object)
{
  g_clear_pointer (&HBX_COMPARISON_TABLE (object)->comparison, hbx_comparison_unref);
  G_OBJECT_CLASS (hbx_comparison_table_parent_class)->finalize (object);
}

static void
hbx_comparison_table_class_init (HbxComparisonTableClass *klass)
{
  G_OBJECT_CLASS (klass)->set_property = hbx_comparison_table_set_property;
  G_OBJECT_CLASS (klass)->finalize = hbx_comparison_table_finalize;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_boolean ("takes", NULL, NULL, FALSE, G_PARAM_WRITABLE));
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "comparison");
  HBX_SIGNAL (klass, "take", G_TYPE_POINTER);
  HBX_TEMPLATE (klass, "hbx-comparison-table.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxComparisonTable, view, slider, window);
  HBX_TEMPLATE_CALLBACKS (klass, show_lines);
}

static void
hbx_comparison_table_init (HbxComparisonTable *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkNoSelection) model = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (factory, "setup", G_CALLBACK (setup_cb), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cb), NULL);
  self->rows = g_list_store_new (G_TYPE_OBJECT);
  model = gtk_no_selection_new (G_LIST_MODEL (self->rows));
  gtk_list_view_set_factory (self->view, factory);
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (model));
  self->header = new_row ();
  gtk_box_prepend (GTK_BOX (self), self->header);
}
