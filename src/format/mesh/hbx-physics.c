#include "hbx-physics.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-layers.h"
#include "hbx-parse.h"
#include "hbx-text.h"

#define MAX_SHAPE_DEPTH 32
#define MAX_SHAPE_VISITS 4096

/* Bits of a collision object's flags. */
#define SET_LOCAL 0x08
#define USE_VELOCITY 0x20

gboolean
hbx_mesh_get_physics (const HbxMesh *self, const HbxBody *body, HbxPhysics *physics)
{
  const guint8 *data = self->nif->data;

  physics->motion_offset = hbx_mesh_find_value (self, body, HBX_NIF_MOTION);
  if (physics->motion_offset == 0)
    return FALSE;
  physics->mass_offset = hbx_mesh_find_value (self, body, HBX_NIF_MASS);
  physics->inertia_offset = hbx_mesh_find_value (self, body, HBX_NIF_INERTIA);
  physics->centre_offset = hbx_mesh_find_value (self, body, HBX_NIF_CENTER);
  memcpy (&physics->motion, data + physics->motion_offset, sizeof physics->motion);
  physics->mass = hbx_load_f32 (data + physics->mass_offset);
  for (gsize row = 0; row < 3; row++)
    for (gsize column = 0; column < 3; column++)
      physics->inertia[row][column] =
          hbx_load_f32 (data + physics->inertia_offset + row * HBX_INERTIA_STRIDE + column * 4);
  return TRUE;
}

gboolean
hbx_mesh_get_mass (const HbxMesh *self, const HbxBody *body, float *mass)
{
  guint32 offset = hbx_mesh_find_value (self, body, HBX_NIF_MASS);
  double value = offset != 0 ? hbx_load_f32 (self->nif->data + offset) : 0;

  if (body->system != NULL)
    hbx_system_body_get_value (body->system, "mass", &value);
  *mass = (float) value;
  return !hbx_body_is_phantom (body);
}

int
hbx_mesh_get_motion (const HbxMesh *self, const HbxBody *body)
{
  guint32 offset = hbx_mesh_find_value (self, body, HBX_NIF_MOTION);
  double value = offset != 0 ? self->nif->data[offset] : -1;

  if (body->system != NULL)
    hbx_system_body_get_value (body->system, "motion", &value);
  return (int) value;
}

HbxMobility
hbx_mesh_get_mobility (const HbxMesh *self, const HbxBody *body)
{
  return hbx_motion_get_mobility (self->nif->game, hbx_mesh_get_motion (self, body));
}

gboolean
hbx_mesh_body_moves (const HbxMesh *self, const HbxBody *body)
{
  return hbx_mesh_get_mobility (self, body) == HBX_MOBILITY_MOVING;
}

gboolean
hbx_mesh_body_is_limb (const HbxMesh *self, const HbxBody *body, HbxMobility mobility)
{
  return mobility == HBX_MOBILITY_ANIMATED &&
         hbx_layer_is_biped (self->nif->game, (int) hbx_mesh_get_layer (self, body->filter));
}

gboolean
hbx_mesh_body_has_shape (const HbxMesh *self, const HbxBody *body)
{
  const HbxNif *nif = self->nif;

  if (body->system != NULL)
    return hbx_system_body_get_shape (body->system, 0)->at != NULL;
  return body->shape != HBX_NO_BLOCK && (hbx_block_is_shape (nif->blocks[body->shape].role) ||
                                         nif->types[nif->blocks[body->shape].type].known == NULL);
}

/* Shapes may hold themselves, hence the two limits. */
static gboolean
holds_triangles (const HbxNif *nif, guint32 block, int depth, int *visits)
{
  HbxBlockRole role = hbx_nif_get_role (nif, block);
  HbxNifFields fields;

  if (role == HBX_BLOCK_MOPP || role >= HBX_BLOCK_STRIPS)
    return TRUE;
  if (role < HBX_BLOCK_TRANSFORM || depth > MAX_SHAPE_DEPTH ||
      !hbx_nif_read_block (nif, block, &fields, NULL))
    return FALSE;
  for (guint i = 0; i < fields.of[HBX_NIF_CHILDREN].count && ++*visits < MAX_SHAPE_VISITS; i++)
    if (holds_triangles (nif, hbx_nif_get_link (nif, fields.of[HBX_NIF_CHILDREN], i), depth + 1,
                         visits))
      return TRUE;
  return FALSE;
}

gboolean
hbx_mesh_body_has_triangles (const HbxMesh *self, const HbxBody *body)
{
  int visits = 0;

  return holds_triangles (self->nif, body->shape, 0, &visits);
}

gboolean
hbx_physics_has_mass (const HbxPhysics *self)
{
  return isfinite (self->mass) && self->mass > 0;
}

gboolean
hbx_physics_has_inertia (const HbxPhysics *self)
{
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      if (!isfinite (self->inertia[row][column]) || self->inertia[row][row] <= 0)
        return FALSE;
  return TRUE;
}

/* A meaning, with its number before Skyrim and in Skyrim; -1 where it has none. */
typedef struct {
  const char *name;
  int numbers[2];
  HbxMobility mobility;
} Term;

static const Term motions[] = {
  { N_ ("Moving"), { 1, 1 }, HBX_MOBILITY_MOVING },
  { N_ ("Moving (sphere)"), { 2, 2 }, HBX_MOBILITY_MOVING },
  { N_ ("Moving (steadied sphere)"), { 3, -1 }, HBX_MOBILITY_MOVING },
  { N_ ("Moving (box)"), { 4, 3 }, HBX_MOBILITY_MOVING },
  { N_ ("Moving (steadied box)"), { 5, -1 }, HBX_MOBILITY_MOVING },
  { N_ ("Animated"), { 6, 4 }, HBX_MOBILITY_ANIMATED },
  { N_ ("Fixed"), { 7, 5 }, HBX_MOBILITY_FIXED },
  { N_ ("Moving (thin box)"), { 8, 6 }, HBX_MOBILITY_MOVING },
  { N_ ("Character"), { 9, 7 }, HBX_MOBILITY_MOVING },
  { NULL },
};

static const Term qualities[] = {
  { N_ ("Automatic"), { 0, -1 } },
  { N_ ("Fixed"), { 1, 0 }, HBX_MOBILITY_FIXED },
  { N_ ("Animated"), { 2, 1 }, HBX_MOBILITY_ANIMATED },
  { N_ ("Debris"), { 3, 2 }, HBX_MOBILITY_MOVING },
  { N_ ("Fast debris"), { -1, 3 }, HBX_MOBILITY_MOVING },
  { N_ ("Moving"), { 4, 4 }, HBX_MOBILITY_MOVING },
  { N_ ("Critical"), { 5, 5 }, HBX_MOBILITY_MOVING },
  { N_ ("Bullet"), { 6, 6 }, HBX_MOBILITY_MOVING },
  { N_ ("Custom"), { 7, 7 } },
  { N_ ("Character"), { 8, 8 } },
  { N_ ("Animated, reporting"), { 9, 9 }, HBX_MOBILITY_ANIMATED },
  { NULL },
};

static gboolean
is_skyrim (HbxGame game)
{
  return hbx_game_get_family (game) == HBX_FAMILY_SKYRIM;
}

/* The empty last row when there is none. */
static const Term *
find_term (const Term *term, HbxGame game, int number)
{
  gboolean skyrim = is_skyrim (game);

  while (term->name != NULL && (term->numbers[skyrim] != number || number < 0))
    term++;
  return term;
}

static const char *
translate (const Term *term)
{
  return term->name != NULL ? _ (term->name) : NULL;
}

HbxMobility
hbx_motion_get_mobility (HbxGame game, int motion)
{
  return find_term (motions, game, motion)->mobility;
}

const char *
hbx_motion_get_name (HbxGame game, int motion)
{
  return translate (find_term (motions, game, motion));
}

const char *
hbx_quality_get_name (HbxGame game, int quality)
{
  return translate (find_term (qualities, game, quality));
}

HbxMobility
hbx_quality_get_mobility (HbxGame game, int quality)
{
  return find_term (qualities, game, quality)->mobility;
}

HbxMotion
hbx_mobility_get_motion (HbxMobility mobility, HbxGame game)
{
  static const HbxMotion usual[][2] = {
    [HBX_MOBILITY_FIXED] = { { 7, 1, 1, 1 }, { 5, 1, 1, 0 } },
    [HBX_MOBILITY_ANIMATED] = { { 6, 2, 2, 2 }, { 4, 1, 2, 1 } },
    [HBX_MOBILITY_MOVING] = { { 4, 2, 2, 3 }, { 3, 1, 2, 4 } },
  };

  return usual[mobility][is_skyrim (game)];
}

static const char *const preset_ids[HBX_N_PRESETS] = { "static", "animated",      "clutter",
                                                       "weapon", "noncollidable", "props",
                                                       "limb" };

static const struct {
  const char *title;
  int layer;
  HbxMobility mobility;
} presets[HBX_N_PRESETS] = {
  { NC_ ("preset", "Static"), HBX_LAYER_STATIC, HBX_MOBILITY_FIXED },
  { NC_ ("preset", "Animated"), HBX_LAYER_ANIM_STATIC, HBX_MOBILITY_ANIMATED },
  { NC_ ("preset", "Clutter"), HBX_LAYER_CLUTTER, HBX_MOBILITY_MOVING },
  { NC_ ("preset", "Weapon"), HBX_LAYER_WEAPON, HBX_MOBILITY_MOVING },
  { NC_ ("preset", "Non-collidable"), HBX_LAYER_NONCOLLIDABLE, HBX_MOBILITY_FIXED },
  { NC_ ("preset", "Props"), HBX_LAYER_PROPS, HBX_MOBILITY_MOVING },
  { NC_ ("preset", "Limb"), HBX_LAYER_BIPED, HBX_MOBILITY_ANIMATED },
};

const char *
hbx_preset_get_id (HbxPreset preset)
{
  return preset_ids[preset];
}

const char *
hbx_preset_get_title (HbxPreset preset)
{
  return g_dpgettext2 (NULL, "preset", presets[preset].title);
}

int
hbx_preset_get_layer (HbxPreset preset)
{
  return presets[preset].layer;
}

HbxMobility
hbx_preset_get_mobility (HbxPreset preset)
{
  return presets[preset].mobility;
}

gboolean
hbx_preset_falls (HbxPreset preset)
{
  return presets[preset].mobility == HBX_MOBILITY_MOVING || preset == HBX_PRESET_LIMB;
}

guint16
hbx_preset_get_object_flags (HbxPreset preset, HbxGame game, guint16 flags)
{
  guint16 plain = is_skyrim (game) ? 0x81 : 0x01,
          animated = SET_LOCAL | (is_skyrim (game) ? 0 : USE_VELOCITY);

  if (preset == HBX_PRESET_LIMB)
    return (flags & ~animated) | plain | SET_LOCAL;
  if (preset == HBX_PRESET_ANIMATED)
    return flags | plain | animated;
  return flags & ~animated;
}

gboolean
hbx_preset_parse (const char *text, HbxPreset *preset, GError **error)
{
  for (HbxPreset each = 0; each < HBX_N_PRESETS; each++) {
    if (hbx_text_same_name (text, preset_ids[each])) {
      *preset = each;
      return TRUE;
    }
  }
  return hbx_parse_fail_unknown (error, text, preset_ids, HBX_N_PRESETS);
}

HbxPreset
hbx_mesh_recognise_preset (const HbxMesh *self, const HbxBody *body)
{
  HbxMobility mobility = hbx_mesh_get_mobility (self, body);
  HbxPreset preset = 0;

  if (hbx_body_is_phantom (body))
    return HBX_PRESET_NONE;
  while (preset < HBX_N_PRESETS &&
         (presets[preset].layer != (int) hbx_mesh_get_layer (self, body->filter) ||
          presets[preset].mobility != mobility))
    preset++;
  return preset;
}
