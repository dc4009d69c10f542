#include "hbx-physics-panel.h"

#include <glib/gi18n.h>

#include "hbx-chooser.h"
#include "hbx-mesh-physics.h"
#include "hbx-value-entry.h"

struct _HbxPhysicsPanel {
  GtkGrid parent_instance;

  HbxFilterSelection *selection;
  HbxPreset waiting; /* for a mass */

  HbxChooser *preset;
  GtkWidget *note;
  GtkLabel *message;
  GtkWidget *cancel;
  HbxValueEntry *mass;
  GtkLabel *motion;
  GtkLabel *quality;
};

G_DEFINE_FINAL_TYPE (HbxPhysicsPanel, hbx_physics_panel, GTK_TYPE_GRID)

/* The chooser's value for a body that fits no preset. */
#define OTHER HBX_N_PRESETS

static HbxMeshDocument *
get_document (HbxPhysicsPanel *self)
{
  return hbx_filter_selection_get_document (self->selection);
}

static HbxMesh *
get_mesh (HbxPhysicsPanel *self)
{
  return hbx_mesh_document_get_mesh (get_document (self));
}

static void
say (HbxPhysicsPanel *self, const char *message, HbxPreset waiting)
{
  self->waiting = waiting;
  gtk_label_set_text (self->message, message != NULL ? message : "");
  gtk_widget_set_visible (self->note, message != NULL);
  gtk_widget_set_visible (self->cancel, waiting != HBX_PRESET_NONE);
}

static HbxPreset
recognise (HbxPhysicsPanel *self, const HbxBody *body, const HbxPhysics *physics)
{
  HbxGame game = get_mesh (self)->nif->game;
  HbxFilter filter = hbx_mesh_get_filter (get_mesh (self), body->filter);
  HbxPreset preset = 0;

  while (
      preset < OTHER &&
      (hbx_preset_get_layer (preset) != (int) hbx_filter_get (filter, HBX_FILTER_LAYER) ||
       hbx_preset_get_mobility (preset) != hbx_motion_get_mobility (game, physics->motion.motion)))
    preset++;
  return preset;
}

static void
show_named (HbxPhysicsPanel *self, GtkLabel *label, HbxNameFunc get_name, int value, gboolean mixed)
{
  g_autofree char *text = hbx_format_named (get_name, get_mesh (self)->nif->game, value);

  gtk_label_set_text (label, mixed ? _ ("Mixed") : text);
}

static void
update (HbxPhysicsPanel *self)
{
  g_autoptr (GPtrArray) bodies = hbx_filter_selection_dup_bodies (self->selection);
  gboolean presets = FALSE, masses = FALSE, motions = FALSE, qualities = FALSE;
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  HbxPreset preset = HBX_PRESET_NONE;
  HbxPhysics first = { 0 }, physics;

  for (guint i = 0; i < bodies->len; i++) {
    if (!hbx_mesh_get_physics (get_mesh (self), bodies->pdata[i], &physics))
      continue;
    if (preset == HBX_PRESET_NONE) {
      first = physics;
      preset = recognise (self, bodies->pdata[i], &physics);
      continue;
    }
    presets |= recognise (self, bodies->pdata[i], &physics) != preset;
    masses |= physics.mass != first.mass;
    motions |= physics.motion.motion != first.motion.motion;
    qualities |= physics.motion.quality != first.motion.quality;
  }

  say (self, NULL, HBX_PRESET_NONE);
  gtk_widget_set_visible (GTK_WIDGET (self), preset != HBX_PRESET_NONE);
  if (presets || preset == HBX_PRESET_NONE)
    hbx_chooser_set_mixed (self->preset);
  else
    hbx_chooser_set_value (self->preset, preset);
  if (masses)
    hbx_value_entry_set_mixed (self->mass);
  else
    hbx_value_entry_set_value (self->mass, hbx_format_float (text, first.mass));
  show_named (self, self->motion, hbx_motion_get_name, first.motion.motion, motions);
  show_named (self, self->quality, hbx_quality_get_name, first.motion.quality, qualities);
}

void
hbx_physics_panel_bind (HbxPhysicsPanel *self, HbxFilterSelection *selection)
{
  self->selection = g_object_ref (selection);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  if (get_document (self) == NULL)
    return;
  g_signal_connect_object (selection, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

void
hbx_physics_panel_commit (HbxPhysicsPanel *self)
{
  hbx_value_entry_commit (self->mass);
}

/* Those that lack only a mass to move. */
static GPtrArray *
find_massless (HbxPhysicsPanel *self, GPtrArray *bodies)
{
  GPtrArray *massless = g_ptr_array_new ();
  HbxPhysics physics;

  for (guint i = 0; i < bodies->len; i++)
    if (hbx_mesh_get_physics (get_mesh (self), bodies->pdata[i], &physics) &&
        !hbx_physics_has_mass (&physics))
      g_ptr_array_add (massless, bodies->pdata[i]);
  return massless;
}

/* Only the bodies that have no mass take @mass. Unless @keep, it is just a trial. */
static gboolean
set_moving (HbxPhysicsPanel *self, HbxPreset preset, double mass, gboolean keep, GError **error)
{
  g_autoptr (GPtrArray) bodies = hbx_filter_selection_dup_bodies (self->selection);
  g_autoptr (GPtrArray) massless = find_massless (self, bodies);
  HbxMeshDocument *document = get_document (self);
  gboolean done;

  hbx_document_begin_step (HBX_DOCUMENT (document));
  done = hbx_mesh_document_apply_preset (document, massless, preset, mass, error) &&
         hbx_mesh_document_apply_preset (document, bodies, preset, HBX_NO_MASS, error);
  hbx_document_finish_step (HBX_DOCUMENT (document), done && keep);
  return done;
}

static void
ask_for_mass (HbxPhysicsPanel *self, HbxPreset preset, guint count)
{
  g_autofree char *question = g_strdup_printf (
      ngettext ("To move, %u body needs a mass. Type it below and press Enter.",
                "To move, %u bodies need a mass. Type it below and press Enter.", count),
      count);

  say (self, question, preset);
  hbx_chooser_set_value (self->preset, preset);
  hbx_value_entry_set_value (self->mass, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->mass));
}

static void
picked_cb (HbxPhysicsPanel *self, gint64 value)
{
  g_autoptr (GPtrArray) bodies = hbx_filter_selection_dup_bodies (self->selection);
  g_autoptr (GPtrArray) massless = find_massless (self, bodies);
  g_autoptr (GError) error = NULL;
  g_autofree char *refusal = NULL;
  HbxPreset preset = (HbxPreset) value;

  update (self);
  if (preset == OTHER)
    return;
  if (hbx_preset_get_mobility (preset) != HBX_MOBILITY_MOVING || massless->len == 0) {
    if (hbx_mesh_document_apply_preset (get_document (self), bodies, preset, HBX_NO_MASS, &error))
      return;
  } else if (set_moving (self, preset, 1, FALSE, &error)) {
    ask_for_mass (self, preset, massless->len);
    return;
  }
  refusal = g_strdup_printf (_ ("Nothing was changed. %s"), error->message);
  say (self, refusal, HBX_PRESET_NONE);
}

static char *
commit_mass_cb (HbxPhysicsPanel *self, const char *text)
{
  g_autoptr (GPtrArray) bodies = hbx_filter_selection_dup_bodies (self->selection);
  g_autoptr (GError) error = NULL;
  double mass;

  if (!hbx_mass_parse (text, &mass, &error) ||
      !(self->waiting != HBX_PRESET_NONE
            ? set_moving (self, self->waiting, mass, TRUE, &error)
            : hbx_mesh_document_set_mass (get_document (self), bodies, mass, &error)))
    return g_strdup (error->message);
  return NULL;
}

static void
cancel_cb (HbxPhysicsPanel *self)
{
  update (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->preset));
}

static void
hbx_physics_panel_finalize (GObject *object)
{
  g_clear_object (&HBX_PHYSICS_PANEL (object)->selection);
  G_OBJECT_CLASS (hbx_physics_panel_parent_class)->finalize (object);
}

static void
hbx_physics_panel_class_init (HbxPhysicsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hbx_physics_panel_finalize;
  g_type_ensure (HBX_TYPE_CHOOSER);
  g_type_ensure (HBX_TYPE_VALUE_ENTRY);
  gtk_widget_class_set_css_name (widget_class, "physicspanel");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-physics-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxPhysicsPanel, preset);
  gtk_widget_class_bind_template_child (widget_class, HbxPhysicsPanel, note);
  gtk_widget_class_bind_template_child (widget_class, HbxPhysicsPanel, message);
  gtk_widget_class_bind_template_child (widget_class, HbxPhysicsPanel, cancel);
  gtk_widget_class_bind_template_child (widget_class, HbxPhysicsPanel, mass);
  gtk_widget_class_bind_template_child (widget_class, HbxPhysicsPanel, motion);
  gtk_widget_class_bind_template_child (widget_class, HbxPhysicsPanel, quality);
  gtk_widget_class_bind_template_callback (widget_class, picked_cb);
  gtk_widget_class_bind_template_callback (widget_class, commit_mass_cb);
  gtk_widget_class_bind_template_callback (widget_class, cancel_cb);
}

static void
hbx_physics_panel_init (HbxPhysicsPanel *self)
{
  static const char *const details[] = {
    [HBX_PRESET_STATIC] = N_ ("never moves"),
    [HBX_PRESET_ANIMATED] = N_ ("follows an animation"),
    [HBX_PRESET_CLUTTER] = N_ ("falls, can be pushed"),
    [HBX_PRESET_WEAPON] = N_ ("a dropped weapon"),
    [HBX_PRESET_NONCOLLIDABLE] = N_ ("blocks nothing"),
    [OTHER] = N_ ("fits no preset"),
  };
  g_autoptr (GListStore) choices = g_list_store_new (HBX_TYPE_CHOICE);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (HbxPreset preset = 0; preset <= OTHER; preset++) {
    g_autoptr (HbxChoice) choice =
        hbx_choice_new (preset, preset < OTHER ? hbx_preset_get_title (preset) : _ ("Other"),
                        _ (details[preset]), NULL);

    g_list_store_append (choices, choice);
  }
  hbx_chooser_set_choices (self->preset, G_LIST_MODEL (choices));
}
