#include "hbx-physics-panel.h"

#include <glib/gi18n.h>

#include "hbx-body-fields.h"
#include "hbx-field-row.h"
#include "hbx-filter-selection.h"
#include "hbx-template.h"

struct _HbxPhysicsPanel {
  HbxPane parent_instance;

  HbxFilterSelection *selection;
  HbxPreset waiting; /* for a mass */

  HbxFieldRow *preset, *mass;
  GtkWidget *recompute, *note;
  GtkLabel *message;
  GtkWidget *cancel;
};

G_DEFINE_FINAL_TYPE (HbxPhysicsPanel, hbx_physics_panel, HBX_TYPE_PANE)

static void
say (HbxPhysicsPanel *self, const char *message, HbxPreset waiting)
{
  self->waiting = waiting;
  gtk_label_set_text (self->message, message != NULL ? message : "");
  gtk_widget_set_visible (self->note, message != NULL);
  gtk_widget_set_visible (self->cancel, waiting != HBX_PRESET_NONE);
}

static void
update (HbxPhysicsPanel *self)
{
  g_auto (HbxFieldState) preset = { 0 };
  g_auto (HbxFieldState) mass = { 0 };
  g_autofree char *locked = NULL;

  if (self->waiting != HBX_PRESET_NONE) {
    hbx_field_view_refresh (HBX_FIELD_VIEW (self->preset));
    hbx_field_view_refresh (HBX_FIELD_VIEW (self->mass));
  }
  hbx_field_model_read (HBX_FIELD_MODEL (self->selection), hbx_body_find_field ("mass"), &mass);
  if (mass.locked != NULL)
    locked = g_strconcat (mass.locked->message, ".", NULL);
  say (self, locked, HBX_PRESET_NONE);
  gtk_widget_set_visible (self->recompute, locked == NULL);
  hbx_field_model_read (HBX_FIELD_MODEL (self->selection), hbx_body_find_field ("preset"), &preset);
  gtk_widget_set_visible (GTK_WIDGET (self), preset.count > 0);
}

static void
ask_for_mass (HbxPhysicsPanel *self, HbxPreset preset, guint count)
{
  g_autofree char *question = g_strdup_printf (
      ngettext ("To move, %u body needs a mass. Type it below and press Enter.",
                "To move, %u bodies need a mass. Type it below and press Enter.", count),
      count);

  say (self, question, preset);
  g_object_set (hbx_field_row_get_control (self->preset), "value", (gint64) preset, NULL);
  g_object_set (hbx_field_row_get_control (self->mass), "value", "", NULL);
  gtk_widget_grab_focus (GTK_WIDGET (self->mass));
}

static gboolean
write_preset_cb (HbxPhysicsPanel *self, const char *text)
{
  HbxPreset preset = (HbxPreset) g_ascii_strtoll (text, NULL, 10);
  g_autoptr (GError) error = NULL;
  g_autofree char *refusal = NULL;
  guint massless = 0;

  update (self);
  if (preset == HBX_N_PRESETS ||
      hbx_filter_selection_apply_preset (self->selection, preset, NULL, &massless, &error)) {
    if (massless > 0)
      ask_for_mass (self, preset, massless);
    else if (preset != HBX_N_PRESETS && hbx_preset_falls (preset))
      gtk_widget_grab_focus (GTK_WIDGET (self->mass));
    return TRUE;
  }
  refusal = g_strdup_printf (_ ("Nothing was changed. %s"), error->message);
  say (self, refusal, HBX_PRESET_NONE);
  return TRUE;
}

static gboolean
write_mass_cb (HbxPhysicsPanel *self, const char *text, GError **error)
{
  if (self->waiting == HBX_PRESET_NONE)
    return FALSE;
  hbx_filter_selection_apply_preset (self->selection, self->waiting, text, &(guint){ 0 }, error);
  return TRUE;
}

static void
cancel_cb (HbxPhysicsPanel *self)
{
  update (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->preset));
}

static void
hbx_physics_panel_class_init (HbxPhysicsPanelClass *klass)
{
  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxPhysicsPanel, selection);
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (update);
  HBX_TEMPLATE (klass, "hbx-physics-panel.ui", HBX_TYPE_FIELD_ROW);
  HBX_TEMPLATE_CHILDREN (klass, HbxPhysicsPanel, preset, note, message, cancel, mass, recompute);
  HBX_TEMPLATE_CALLBACKS (klass, write_preset_cb, write_mass_cb, cancel_cb);
}

static void
hbx_physics_panel_init (HbxPhysicsPanel *self)
{
  self->waiting = HBX_PRESET_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
}
