#include "hbx-filter-inspector.h"

#include <glib/gi18n.h>

#include "hbx-bit-diagram.h"
#include "hbx-body-fields.h"
#include "hbx-drift-notice.h"
#include "hbx-field-row.h"
#include "hbx-field-section.h"
#include "hbx-filter-selection.h"
#include "hbx-filter-text.h"
#include "hbx-layer-note.h"
#include "hbx-layers.h"
#include "hbx-physics-panel.h"
#include "hbx-shape-panel.h"
#include "hbx-template.h"
#include "hbx-tools-notice.h"
#include "hbx-widget.h"

struct _HbxFilterInspector {
  HbxPane parent_instance;

  HbxFilterSelection *selection;

  GtkLabel *title;
  GtkLabel *subtitle;
  GtkWidget *inherit_note;
  GtkWidget *form, *divide, *scroller;
  HbxBitDiagram *diagram;
  HbxFieldRow *layer;
  HbxLayerNote *layer_note;
  GtkMenuButton *tools_button;
  HbxToolsNotice *tools;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxFilterInspector, hbx_filter_inspector, HBX_TYPE_PANE)

/* The template binds each hint to its field's property through one of these. */

static void
read_field (HbxFilterInspector *self, const char *key, HbxFieldState *state)
{
  hbx_field_model_read (HBX_FIELD_MODEL (self->selection), hbx_body_find_field (key), state);
}

static char *
explain_layer (HbxFilterInspector *self, int layer)
{
  HbxMeshDocument *document = hbx_filter_selection_get_document (self->selection);
  HbxGame game = hbx_filter_selection_get_game (self->selection);
  g_autofree char *colour = hbx_describe_colour (layer, game);
  g_auto (HbxFieldState) state = { 0 };

  read_field (self, "layer", &state);
  if (state.mixed)
    return g_strdup (_ ("several layers"));
  if (hbx_layer_is_inferred (document != NULL ? hbx_mesh_document_get_mesh (document)->layer_names
                                              : NULL,
                             game, layer))
    /* Translators: %s is a text such as "red in the CS". */
    return g_strdup_printf (_ ("name inferred; %s"), colour);
  return g_steal_pointer (&colour);
}

static char *
explain_part (HbxFilterInspector *self, int layer, int part, gboolean link)
{
  g_auto (HbxFieldState) layers = { 0 };
  g_auto (HbxFieldState) parts = { 0 };

  read_field (self, "layer", &layers);
  read_field (self, "part", &parts);
  if (parts.naming == HBX_GAME_DETECT)
    return g_strdup (layers.mixed ? _ ("a limb only on biped layers")
                     : link       ? _ ("its position in a chain")
                                  : "");
  return g_strdup (!parts.mixed && hbx_biped_part_is_inferred (parts.naming, part)
                       ? _ ("this name is not documented")
                       : "");
}

static char *
explain_value (HbxFilterInspector *self, guint value)
{
  if (hbx_filter_selection_get_mixed_bits (self->selection) != 0)
    return g_strdup (_ ("a value replaces every field"));
  return g_strdup_printf (_ ("%u in decimal"), value);
}

static void
show_layer (HbxFilterInspector *self)
{
  HbxMeshDocument *document = hbx_filter_selection_get_document (self->selection);
  HbxLayerTable *table = document != NULL ? hbx_mesh_document_get_layers (document) : NULL;
  g_auto (HbxFieldState) state = { 0 };

  hbx_field_row_offer_layers (self->layer, table);
  if (table != NULL)
    read_field (self, "layer", &state);
  hbx_layer_note_show (
      self->layer_note, table,
      state.count > 0 && !state.mixed ? hbx_layer_table_find (table, (int) state.number) : NULL);
}

static void
update (HbxFilterInspector *self)
{
  GPtrArray *rows = hbx_filter_selection_get_rows (self->selection);
  g_autofree char *title = NULL;
  g_autofree char *subtitle = NULL;

  if (hbx_filter_selection_is_empty (self->selection)) {
    title = g_strdup (_ ("Nothing selected"));
    subtitle = g_strdup (_ ("Select a row to edit its filter"));
  } else if (rows->len == 1) {
    title = hbx_describe_row (rows->pdata[0]);
    subtitle = hbx_describe_block (rows->pdata[0]);
  } else if (rows->len > 1) {
    title = g_strdup_printf (ngettext ("%u selected", "%u selected", rows->len), rows->len);
    subtitle = g_strdup (_ ("Only the edited field changes"));
  }
  hbx_label_set_or_hide (self->title, title);
  hbx_label_set_or_hide (self->subtitle, subtitle);
  gtk_widget_set_visible (self->inherit_note,
                          rows->len == 1 && hbx_filter_row_get_inherits (rows->pdata[0]));
  gtk_widget_set_visible (self->form, !hbx_filter_selection_is_empty (self->selection));
  show_layer (self);
  hbx_bit_diagram_set_filter (self->diagram, hbx_filter_selection_get_filter (self->selection),
                              hbx_filter_selection_get_mixed_bits (self->selection));
}

void
hbx_filter_inspector_use_tool (HbxFilterInspector *self, const char *name)
{
  g_autofree char *action = g_strconcat ("tools.", name, NULL);

  gtk_widget_activate_action (GTK_WIDGET (self), action, NULL);
}

static void
hbx_filter_inspector_bind (HbxPane *pane, gpointer selection)
{
  HbxFilterInspector *self = HBX_FILTER_INSPECTOR (pane);
  gboolean has_file = hbx_filter_selection_get_document (selection) != NULL;

  hbx_field_view_aim_all (GTK_WIDGET (self), selection);
  gtk_widget_set_visible (GTK_WIDGET (self->tools_button), has_file);
  gtk_widget_set_visible (self->divide, has_file);
  gtk_widget_set_visible (self->scroller, has_file);
  hbx_bit_diagram_set_labelled (self->diagram, !has_file);
  hbx_tools_notice_attach (self->tools, GTK_WIDGET (self), self->tools_button);
}

static void
hbx_filter_inspector_class_init (HbxFilterInspectorClass *klass)
{
  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxFilterInspector, selection);
  HBX_PANE_CLASS (klass)->bind = hbx_filter_inspector_bind;
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (update);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "filterinspector");
  HBX_TEMPLATE (klass, "hbx-filter-inspector.ui", HBX_TYPE_BIT_DIAGRAM, HBX_TYPE_DRIFT_NOTICE,
                HBX_TYPE_FIELD_ROW, HBX_TYPE_FILTER_SELECTION, HBX_TYPE_PHYSICS_PANEL,
                HBX_TYPE_TOOLS_NOTICE, HBX_TYPE_FIELD_SECTION, HBX_TYPE_SHAPE_PANEL,
                HBX_TYPE_LAYER_NOTE);
  HBX_TEMPLATE_CHILDREN (klass, HbxFilterInspector, title, subtitle, inherit_note, form, divide,
                         scroller, diagram, tools_button, tools, layer, layer_note);
  HBX_TEMPLATE_CALLBACKS (klass, explain_layer, explain_part, explain_value);
}
