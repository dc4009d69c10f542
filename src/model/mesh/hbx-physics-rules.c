/* The rules for how a body moves: loose objects, animated bodies and ragdolls. */
#include <glib/gi18n.h>
#include <math.h>

#include "hbx-body-fields.h"
#include "hbx-bone-names.h"
#include "hbx-inertia.h"
#include "hbx-layers.h"
#include "hbx-mesh-check.h"
#include "hbx-physics.h"

static guint
get_layer (const HbxMeshCheck *self, const HbxBody *body)
{
  return hbx_mesh_get_layer (self->mesh, body->filter);
}

static gboolean
is_biped (const HbxMeshCheck *self, const HbxBody *body)
{
  return hbx_layer_is_biped (self->game, (int) get_layer (self, body));
}

static gboolean
can_compute_inertia (const HbxMeshCheck *self)
{
  return hbx_inertia_compute (&(HbxInertia){ 0 }, (HbxMesh *) self->mesh, self->body, NULL);
}

static HbxFinding *
warn (const HbxMeshCheck *self, HbxRule rule, const char *message)
{
  return hbx_mesh_check_add (self, rule, HBX_SEVERITY_WARNING, "%s", message);
}

/* A warning about the number in @field, whose fix writes @better. */
static HbxFinding *
warn_of_value (const HbxMeshCheck *self, HbxRule rule, const HbxField *field, double better,
               const char *message)
{
  HbxFinding *finding = warn (self, rule, message);

  finding->field = field->key;
  finding->winners[HBX_FIX_FIRST] = hbx_field_format_number (field, better, self->mesh->nif->game);
  return finding;
}

/* Only the layers that leave no doubt. Props, traps, projectiles and limbs have all three kinds of
 * motion in sound meshes, and a fixed body among moving ones is what they hang from. */
static void
check_layer_against_motion (const HbxMeshCheck *self, HbxMobility mobility)
{
  guint layer = get_layer (self, self->body);
  gboolean falls = mobility == HBX_MOBILITY_MOVING &&
                   (layer == HBX_LAYER_STATIC || layer == HBX_LAYER_ANIM_STATIC);
  gboolean sticks = mobility == HBX_MOBILITY_FIXED && self->first_moving == NULL &&
                    (layer == HBX_LAYER_CLUTTER || layer == HBX_LAYER_WEAPON);

  if (falls || sticks) {
    g_autofree char *name = hbx_mesh_check_name_layer (self, layer);

    hbx_mesh_check_add (self, HBX_RULE_LAYER_CONTRADICTS_MOTION, HBX_SEVERITY_WARNING,
                        falls ? _ ("layer %s is for scenery, but the body is set to move freely")
                              : _ ("layer %s is for loose objects, but the body is fixed"),
                        name);
  }
}

static void
check_setting (const HbxMeshCheck *self, const HbxField *field)
{
  guint32 offset = hbx_body_field_locate (field, self->mesh, self->body, NULL);
  double value = offset != 0 ? hbx_body_field_load (field, self->mesh, offset) : 0;
  HbxGame game = self->mesh->nif->game;
  g_autofree char *shown = NULL;
  g_autofree char *message = NULL;

  if (offset != 0 && hbx_body_field_is_usable (field, value) &&
      hbx_body_field (hbx_body_field_get_next (field, 1))->internal) {
    offset =
        hbx_body_field_locate (hbx_body_field_get_next (field, 1), self->mesh, self->body, NULL);
    value = hbx_body_field_load (field, self->mesh, offset);
  }
  if (offset == 0 || hbx_body_field_is_usable (field, value))
    return;
  shown = hbx_field_format_number (field, value, game);
  message = g_strdup_printf (_ ("the body is set to move, but its %s is %s"), field->key, shown);
  warn_of_value (self,
                 field->kind == HBX_FIELD_FLOAT ? HBX_RULE_UNUSABLE_SETTING
                                                : HBX_RULE_NO_CONTACT_RESPONSE,
                 field, hbx_body_field (field)->usual[hbx_game_get_family (game)], message);
}

static void
check_moving_filter (const HbxMeshCheck *self)
{
  guint layer = get_layer (self, self->body);

  if (layer == HBX_LAYER_UNIDENTIFIED || layer == HBX_LAYER_TRIGGER ||
      layer == HBX_LAYER_NONCOLLIDABLE) {
    g_autofree char *name = hbx_mesh_check_name_layer (self, layer);
    g_autofree char *message =
        g_strdup_printf (_ ("the body is set to move, but is on layer %s"), name);

    warn_of_value (self, HBX_RULE_MOVING_ON_PASSIVE_LAYER, hbx_filter_get_field (HBX_FILTER_LAYER),
                   HBX_LAYER_CLUTTER, message);
  }
  if (hbx_filter_get (hbx_mesh_get_filter (self->mesh, self->body->filter),
                      HBX_FILTER_NO_COLLISION))
    warn (self, HBX_RULE_MOVING_WITHOUT_COLLISION,
          _ ("the body is set to move, but No collision is set"))
        ->field = hbx_filter_get_field (HBX_FILTER_NO_COLLISION)->key;
}

static void
check_moving (const HbxMeshCheck *self, const HbxPhysics *physics)
{
  HbxGame game = self->mesh->nif->game;
  HbxMobility quality = hbx_quality_get_mobility (game, physics->motion.quality);

  if (!hbx_physics_has_mass (physics))
    warn (self, HBX_RULE_MOVING_WITHOUT_MASS, _ ("the body is set to move, but has no mass"));
  else if (!hbx_physics_has_inertia (physics))
    warn (self, HBX_RULE_MOVING_WITHOUT_INERTIA, _ ("the body is set to move, but has no inertia"))
        ->fixable = can_compute_inertia (self);
  if (hbx_mesh_body_has_triangles (self->mesh, self->body))
    warn (self, HBX_RULE_MOVING_TRIANGLE_MESH,
          _ ("the body is set to move, but its shape is a triangle mesh or a MOPP"));
  else if (hbx_inertia_centre_is_astray (self->mesh, self->body))
    warn (self, HBX_RULE_CENTRE_OUTSIDE_SHAPE, _ ("the centre of mass lies far outside the shape"))
        ->fixable = can_compute_inertia (self);
  if (quality == HBX_MOBILITY_FIXED || quality == HBX_MOBILITY_ANIMATED)
    warn_of_value (self, HBX_RULE_QUALITY_CONTRADICTS_MOTION, hbx_body_find_field ("quality"),
                   hbx_mobility_get_motion (HBX_MOBILITY_MOVING, game).quality,
                   _ ("the body is set to move, but has the quality of one that does not"));
  check_moving_filter (self);
  for (const HbxField *const *field = hbx_body_fields_listed (HBX_OWNER_BODY); *field != NULL;
       field++)
    if (hbx_body_field (*field)->usable[1] > 0)
      check_setting (self, *field);
}

/* As with a fixed body, one among moving ones may be what they hang from. */
static void
check_animated (const HbxMeshCheck *self, const HbxPhysics *physics)
{
  const HbxBody *body = self->body;
  HbxGame game = self->mesh->nif->game;
  guint layer = get_layer (self, body),
        flags = hbx_load_u16 (self->mesh->nif->data + body->object_flags);
  guint usual = hbx_preset_get_object_flags (HBX_PRESET_ANIMATED, game, flags);
  gboolean meant_to_move =
      hbx_quality_get_mobility (game, physics->motion.quality) == HBX_MOBILITY_MOVING;

  if ((layer == HBX_LAYER_CLUTTER || layer == HBX_LAYER_WEAPON) && !self->is_ragdoll &&
      (meant_to_move || self->first_moving == NULL))
    warn_of_value (self, HBX_RULE_LOOSE_BUT_ANIMATED, hbx_body_find_field ("motion"),
                   hbx_mobility_get_motion (HBX_MOBILITY_MOVING, game).motion,
                   _ ("the layer is for loose objects, but the body is animated"))
        ->fixable = meant_to_move && hbx_physics_has_mass (physics) &&
                    !hbx_mesh_body_has_triangles (self->mesh, body);
  if (layer == HBX_LAYER_ANIM_STATIC && body->object != HBX_NO_BLOCK && flags != usual)
    warn_of_value (self, HBX_RULE_ANIMATED_WITHOUT_FLAGS, hbx_body_find_field ("object_flags"),
                   usual,
                   _ ("the body is animated, but its collision object lacks the usual flags"))
        ->severity = HBX_SEVERITY_NOTE;
}

static void
check_limb (const HbxMeshCheck *self, const HbxPhysics *physics, HbxMobility mobility)
{
  if (mobility == HBX_MOBILITY_FIXED)
    warn (self, HBX_RULE_FIXED_LIMB, _ ("the limb is fixed"));
  if (!hbx_physics_has_mass (physics))
    warn (self, HBX_RULE_LIMB_WITHOUT_MASS, _ ("the limb has no mass"));
  else if (!hbx_physics_has_inertia (physics))
    warn (self, HBX_RULE_LIMB_WITHOUT_INERTIA, _ ("the limb has no inertia"))->fixable =
        can_compute_inertia (self);
}

void
hbx_mesh_check_physics (const HbxMeshCheck *self)
{
  HbxMobility mobility = hbx_mesh_get_mobility (self->mesh, self->body);
  HbxPhysics physics;

  check_layer_against_motion (self, mobility);
  if (mobility == HBX_MOBILITY_MOVING && self->body->system != NULL)
    check_moving_filter (self);
  if (!hbx_mesh_get_physics (self->mesh, self->body, &physics))
    return;
  if (mobility == HBX_MOBILITY_MOVING)
    check_moving (self, &physics);
  else if (self->is_ragdoll && is_biped (self, self->body))
    check_limb (self, &physics, mobility);
  else if (mobility == HBX_MOBILITY_ANIMATED)
    check_animated (self, &physics);
}

/* Ragdolls */

static void
check_parts (HbxMeshCheck *self)
{
  const HbxBody *first = NULL;
  gboolean named = FALSE;

  for (const HbxBody *body = self->mesh->bodies; body < self->mesh->bodies + self->mesh->n_bodies;
       body++) {
    if (!is_biped (self, body))
      continue;
    if (hbx_filter_get (hbx_mesh_get_filter (self->mesh, body->filter), HBX_FILTER_PART) != 0)
      return;
    first = first != NULL ? first : body;
    named |= hbx_bone_suggest_part (self->mesh->nif->game, body->node) != HBX_NO_LIMB;
  }
  self->body = first;
  hbx_mesh_check_add (self, HBX_RULE_RAGDOLL_WITHOUT_PARTS,
                      named ? HBX_SEVERITY_WARNING : HBX_SEVERITY_NOTE, "%s",
                      named ? _ ("every limb of the ragdoll has part 0")
                            : _ ("every limb of the ragdoll has part 0, and its bones’ names do "
                                 "not say which is which; set each under Biped part"))
      ->fixable = named;
}

/* It has a limb's physics, off the biped layers. */
static gboolean
is_stray (const HbxMeshCheck *self, const HbxBody *body)
{
  float mass;

  return !is_biped (self, body) && hbx_mesh_get_mass (self->mesh, body, &mass) && isfinite (mass) &&
         mass > 0 && hbx_mesh_get_mobility (self->mesh, body) == HBX_MOBILITY_ANIMATED;
}

/* Skyrim's own tails are several such bodies on layer 0, so there only a single one is a slip. */
void
hbx_mesh_check_ragdoll (HbxMeshCheck *self)
{
  const HbxBody *end = self->mesh->bodies + self->mesh->n_bodies;
  guint n_unidentified = 0;

  check_parts (self);
  for (const HbxBody *body = self->mesh->bodies; body < end; body++)
    n_unidentified += get_layer (self, body) == HBX_LAYER_UNIDENTIFIED && is_stray (self, body);
  for (self->body = self->mesh->bodies; self->body < end; self->body++) {
    guint layer = get_layer (self, self->body);
    g_autofree char *name = NULL;
    g_autofree char *message = NULL;

    if (!is_stray (self, self->body) || (layer == HBX_LAYER_UNIDENTIFIED && n_unidentified > 1))
      continue;
    name = hbx_mesh_check_name_layer (self, layer);
    message = g_strdup_printf (_ ("the limb is on layer %s"), name);
    warn_of_value (self, HBX_RULE_LIMB_ON_OTHER_LAYER, hbx_filter_get_field (HBX_FILTER_LAYER),
                   HBX_LAYER_BIPED, message);
  }
}
