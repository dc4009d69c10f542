#include "hbx-mesh-paste.h"

#include <math.h>

#include "hbx-error.h"
#include "hbx-layers.h"
#include "hbx-mesh-physics.h"

static HbxGame
get_format (HbxMeshDocument *self)
{
  return hbx_mesh_document_get_mesh (self)->nif->game;
}

static gboolean
has_group (const HbxBodySettings *settings, HbxSettingsGroup group)
{
  return (settings->groups >> group & 1) != 0;
}

static double
get_setting (const HbxBodySettings *settings, const char *key)
{
  return hbx_body_settings_get (settings, hbx_body_find_field (key));
}

/* Oblivion and Fallout have one Havok unit, and number the motions and flags alike. */
static gboolean
is_foreign (HbxMeshDocument *self, const HbxBodySettings *settings)
{
  return hbx_games[settings->format].havok_unit != hbx_games[get_format (self)].havok_unit;
}

static HbxMobility
get_pasted_mobility (const HbxBodySettings *settings)
{
  return isfinite (get_setting (settings, "motion"))
             ? hbx_motion_get_mobility (settings->format, (int) get_setting (settings, "motion"))
             : HBX_MOBILITY_UNKNOWN;
}

static gboolean
refuse_foreign (HbxMeshDocument *self, const HbxBodySettings *settings, HbxSettingsGroup group,
                GError **error)
{
  return hbx_fail (
      error, HBX_ERROR_VALUE,
      _ ("the settings are from %s, and %s has nothing that matches “%s”; leave that out"),
      hbx_game_get_title (settings->format), hbx_game_get_title (get_format (self)),
      hbx_settings_group_get_title (group));
}

/* Junk that a fixed body holds is not spread, and another game's lengths are in another unit. */
static void
paste_physics (HbxMeshDocument *self, const HbxBody *body, const HbxBodySettings *settings)
{
  HbxMobility mobility = get_pasted_mobility (settings);
  gboolean foreign = is_foreign (self, settings);

  if (mobility != HBX_MOBILITY_FIXED)
    hbx_mesh_document_mend_settings (self, body);
  for (const HbxField *const *each = hbx_body_fields (); *each != NULL; each++) {
    const HbxField *field = *each;
    double value = hbx_body_settings_get (settings, field);

    if (hbx_body_field (field)->source == HBX_SOURCE_LAYOUT && !g_str_equal (field->key, "mass") &&
        !hbx_body_field (field)->internal && isfinite (value) &&
        (mobility != HBX_MOBILITY_FIXED || hbx_body_field_is_usable (field, value)) &&
        !(foreign && hbx_body_field (field)->in_havok_units))
      hbx_mesh_document_patch_field (self, body, field, value);
  }
  if (foreign)
    hbx_mesh_document_set_mobility (self, body, mobility);
}

static void
paste_flags (HbxMeshDocument *self, const HbxBody *body, const HbxBodySettings *settings)
{
  gboolean limb = hbx_layer_is_biped (settings->format,
                                      (int) hbx_filter_get (settings->filter, HBX_FILTER_LAYER));

  if (!is_foreign (self, settings))
    hbx_mesh_document_patch_field (self, body, hbx_body_find_field ("object_flags"),
                                   get_setting (settings, "object_flags"));
  else if (get_pasted_mobility (settings) == HBX_MOBILITY_ANIMATED)
    hbx_mesh_document_preset_object (self, body, limb ? HBX_PRESET_LIMB : HBX_PRESET_ANIMATED);
  else
    hbx_mesh_document_preset_object (self, body, HBX_PRESET_STATIC);
}

static gboolean
paste_material (HbxMeshDocument *self, const HbxBody *body, const HbxBodySettings *settings,
                GError **error)
{
  g_autoptr (GPtrArray) shapes =
      hbx_mesh_list_shapes (hbx_mesh_document_get_mesh (self), body->filter);
  gint64 material = hbx_material_find_counterpart (
      settings->format, (guint32) get_setting (settings, "material"), get_format (self));

  for (guint i = 0; material >= 0 && i < shapes->len; i++)
    hbx_mesh_document_patch (self, ((const HbxShapeSite *) shapes->pdata[i])->material, material);
  return material >= 0 || refuse_foreign (self, settings, HBX_GROUP_MATERIAL, error);
}

/* Flag by flag, since Oblivion's are in other places. */
static void
paste_bsx (HbxMeshDocument *self, const HbxBodySettings *settings)
{
  gboolean same = hbx_game_get_family (settings->format) == hbx_game_get_family (get_format (self));

  for (const HbxField *const *field = hbx_body_fields (); *field != NULL; field++)
    if ((*field)->owner == HBX_OWNER_MESH && (same || (*field)->kind == HBX_FIELD_FLAG) &&
        isfinite (hbx_body_settings_get (settings, *field)))
      hbx_mesh_document_patch_field (self, NULL, *field, hbx_body_settings_get (settings, *field));
}

static gboolean
paste_filter (HbxMeshDocument *self, const HbxBody *body, const HbxBodySettings *settings,
              GError **error)
{
  int layer = (int) hbx_filter_get (settings->filter, HBX_FILTER_LAYER);

  if (has_group (settings, HBX_GROUP_BITS))
    hbx_mesh_document_set_filter (self, body->filter, body, ~hbx_filter_mask (HBX_FILTER_LAYER),
                                  settings->filter);
  if (!has_group (settings, HBX_GROUP_LAYER))
    return TRUE;
  if (hbx_game_get_family (settings->format) != hbx_game_get_family (get_format (self)))
    layer = hbx_layer_find_counterpart (settings->format, layer, get_format (self));
  if (layer < 0)
    return refuse_foreign (self, settings, HBX_GROUP_LAYER, error);
  hbx_mesh_document_set_layer (self, body, layer,
                               layer == HBX_LAYER_NONCOLLIDABLE ||
                                   get_pasted_mobility (settings) == HBX_MOBILITY_MOVING);
  return TRUE;
}

static gboolean
paste_motion (HbxMeshDocument *self, const HbxBody *body, const HbxBodySettings *settings,
              GError **error)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  gboolean with_physics = has_group (settings, HBX_GROUP_PHYSICS);
  HbxMobility mobility = get_pasted_mobility (settings);
  gboolean falls = with_physics && (mobility == HBX_MOBILITY_MOVING ||
                                    hbx_mesh_body_is_limb (mesh, body, mobility));
  double mass = has_group (settings, HBX_GROUP_MASS) ? get_setting (settings, "mass") : NAN;
  HbxPhysics physics;

  if (falls && !hbx_mesh_document_check_falling (self, body, error))
    return FALSE;
  if (!hbx_mesh_get_physics (mesh, body, &physics))
    return TRUE;
  if (with_physics && mobility == HBX_MOBILITY_UNKNOWN && is_foreign (self, settings))
    return refuse_foreign (self, settings, HBX_GROUP_PHYSICS, error);
  if (with_physics)
    paste_physics (self, body, settings);
  if (!isfinite (mass) && !falls)
    return TRUE;
  if (!isfinite (mass))
    mass = hbx_physics_has_mass (&physics) ? physics.mass : 0;
  return hbx_mesh_document_set_mass (self, body, mass, error) &&
         (!falls || hbx_mesh_document_finish_falling (self, body, error));
}

gboolean
hbx_mesh_document_paste (HbxMeshDocument *self, const HbxBody *body,
                         const HbxBodySettings *settings, GError **error)
{
  guint unusable = settings->groups & ~hbx_settings_groups_list_usable (get_format (self));

  if (unusable != 0)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("“%s” cannot be pasted into the Havok packfile of a mesh of %s; leave that "
                        "out"),
                     hbx_settings_group_get_title (g_bit_nth_lsf (unusable, -1)),
                     hbx_game_get_title (get_format (self)));
  if (!paste_filter (self, body, settings, error) || !paste_motion (self, body, settings, error))
    return FALSE;
  if (has_group (settings, HBX_GROUP_FLAGS))
    paste_flags (self, body, settings);
  if (has_group (settings, HBX_GROUP_BSX))
    paste_bsx (self, settings);
  return !has_group (settings, HBX_GROUP_MATERIAL) || paste_material (self, body, settings, error);
}
