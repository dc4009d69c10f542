#include "hbx-calculator-page.h"

#include <glib/gi18n.h>

#include "hbx-choice-view.h"
#include "hbx-chooser.h"
#include "hbx-filter-inspector.h"
#include "hbx-filter-selection.h"
#include "hbx-object.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxCalculatorPage {
  HbxPage parent_instance;

  HbxFilterSelection *selection;

  HbxChooser *game;
  GtkFlowBox *palette;
  HbxFilterInspector *inspector;
};

G_DEFINE_FINAL_TYPE (HbxCalculatorPage, hbx_calculator_page, HBX_TYPE_PAGE)

static void
add_layer (HbxCalculatorPage *self, HbxGame game, int layer)
{
  const HbxColour *colour = hbx_layer_get_colour (game, layer);
  g_autofree char *label = hbx_format_named (hbx_layer_get_name, game, layer);
  g_autoptr (HbxChoice) choice =
      hbx_choice_new (layer, label, colour != NULL ? _ (colour->name) : NULL, colour);
  HbxChoiceView *view = g_object_new (HBX_TYPE_CHOICE_VIEW, NULL);

  hbx_choice_view_set_choice (view, choice, TRUE);
  gtk_flow_box_append (self->palette, GTK_WIDGET (view));
  hbx_widget_set_accessible_name (gtk_widget_get_parent (GTK_WIDGET (view)), label);
}

static void
show_game (HbxCalculatorPage *self, HbxGame game)
{
  GtkFlowBoxChild *child;

  hbx_chooser_set_value (self->game, game);
  while ((child = gtk_flow_box_get_child_at_index (self->palette, 0)) != NULL)
    gtk_flow_box_remove (self->palette, GTK_WIDGET (child));
  for (int layer = 0; layer < hbx_layer_get_count (game); layer++)
    add_layer (self, game, layer);
}

/* Not the flow box's own selection, which the Tab key would move. */
static void
mark_current (GtkFlowBoxChild *child, gboolean current)
{
  hbx_choice_view_set_ticked (HBX_CHOICE_VIEW (gtk_flow_box_child_get_child (child)), current);
  if (current)
    gtk_widget_set_state_flags (GTK_WIDGET (child), GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags (GTK_WIDGET (child), GTK_STATE_FLAG_SELECTED);
}

static void
update (HbxCalculatorPage *self)
{
  HbxGame game = hbx_filter_selection_get_game (self->selection);
  HbxFilter filter = hbx_filter_selection_get_filter (self->selection);
  GtkFlowBoxChild *child;

  if (hbx_chooser_get_value (self->game) != game)
    show_game (self, game);
  for (int layer = 0; (child = gtk_flow_box_get_child_at_index (self->palette, layer)) != NULL;
       layer++)
    mark_current (child, layer == (int) hbx_filter_get (filter, HBX_FILTER_LAYER));
}

static void
game_picked_cb (HbxCalculatorPage *self, gint64 game)
{
  hbx_filter_selection_set_game (self->selection, (HbxGame) game);
}

static void
layer_activated_cb (HbxCalculatorPage *self, GtkFlowBoxChild *child)
{
  g_object_set (self->selection, "layer", gtk_flow_box_child_get_index (child), NULL);
}

static void
hbx_calculator_page_finalize (GObject *object)
{
  g_clear_object (&HBX_CALCULATOR_PAGE (object)->selection);
  G_OBJECT_CLASS (hbx_calculator_page_parent_class)->finalize (object);
}

static void
hbx_calculator_page_class_init (HbxCalculatorPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_calculator_page_finalize;
  HBX_TEMPLATE (klass, "hbx-calculator-page.ui", HBX_TYPE_CHOOSER, HBX_TYPE_FILTER_INSPECTOR);
  HBX_TEMPLATE_CHILDREN (klass, HbxCalculatorPage, game, palette, inspector);
  HBX_TEMPLATE_CALLBACKS (klass, game_picked_cb, layer_activated_cb);
}

static void
hbx_calculator_page_init (HbxCalculatorPage *self)
{
  self->selection = hbx_filter_selection_new_free (HBX_GAME_OBLIVION, HBX_LAYER_STATIC);
  gtk_widget_init_template (GTK_WIDGET (self));
  g_object_set (self->inspector, "model", self->selection, NULL);
  hbx_chooser_set_game_choices (self->game);
  show_game (self, HBX_GAME_OBLIVION);
  HBX_CONNECT (self->selection, "changed", update, self);
  update (self);
}
