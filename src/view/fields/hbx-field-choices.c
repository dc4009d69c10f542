#include "hbx-field-choices.h"

#include <glib/gi18n.h>

#include "hbx-body-fields.h"
#include "hbx-choice.h"
#include "hbx-object.h"
#include "hbx-part-names.h"
#include "hbx-physics.h"

static HbxChoice *
new_part_choice (HbxGame naming, int part)
{
  g_autofree char *label =
      hbx_field_format_number (hbx_filter_get_field (HBX_FILTER_PART), part, naming);

  if (naming != HBX_GAME_DETECT && !hbx_biped_part_is_inferred (naming, part))
    return hbx_choice_new_named (hbx_biped_part_get_name, naming, part, NULL);
  return hbx_choice_new (part, label, naming != HBX_GAME_DETECT ? _ ("inferred") : NULL, NULL);
}

static HbxChoice *
new_preset_choice (HbxPreset preset)
{
  static const char *const details[] = {
    [HBX_PRESET_STATIC] = N_ ("never moves"),
    [HBX_PRESET_ANIMATED] = N_ ("follows an animation"),
    [HBX_PRESET_CLUTTER] = N_ ("falls, can be pushed"),
    [HBX_PRESET_WEAPON] = N_ ("a dropped weapon"),
    [HBX_PRESET_NONCOLLIDABLE] = N_ ("blocks nothing"),
    [HBX_PRESET_PROPS] = N_ ("hangs or swings"),
    [HBX_PRESET_LIMB] = N_ ("part of a ragdoll"),
    [HBX_N_PRESETS] = N_ ("fits no preset"),
  };

  return hbx_choice_new (preset,
                         preset < HBX_N_PRESETS ? hbx_preset_get_title (preset) : _ ("Other"),
                         _ (details[preset]), NULL);
}

/* NULL for a value that is not listed. */
static HbxChoice *
new_choice (const HbxField *field, HbxGame naming, int value, gboolean pending)
{
  g_autofree char *label = NULL;

  if (field->kind == HBX_FIELD_FLAG)
    return hbx_choice_new (
        value, pending ? (value ? _ ("On") : _ ("Off")) : (value ? _ ("true") : _ ("false")), NULL,
        NULL);
  if (field->derived)
    return new_preset_choice (value);
  if (field->get_name == hbx_biped_part_get_name)
    return new_part_choice (naming, value);
  if (field->get_name (naming, value) == NULL)
    return NULL;
  label = hbx_field_format_number (field, value, naming);
  return hbx_choice_new (value, label,
                         field->get_alias != NULL ? field->get_alias (naming, value) : NULL, NULL);
}

/* Real parts have no actor value, or in Fallout a limb's condition. */
static gboolean
comes_first (const HbxField *field, HbxGame naming, int value)
{
  return value < 0 || (field->get_name == hbx_actor_value_get_name &&
                       hbx_game_get_family (naming) == HBX_FAMILY_FALLOUT &&
                       value >= HBX_ACTOR_VALUE_FIRST_LIMB && value <= HBX_ACTOR_VALUE_LAST_LIMB);
}

static void
add_materials (GListStore *choices, HbxGame game)
{
  gint64 material;

  for (guint i = 0; (material = hbx_material_get_listed (game, i)) >= 0; i++) {
    g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, material);

    hbx_list_take (choices, hbx_choice_new (material, hbx_material_get_name (game, (int) material),
                                            number, NULL));
  }
}

static void
add_range (GListStore *choices, const HbxField *field, HbxGame naming, gboolean pending)
{
  guint n_first = 0;

  /* A body may be found to fit no preset, which is one past the last. */
  for (int value = (int) field->min; value <= field->max + (field->derived && !pending); value++) {
    g_autoptr (HbxChoice) choice = new_choice (field, naming, value, pending);

    if (choice != NULL && comes_first (field, naming, value))
      g_list_store_insert (choices, n_first++, choice);
    else if (choice != NULL)
      g_list_store_append (choices, choice);
  }
}

/* A setup adds layers past the game's, and may have better names for those. */
static void
add_layers (GListStore *choices, HbxGame game, const HbxLayerTable *layers)
{
  const GPtrArray *names = layers != NULL ? layers->names : NULL;

  for (int value = 0; value < HBX_N_LAYERS; value++) {
    const HbxLayer *layer = hbx_layer_table_find (layers, value);
    const HbxColour *colour = hbx_layer_get_colour (game, value);
    gboolean is_added = value >= hbx_layer_get_count (game);
    g_autofree char *label = NULL;

    if (is_added && layer != NULL) {
      label = g_strdup_printf ("%d %s", value, layer->name);
      hbx_list_take (choices, hbx_choice_new (value, label, layer->origin, NULL));
    } else if (!is_added && hbx_layer_choose_name (names, game, value) == NULL) {
      hbx_list_take (choices, hbx_choice_new_unnamed (value, colour));
    } else if (!is_added) {
      label = hbx_layer_format (names, game, value);
      hbx_list_take (
          choices, hbx_choice_new (
                       value, label,
                       hbx_layer_is_inferred (names, game, value) ? _ ("inferred") : NULL, colour));
    }
  }
}

void
hbx_field_choices_fill (HbxChooser *chooser, const HbxField *field, HbxGame naming,
                        const char *blank, const HbxLayerTable *layers)
{
  g_autoptr (GListStore) choices = g_list_store_new (HBX_TYPE_CHOICE);

  if (blank != NULL && !field->derived)
    hbx_list_take (choices, hbx_choice_new (HBX_CHOICE_UNCHANGED, blank, NULL, NULL));
  if (field->get_name == hbx_material_get_name)
    add_materials (choices, naming);
  else if (field->get_name == hbx_layer_get_name)
    add_layers (choices, naming, layers);
  else
    add_range (choices, field, naming, blank != NULL);
  hbx_chooser_set_choices (chooser, G_LIST_MODEL (choices));
  hbx_chooser_set_range (chooser, field->min, field->max);
}

char *
hbx_field_choices_spell (const HbxField *field, HbxGame naming, gint64 value)
{
  return hbx_field_format_number (field, (double) value,
                                  field->unit == HBX_UNIT_NAME ? naming : HBX_GAME_DETECT);
}
