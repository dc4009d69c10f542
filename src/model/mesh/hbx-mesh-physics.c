#include "hbx-mesh-physics.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-bsx-flags.h"
#include "hbx-error.h"
#include "hbx-inertia.h"
#include "hbx-layers.h"
#include "hbx-parse.h"

/* Physics go by the file's format, whichever game is chosen for its names. */
static HbxGame
get_game (HbxMeshDocument *self)
{
  return hbx_mesh_document_get_mesh (self)->nif->game;
}

static gboolean
get_physics (HbxMeshDocument *self, const HbxBody *body, HbxPhysics *physics)
{
  return hbx_mesh_get_physics (hbx_mesh_document_get_mesh (self), body, physics);
}

static gboolean
refuse (GError **error, const char *reason)
{
  return hbx_fail (error, HBX_ERROR_VALUE, "%s", reason);
}

static gboolean
refuse_phantom (GError **error)
{
  return refuse (error, _ ("it is a phantom, which has no mass and cannot move"));
}

/* Ends the open step. Unless @done, takes it back and names @body in the error. */
static gboolean
finish (HbxMeshDocument *self, gboolean done, const HbxBody *body, GError **error)
{
  if (!done && body->node != NULL)
    g_prefix_error (error, _ ("“%s” (body %u): "), body->node, body->block);
  else if (!done)
    g_prefix_error (error, _ ("body %u: "), body->block);
  return hbx_document_finish_step (HBX_DOCUMENT (self), done);
}

static void
patch_float (HbxMeshDocument *self, guint32 offset, double value)
{
  guint8 bytes[4];

  hbx_store_f32 (bytes, (float) value);
  hbx_mesh_document_patch (self, offset, hbx_load_u32 (bytes));
}

/* Changes only the low @size bytes at @offset, which must have four bytes after it. */
static void
patch_narrow (HbxMeshDocument *self, guint32 offset, guint size, guint32 value)
{
  guint32 old = hbx_load_u32 (hbx_mesh_document_get_mesh (self)->nif->data + offset);

  hbx_mesh_document_patch (self, offset, (old & G_MAXUINT32 << 8 * size) | value);
}

/* Writes @tensor times @factor. */
static gboolean
write_tensor (HbxMeshDocument *self, HbxPhysics *physics, double (*tensor)[3], double factor,
              GError **error)
{
  for (guint row = 0; row < 3; row++) {
    for (guint column = 0; column < 3; column++) {
      physics->inertia[row][column] = (float) (tensor[row][column] * factor);
      patch_float (self, physics->inertia_offset + row * HBX_INERTIA_STRIDE + column * 4,
                   physics->inertia[row][column]);
    }
  }
  return hbx_physics_has_inertia (physics) ||
         refuse (error, _ ("that mass is too large or too small for its shape"));
}

static gboolean
compute_inertia (HbxMeshDocument *self, const HbxBody *body, HbxPhysics *physics, GError **error)
{
  HbxInertia inertia;

  if (!hbx_inertia_compute (&inertia, hbx_mesh_document_get_mesh (self), body, error)) {
    g_prefix_error (error, "%s", _ ("its inertia cannot be computed: "));
    return FALSE;
  }
  for (guint i = 0; i < 3; i++)
    patch_float (self, physics->centre_offset + i * 4, inertia.centre[i]);
  return write_tensor (self, physics, inertia.tensor, physics->mass, error);
}

static gboolean
scale_inertia (HbxMeshDocument *self, HbxPhysics *physics, double factor, GError **error)
{
  double tensor[3][3];

  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      tensor[row][column] = physics->inertia[row][column];
  return write_tensor (self, physics, tensor, factor, error);
}

/* A ragdoll's limbs are animated until the actor falls, and move freely then. */
static gboolean
is_limb (HbxMeshDocument *self, const HbxBody *body, HbxMobility mobility)
{
  return mobility == HBX_MOBILITY_ANIMATED &&
         hbx_layer_is_biped (get_game (self), (int) hbx_mesh_get_layer (
                                                  hbx_mesh_document_get_mesh (self), body->filter));
}

static gboolean
change_mass (HbxMeshDocument *self, const HbxBody *body, HbxPhysics *physics, double mass,
             GError **error)
{
  HbxMobility mobility = hbx_motion_get_mobility (get_game (self), physics->motion.motion);
  gboolean moving = mobility == HBX_MOBILITY_MOVING;
  /* Beside a mass of 0, a tensor is left over from some other mass. */
  gboolean scalable = hbx_physics_has_mass (physics) && hbx_physics_has_inertia (physics);
  double old = physics->mass;

  if (!(mass >= 0 && mass <= G_MAXFLOAT))
    return refuse (error, _ ("a mass must be a number, 0 or above"));
  physics->mass = (float) fabs (mass);
  patch_float (self, physics->mass_offset, physics->mass);
  if (physics->mass == 0)
    return !moving || refuse (error, _ ("a moving body needs a mass above 0"));
  if (scalable)
    return scale_inertia (self, physics, physics->mass / old, error);
  if ((!moving && mobility != HBX_MOBILITY_ANIMATED) ||
      hbx_mesh_body_has_triangles (hbx_mesh_document_get_mesh (self), body))
    return TRUE;
  if (moving || is_limb (self, body, mobility))
    return compute_inertia (self, body, physics, error);
  /* A door can do without, so its shape may be flat. */
  return !hbx_inertia_compute (&(HbxInertia){ 0 }, hbx_mesh_document_get_mesh (self), body, NULL) ||
         compute_inertia (self, body, physics, error);
}

/* Gives the game's usual value to each setting that the body could not move with. */
static void
mend_settings (HbxMeshDocument *self, const HbxBody *body)
{
  const HbxNif *nif = hbx_mesh_document_get_mesh (self)->nif;
  HbxNifFields fields;

  if (!hbx_nif_read_block (nif, body->block, &fields, NULL))
    return;
  for (const HbxBodySetting *setting = hbx_body_settings; setting->key != NULL; setting++) {
    const guint8 *at = fields.of[setting->field].at;
    float usual = setting->usual[hbx_game_get_family (nif->game)], value;

    if (at == NULL)
      continue;
    value = setting->size == 1 ? (float) *at : hbx_load_f32 (at);
    if (value >= setting->min && value <= setting->max)
      continue;
    if (setting->size == 1)
      patch_narrow (self, at - nif->data, 1, (guint32) usual);
    else
      patch_float (self, at - nif->data, usual);
  }
}

static void
preset_object (HbxMeshDocument *self, const HbxBody *body, HbxPreset preset)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  guint32 offset = hbx_mesh_find_object_flags (mesh, body);

  if (offset != 0)
    patch_narrow (self, offset, 2,
                  hbx_preset_get_object_flags (preset, get_game (self),
                                               hbx_load_u16 (mesh->nif->data + offset)));
}

/* Scenery may have pieces on layers of their own, such as stairs. A loose object has no use for
 * one, and in a non-collidable body it would go on colliding. */
static void
preset_layer (HbxMeshDocument *self, const HbxBody *body, HbxPreset preset)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  gboolean takes_all = preset != HBX_PRESET_STATIC && preset != HBX_PRESET_ANIMATED;
  HbxFilterEdit edit = { 0 };

  hbx_filter_edit_set (&edit, HBX_FILTER_LAYER, hbx_preset_get_layer (preset));
  hbx_mesh_document_edit_site (self, body->filter, edit);
  for (guint i = 0; takes_all && i < body->n_shape_sites; i++)
    if (!hbx_mesh_site_inherits (mesh, hbx_mesh_get_shape_site (mesh, body, i)))
      hbx_mesh_document_edit_site (self, hbx_mesh_get_shape_site (mesh, body, i), edit);
}

static gboolean
preset_body (HbxMeshDocument *self, const HbxBody *body, HbxPreset preset, double mass,
             GError **error)
{
  gboolean moving = hbx_preset_get_mobility (preset) == HBX_MOBILITY_MOVING;
  HbxPhysics physics;

  if (!get_physics (self, body, &physics))
    return !moving || refuse_phantom (error);
  if (moving && hbx_mesh_body_has_triangles (hbx_mesh_document_get_mesh (self), body))
    return refuse (error, _ ("its shape is a triangle mesh or a MOPP, on which a moving body is "
                             "unreliable; give it a box, a capsule or a convex hull first"));
  if (mass == HBX_NO_MASS && moving && !hbx_physics_has_mass (&physics))
    return refuse (error, _ ("it has no mass, and needs one to move; set a mass with the preset"));
  if (mass == HBX_NO_MASS)
    mass = moving ? physics.mass : 0;
  physics.motion = hbx_preset_get_motion (preset, get_game (self));
  hbx_mesh_document_patch (self, physics.motion_offset,
                           hbx_load_u32 ((const guint8 *) &physics.motion));
  preset_object (self, body, preset);
  if (hbx_preset_get_mobility (preset) != HBX_MOBILITY_FIXED)
    mend_settings (self, body);
  return change_mass (self, body, &physics, mass, error);
}

/* Bits are never cleared: other bodies may need them, and they do no harm. */
static void
mark_dynamic (HbxMeshDocument *self)
{
  const HbxNif *nif = hbx_mesh_document_get_mesh (self)->nif;
  guint32 bits =
      HBX_BSX_COLLISION | (get_game (self) != HBX_GAME_OBLIVION ? HBX_BSX_DYNAMIC : HBX_BSX_HAVOK);
  HbxNifFields fields;

  for (guint32 block = 0; block < nif->n_blocks; block++) {
    if (hbx_nif_get_role (nif, block) == HBX_BLOCK_BSX_FLAGS &&
        hbx_nif_read_block (nif, block, &fields, NULL)) {
      const guint8 *at = fields.of[HBX_NIF_VALUE].at;

      hbx_mesh_document_patch (self, at - nif->data, hbx_load_u32 (at) | bits);
    }
  }
}

gboolean
hbx_mesh_document_apply_preset (HbxMeshDocument *self, GPtrArray *bodies, HbxPreset preset,
                                double mass, GError **error)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  gboolean started = FALSE;

  hbx_document_begin_step (HBX_DOCUMENT (self));
  for (guint i = 0; i < bodies->len; i++) {
    const HbxBody *body = bodies->pdata[i];
    gboolean was_moving = hbx_mesh_body_moves (mesh, body);

    if (!preset_body (self, body, preset, mass, error))
      return finish (self, FALSE, body, error);
    preset_layer (self, body, preset);
    started |= !was_moving && hbx_mesh_body_moves (mesh, body);
  }

  if (started)
    mark_dynamic (self);
  return hbx_document_finish_step (HBX_DOCUMENT (self), TRUE);
}

static gboolean
edit_masses (HbxMeshDocument *self, GPtrArray *bodies, double value, gboolean multiply,
             GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  hbx_document_begin_step (HBX_DOCUMENT (self));
  for (guint i = 0; i < bodies->len; i++) {
    const HbxBody *body = bodies->pdata[i];
    HbxPhysics physics;

    if (get_physics (self, body, &physics) && g_hash_table_add (seen, (gpointer) body) &&
        !change_mass (self, body, &physics, multiply ? physics.mass * value : value, error))
      return finish (self, FALSE, body, error);
  }
  if (bodies->len > 0 && g_hash_table_size (seen) == 0)
    return finish (self, refuse_phantom (error), bodies->pdata[0], error);
  return hbx_document_finish_step (HBX_DOCUMENT (self), TRUE);
}

gboolean
hbx_mesh_document_set_mass (HbxMeshDocument *self, GPtrArray *bodies, double mass, GError **error)
{
  return edit_masses (self, bodies, mass, FALSE, error);
}

gboolean
hbx_mesh_document_scale_mass (HbxMeshDocument *self, GPtrArray *bodies, double factor,
                              GError **error)
{
  return edit_masses (self, bodies, factor, TRUE, error);
}

gboolean
hbx_mesh_document_fill_inertia (HbxMeshDocument *self, const HbxBody *body, GError **error)
{
  HbxPhysics physics;
  gboolean done;

  hbx_document_begin_step (HBX_DOCUMENT (self));
  if (!get_physics (self, body, &physics))
    done = refuse_phantom (error);
  else if (!hbx_physics_has_mass (&physics))
    done = refuse (error, _ ("it has no mass to compute an inertia from"));
  else
    done = hbx_physics_has_inertia (&physics) || compute_inertia (self, body, &physics, error);
  return finish (self, done, body, error);
}

gboolean
hbx_mass_parse (const char *text, double *mass, GError **error)
{
  return hbx_parse_real (text, mass, error) &&
         (*mass >= 0 || refuse (error, _ ("a mass must be a number, 0 or above")));
}
