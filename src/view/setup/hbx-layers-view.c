#include "hbx-layers-view.h"

#include <glib/gi18n.h>

#include "hbx-columns.h"
#include "hbx-layer-note.h"
#include "hbx-object.h"
#include "hbx-swatch.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxLayersView {
  GtkBox parent_instance;

  GtkWidget *empty, *tables;
  GtkColumnView *view;
  GtkSingleSelection *selection;
  HbxLayerNote *note;
};

G_DEFINE_FINAL_TYPE (HbxLayersView, hbx_layers_view, GTK_TYPE_BOX)

/* A row has its "layer", and keeps the "table" of that alive. */
static const HbxLayer *
get_layer (gpointer row)
{
  return row != NULL ? g_object_get_data (row, "layer") : NULL;
}

static GtkWidget *
create_name (GtkListItem *item, gpointer data)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_box_append (GTK_BOX (box), g_object_new (HBX_TYPE_SWATCH, NULL));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  return box;
}

static void
show_name (GtkWidget *box, gpointer row, gpointer data)
{
  const HbxLayer *layer = get_layer (row);
  g_autofree char *name =
      layer != NULL ? g_strdup_printf ("%d %s", layer->index, layer->name) : NULL;

  hbx_swatch_set_colour (HBX_SWATCH (gtk_widget_get_first_child (box)),
                         layer != NULL && layer->colour.name != NULL ? &layer->colour : NULL);
  hbx_label_set_line (GTK_LABEL (gtk_widget_get_last_child (box)), name);
}

static char *
dup_source (gpointer row, gpointer data)
{
  return hbx_layer_describe_source (get_layer (row));
}

static void
show_layer (HbxLayersView *self)
{
  GObject *row = gtk_single_selection_get_selected_item (self->selection);

  hbx_layer_note_show (self->note, row != NULL ? g_object_get_data (row, "table") : NULL,
                       get_layer (row));
}

void
hbx_layers_view_show (HbxLayersView *self, HbxLayerTable *table)
{
  g_autoptr (GListStore) rows = g_list_store_new (G_TYPE_OBJECT);

  for (guint i = 0; table != NULL && i < table->layers->len; i++) {
    GObject *row = g_object_new (G_TYPE_OBJECT, NULL);

    g_object_set_data (row, "layer", &g_array_index (table->layers, HbxLayer, i));
    g_object_set_data_full (row, "table", hbx_layer_table_ref (table),
                            (GDestroyNotify) hbx_layer_table_unref);
    hbx_list_take (rows, row);
  }
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (rows));
  gtk_widget_set_visible (self->empty, table == NULL);
  gtk_widget_set_visible (self->tables, table != NULL);
  show_layer (self);
}

static void
hbx_layers_view_dispose (GObject *object)
{
  HbxLayersView *self = HBX_LAYERS_VIEW (object);

  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_LAYERS_VIEW);
  G_OBJECT_CLASS (hbx_layers_view_parent_class)->dispose (object);
}

static void
hbx_layers_view_class_init (HbxLayersViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_layers_view_dispose;
  HBX_TEMPLATE (klass, "hbx-layers-view.ui", HBX_TYPE_LAYER_NOTE);
  HBX_TEMPLATE_CHILDREN (klass, HbxLayersView, empty, tables, view, selection, note);
  HBX_TEMPLATE_CALLBACKS (klass, show_layer);
}

static void
hbx_layers_view_init (HbxLayersView *self)
{
  static const HbxCellType names = { NULL, create_name, show_name }, sources = { dup_source };

  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_columns_add (self->view, _ ("Layer"), TRUE, &names, NULL);
  hbx_columns_add (self->view, _ ("Source"), TRUE, &sources, NULL);
}
