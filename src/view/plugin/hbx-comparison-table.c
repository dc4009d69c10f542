#include "hbx-comparison-table.h"

#include <glib/gi18n.h>

#include "hbx-alignment.h"
#include "hbx-comparison.h"
#include "hbx-object.h"
#include "hbx-rows.h"
#include "hbx-widget.h"

struct _HbxComparisonTable {
  GtkBox parent_instance;

  GListStore *rows; /* GObject, each with its "line" */
  GtkWidget *header;
};

G_DEFINE_FINAL_TYPE (HbxComparisonTable, hbx_comparison_table, GTK_TYPE_BOX)

static GtkWidget *
new_row (void)
{
  static const char *const ids[] = { "mark", "label", "mine", "take", "theirs" };
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/dev/hitbox/Hitbox/hbx-comparison-row.ui");
  GObject *row = gtk_builder_get_object (builder, "row");

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    g_object_set_data (row, ids[i], gtk_builder_get_object (builder, ids[i]));
  return GTK_WIDGET (g_object_ref (row));
}

static gpointer
get_data (gpointer object, const char *key)
{
  return g_object_get_data (object, key);
}

static void
set_cell (GtkWidget *row, const char *id, const char *text)
{
  hbx_label_set_line (get_data (row, id), text);
  gtk_widget_set_tooltip_text (get_data (row, id), text);
}

static void
take_cb (GtkListItem *item, GtkWidget *button)
{
  g_signal_emit_by_name (get_data (button, "table"), "take",
                         get_data (gtk_list_item_get_item (item), "line"));
}

static void
setup_cb (GtkListItemFactory *factory, GtkListItem *item, HbxComparisonTable *self)
{
  g_autoptr (GtkWidget) row = new_row ();

  g_object_set_data (get_data (row, "take"), "table", self);

  HBX_CONNECT (get_data (row, "take"), "clicked", take_cb, item);
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, row);
}

/* NULL if there is nothing to take on this line. */
static const char *
get_verb (const HbxComparisonLine *line)
{
  if (!line->differs)
    return NULL;
  if (!line->heading)
    return line->field != NULL ? _ ("← Take") : NULL;
  if (line->parts[HBX_SIDE_MINE] == HBX_NO_PART)
    return NULL;
  if (line->parts[HBX_SIDE_THEIRS] == HBX_ABSENT)
    return _ ("Delete Part");
  return line->parts[HBX_SIDE_MINE] == HBX_ABSENT ? _ ("← Add Part") : _ ("← Take Part");
}

static void
bind_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  const HbxComparisonLine *line = get_data (gtk_list_item_get_item (item), "line");
  GtkWidget *row = gtk_list_item_get_child (item), *take = get_data (row, "take");
  const char *verb = get_verb (line);
  const char *classes[] = { "line", line->heading ? "heading" : "aspect",
                            line->differs ? "differs" : NULL, NULL };

  gtk_widget_set_css_classes (row, classes);
  gtk_widget_set_opacity (get_data (row, "mark"), line->differs);
  hbx_widget_set_accessible_name (get_data (row, "mark"),
                                  line->differs ? _ ("Differs") : _ ("Same"));
  set_cell (row, "label", line->label);
  set_cell (row, "mine", line->values[HBX_SIDE_MINE]);
  set_cell (row, "theirs", line->values[HBX_SIDE_THEIRS]);
  gtk_widget_set_visible (take, verb != NULL);
  if (verb != NULL) {
    g_autofree char *name = g_strdup_printf ("%s: %s", verb, line->label);

    gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (take))), verb);
    hbx_widget_set_accessible_name (take, name);
  }
}

void
hbx_comparison_table_set_titles (HbxComparisonTable *self, const char *mine, const char *theirs)
{
  set_cell (self->header, "mine", mine);
  set_cell (self->header, "theirs", theirs);
}

static gboolean
rows_equal (gconstpointer a, gconstpointer b)
{
  return hbx_comparison_line_equal (get_data ((gpointer) a, "line"),
                                    get_data ((gpointer) b, "line"));
}

void
hbx_comparison_table_set_lines (HbxComparisonTable *self, const GPtrArray *lines,
                                gboolean only_differences)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < lines->len; i++) {
    HbxComparisonLine *line = lines->pdata[i];

    if (line->differs || !only_differences) {
      g_ptr_array_add (rows, g_object_new (G_TYPE_OBJECT, NULL));
      g_object_set_data_full (rows->pdata[rows->len - 1], "line", hbx_comparison_line_ref (line),
                              hbx_comparison_line_unref);
    }
  }
  hbx_list_replace (self->rows, rows, rows_equal);
}

static void
hbx_comparison_table_class_init (HbxComparisonTableClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "comparison");
  HBX_SIGNAL (klass, "take", G_TYPE_POINTER);
}

static void
hbx_comparison_table_init (HbxComparisonTable *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkWidget) header = new_row ();
  GtkWidget *view;

  g_signal_connect (factory, "setup", G_CALLBACK (setup_cb), self);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cb), NULL);
  self->rows = g_list_store_new (G_TYPE_OBJECT);
  view = gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->rows))),
                            factory);
  hbx_widget_set_accessible_name (view, _ ("Comparison"));
  self->header = header;
  gtk_widget_set_css_classes (header, (const char *[]){ "line", "heading", "titles", NULL });
  gtk_widget_set_opacity (get_data (header, "mark"), 0);
  set_cell (header, "label", _ ("Field"));
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), header);
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "vexpand",
                                                TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}
