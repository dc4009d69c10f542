#include "hbx-legend.h"

#include <glib/gi18n.h>

#include "hbx-object.h"
#include "hbx-swatch.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxLegend {
  GtkBox parent_instance;

  HbxStage *stage;
  GtkFlowBox *entries;
  GtkBuilder *built[HBX_N_KEYS]; /* the widgets of each key in use */
};

HBX_DEFINE_TEMPLATE_TYPE (HbxLegend, hbx_legend, GTK_TYPE_BOX)

static int
get_key (gpointer widget)
{
  return GPOINTER_TO_INT (g_object_get_data (widget, "hbx-key"));
}

static void
toggled_cb (HbxLegend *self, GtkCheckButton *shown)
{
  hbx_stage_set_hidden (self->stage, get_key (shown), !gtk_check_button_get_active (shown));
}

static void
isolate_cb (HbxLegend *self, GtkButton *button)
{
  hbx_stage_isolate (self->stage, get_key (button));
}

static gpointer
get_widget (HbxLegend *self, int key, const char *id)
{
  return gtk_builder_get_object (self->built[key], id);
}

static void
add_entry (HbxLegend *self, int key, int position)
{
  self->built[key] = gtk_builder_new_from_resource ("/dev/hitbox/Hitbox/hbx-legend-entry.ui");
  g_object_set_data (get_widget (self, key, "shown"), "hbx-key", GINT_TO_POINTER (key));
  g_object_set_data (get_widget (self, key, "isolate"), "hbx-key", GINT_TO_POINTER (key));
  g_signal_connect_swapped (get_widget (self, key, "shown"), "toggled", G_CALLBACK (toggled_cb),
                            self);
  g_signal_connect_swapped (get_widget (self, key, "isolate"), "clicked", G_CALLBACK (isolate_cb),
                            self);
  gtk_flow_box_insert (self->entries, get_widget (self, key, "entry"), position);
}

static void
name_control (gpointer control, const char *text)
{
  if (g_strcmp0 (gtk_widget_get_tooltip_text (control), text) == 0)
    return;
  gtk_widget_set_tooltip_text (control, text);
  hbx_widget_set_accessible_name (control, text);
}

static void
update_entry (HbxLegend *self, int key, guint bodies)
{
  g_autofree char *name = hbx_stage_describe_key (self->stage, key);
  g_autofree char *count = g_strdup_printf ("×%u", bodies);
  g_autofree char *show =
      g_strdup_printf (ngettext ("Show %s (%u body)", "Show %s (%u bodies)", bodies), name, bodies);
  g_autofree char *isolate = g_strdup_printf (_ ("Show only %s, or all again"), name);

  hbx_swatch_set_colour (get_widget (self, key, "swatch"), hbx_stage_get_colour (self->stage, key));
  gtk_label_set_text (get_widget (self, key, "name"), name);
  gtk_label_set_text (get_widget (self, key, "count"), count);
  /* Beside a part's name, the count would be taken for its damage multiplier. */
  gtk_widget_set_visible (get_widget (self, key, "count"),
                          hbx_stage_get_paint (self->stage, key) == NULL);
  name_control (get_widget (self, key, "shown"), show);
  name_control (get_widget (self, key, "isolate"), isolate);
  gtk_check_button_set_active (get_widget (self, key, "shown"),
                               !hbx_stage_get_hidden (self->stage, key));
}

static void
changed_cb (HbxLegend *self)
{
  HbxScene *scene = hbx_stage_get_scene (self->stage);
  const HbxBody *last[HBX_N_KEYS] = { NULL };
  guint bodies[HBX_N_KEYS] = { 0 };
  int position = 0;

  for (guint i = 0; scene != NULL && i < scene->pieces->len; i++) {
    const HbxPiece *piece = &g_array_index (scene->pieces, HbxPiece, i);
    int key = hbx_stage_get_key (self->stage, piece);

    bodies[key] += last[key] != piece->body;
    last[key] = piece->body;
  }
  for (int key = 0; key < HBX_N_KEYS; key++) {
    if (bodies[key] > 0) {
      if (self->built[key] == NULL)
        add_entry (self, key, position);
      update_entry (self, key, bodies[key]);
      position++;
    } else if (self->built[key] != NULL) {
      gtk_flow_box_remove (self->entries, get_widget (self, key, "entry"));
      g_clear_object (&self->built[key]);
    }
  }
}

void
hbx_legend_bind (HbxLegend *self, HbxStage *stage)
{
  self->stage = g_object_ref (stage);
  HBX_CONNECT (stage, "changed", changed_cb, self);
}

static void
hbx_legend_dispose (GObject *object)
{
  HbxLegend *self = HBX_LEGEND (object);

  if (self->stage != NULL)
    g_signal_handlers_disconnect_by_data (self->stage, self);
  g_clear_object (&self->stage);
  for (int key = 0; key < HBX_N_KEYS; key++)
    g_clear_object (&self->built[key]);
  G_OBJECT_CLASS (hbx_legend_parent_class)->dispose (object);
}

static void
hbx_legend_class_init (HbxLegendClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_legend_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "legend");
  HBX_TEMPLATE (klass, "hbx-legend.ui", HBX_TYPE_SWATCH);
  HBX_TEMPLATE_CHILDREN (klass, HbxLegend, entries);
}
