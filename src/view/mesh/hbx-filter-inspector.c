#include "hbx-filter-inspector.h"

#include <glib/gi18n.h>

#include "hbx-bit-diagram.h"
#include "hbx-chooser.h"
#include "hbx-drift-notice.h"
#include "hbx-filter-text.h"
#include "hbx-physics-panel.h"
#include "hbx-tools-notice.h"
#include "hbx-value-entry.h"

struct _HbxFilterInspector {
  GtkWidget parent_instance;

  HbxFilterSelection *selection;
  gboolean updating;
  /* What the two dropdowns were last filled for. */
  HbxGame game;
  gboolean biped;

  GtkLabel *title;
  GtkLabel *subtitle;
  GtkWidget *inherit_note;
  HbxDriftNotice *drift;
  GtkWidget *form;
  HbxChooser *layer;
  GtkLabel *layer_hint;
  HbxChooser *part;
  GtkLabel *part_hint;
  GtkCheckButton *link;
  GtkCheckButton *no_collision;
  GtkCheckButton *scaled;
  HbxValueEntry *group;
  HbxValueEntry *value;
  GtkLabel *decimal;
  HbxBitDiagram *diagram;
  GtkMenuButton *tools_button;
  HbxToolsNotice *tools;
  HbxPhysicsPanel *physics;
};

G_DEFINE_FINAL_TYPE (HbxFilterInspector, hbx_filter_inspector, GTK_TYPE_WIDGET)

static HbxChoice *
new_layer_choice (HbxFilterInspector *self, int layer)
{
  return hbx_choice_new_named (hbx_layer_get_name, self->game, layer,
                               hbx_layer_get_colour (self->game, layer));
}

static HbxChoice *
new_part_choice (HbxFilterInspector *self, int part)
{
  g_autofree char *label = NULL;

  if (!self->biped) {
    label = hbx_describe_position ((guint) part);
    return hbx_choice_new (part, label, NULL, NULL);
  }
  if (!hbx_biped_part_is_inferred (self->game, part))
    return hbx_choice_new_named (hbx_biped_part_get_name, self->game, part, NULL);
  label = hbx_format_named (hbx_biped_part_get_name, self->game, part);
  return hbx_choice_new (part, label, _ ("inferred"), NULL);
}

static void
fill (HbxFilterInspector *self, HbxChooser *chooser, int count,
      HbxChoice *(*new_choice) (HbxFilterInspector *self, int value))
{
  g_autoptr (GListStore) choices = g_list_store_new (HBX_TYPE_CHOICE);

  for (int value = 0; value < count; value++) {
    g_autoptr (HbxChoice) choice = new_choice (self, value);

    g_list_store_append (choices, choice);
  }
  hbx_chooser_set_choices (chooser, G_LIST_MODEL (choices));
}

static void
update_choices (HbxFilterInspector *self)
{
  HbxGame game = hbx_filter_selection_get_game (self->selection);
  gboolean biped = hbx_filter_selection_is_biped (self->selection);

  if (game == self->game && biped == self->biped)
    return;
  self->game = game;
  self->biped = biped;
  fill (self, self->layer, hbx_layer_get_count (game), new_layer_choice);
  fill (self, self->part, HBX_N_BIPED_PARTS, new_part_choice);
}

static void
set_or_hide (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

static void
update_heading (HbxFilterInspector *self)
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
  set_or_hide (self->title, title);
  set_or_hide (self->subtitle, subtitle);
  gtk_widget_set_visible (self->inherit_note,
                          rows->len == 1 && hbx_filter_row_get_inherits (rows->pdata[0]));
}

static void
update_chooser (HbxFilterInspector *self, HbxChooser *chooser, HbxFilterField field)
{
  guint value;

  if (hbx_filter_selection_get_field (self->selection, field, &value))
    hbx_chooser_set_value (chooser, value);
  else
    hbx_chooser_set_mixed (chooser);
}

static const char *
explain_part (HbxFilterInspector *self)
{
  if (!self->biped)
    return hbx_chooser_get_mixed (self->layer) ? _ ("a limb only on biped layers")
                                               : _ ("on this layer, a place in a chain");
  if (!hbx_chooser_get_mixed (self->part) &&
      hbx_biped_part_is_inferred (self->game, (int) hbx_chooser_get_value (self->part)))
    return _ ("this name is not documented");
  return _ ("which limb this is");
}

static void
update_hints (HbxFilterInspector *self)
{
  g_autofree char *colour =
      hbx_describe_colour ((int) hbx_chooser_get_value (self->layer), self->game);

  gtk_label_set_text (self->layer_hint,
                      hbx_chooser_get_mixed (self->layer) ? _ ("several layers") : colour);
  gtk_label_set_text (self->part_hint, explain_part (self));
}

static void
update_flag (HbxFilterInspector *self, GtkCheckButton *button, HbxFilterField field)
{
  guint value;
  gboolean same = hbx_filter_selection_get_field (self->selection, field, &value);

  gtk_check_button_set_active (button, same && value != 0);
  gtk_check_button_set_inconsistent (button, !same);
}

static void
update_numbers (HbxFilterInspector *self)
{
  HbxFilter filter = hbx_filter_selection_get_filter (self->selection);
  guint32 mixed = hbx_filter_selection_get_mixed_bits (self->selection);
  g_autofree char *group = g_strdup_printf ("%u", hbx_filter_get (filter, HBX_FILTER_GROUP));
  g_autofree char *value = hbx_filter_format (filter);
  g_autofree char *decimal = g_strdup_printf (_ ("%u in decimal"), filter);

  if (hbx_filter_get (mixed, HBX_FILTER_GROUP) != 0)
    hbx_value_entry_set_mixed (self->group);
  else
    hbx_value_entry_set_value (self->group, group);
  if (mixed != 0)
    hbx_value_entry_set_mixed (self->value);
  else
    hbx_value_entry_set_value (self->value, value);
  gtk_label_set_text (self->decimal, mixed != 0 ? _ ("a value replaces every field") : decimal);
  hbx_bit_diagram_set_filter (self->diagram, filter, mixed);
}

static void
update (HbxFilterInspector *self)
{
  self->updating = TRUE;
  update_heading (self);
  update_choices (self);
  update_chooser (self, self->layer, HBX_FILTER_LAYER);
  update_chooser (self, self->part, HBX_FILTER_PART);
  update_hints (self);
  update_flag (self, self->link, HBX_FILTER_LINK);
  update_flag (self, self->no_collision, HBX_FILTER_NO_COLLISION);
  update_flag (self, self->scaled, HBX_FILTER_SCALED);
  update_numbers (self);
  gtk_widget_set_visible (self->form, !hbx_filter_selection_is_empty (self->selection));
  self->updating = FALSE;
}

void
hbx_filter_inspector_bind (HbxFilterInspector *self, HbxFilterSelection *selection)
{
  self->selection = g_object_ref (selection);
  g_signal_connect_object (selection, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  hbx_drift_notice_bind (self->drift, selection);
  hbx_tools_notice_bind (self->tools, selection, self->tools_button);
  hbx_physics_panel_bind (self->physics, selection);
  update (self);
}

void
hbx_filter_inspector_commit (HbxFilterInspector *self)
{
  hbx_value_entry_commit (self->group);
  hbx_value_entry_commit (self->value);
  hbx_physics_panel_commit (self->physics);
}

static void
picked_cb (HbxFilterInspector *self, gint64 value, HbxChooser *chooser)
{
  hbx_filter_selection_set_field (
      self->selection, chooser == self->layer ? HBX_FILTER_LAYER : HBX_FILTER_PART, (guint) value);
}

static void
flag_toggled_cb (HbxFilterInspector *self, GtkCheckButton *button)
{
  HbxFilterField field = HBX_FILTER_SCALED;

  if (self->updating)
    return;
  if (button == self->link)
    field = HBX_FILTER_LINK;
  else if (button == self->no_collision)
    field = HBX_FILTER_NO_COLLISION;
  hbx_filter_selection_set_field (self->selection, field, gtk_check_button_get_active (button));
}

static char *
commit_group_cb (HbxFilterInspector *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  guint group;

  if (!hbx_filter_parse_field (HBX_FILTER_GROUP, self->game, text, &group, &error))
    return g_strdup (error->message);
  hbx_filter_selection_set_field (self->selection, HBX_FILTER_GROUP, group);
  return NULL;
}

static char *
commit_value_cb (HbxFilterInspector *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  HbxFilter filter;

  if (!hbx_filter_parse (text, &filter, &error))
    return g_strdup (error->message);
  hbx_filter_selection_set_filter (self->selection, filter);
  return NULL;
}

static void
hbx_filter_inspector_dispose (GObject *object)
{
  GtkWidget *column = gtk_widget_get_first_child (GTK_WIDGET (object));

  g_clear_pointer (&column, gtk_widget_unparent);
  g_clear_object (&HBX_FILTER_INSPECTOR (object)->selection);
  G_OBJECT_CLASS (hbx_filter_inspector_parent_class)->dispose (object);
}

static void
hbx_filter_inspector_class_init (HbxFilterInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hbx_filter_inspector_dispose;
  g_type_ensure (HBX_TYPE_BIT_DIAGRAM);
  g_type_ensure (HBX_TYPE_CHOOSER);
  g_type_ensure (HBX_TYPE_DRIFT_NOTICE);
  g_type_ensure (HBX_TYPE_PHYSICS_PANEL);
  g_type_ensure (HBX_TYPE_TOOLS_NOTICE);
  g_type_ensure (HBX_TYPE_VALUE_ENTRY);
  gtk_widget_class_set_css_name (widget_class, "filterinspector");
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-filter-inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, title);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, subtitle);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, inherit_note);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, drift);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, form);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, layer);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, layer_hint);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, part);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, part_hint);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, link);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, no_collision);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, scaled);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, group);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, value);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, decimal);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, diagram);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, tools_button);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, tools);
  gtk_widget_class_bind_template_child (widget_class, HbxFilterInspector, physics);
  gtk_widget_class_bind_template_callback (widget_class, picked_cb);
  gtk_widget_class_bind_template_callback (widget_class, flag_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, commit_group_cb);
  gtk_widget_class_bind_template_callback (widget_class, commit_value_cb);
}

static void
hbx_filter_inspector_init (HbxFilterInspector *self)
{
  self->game = HBX_GAME_DETECT;
  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_chooser_set_range (self->layer, 0, HBX_N_LAYERS - 1);
}
