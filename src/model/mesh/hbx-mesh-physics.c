#include "hbx-mesh-physics.h"

#include <math.h>

#include "hbx-body-fields.h"
#include "hbx-error.h"
#include "hbx-inertia.h"
#include "hbx-layers.h"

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

static void
patch_float (HbxMeshDocument *self, guint32 offset, double value)
{
  guint8 bytes[4];

  hbx_store_f32 (bytes, (float) value);
  hbx_mesh_document_patch (self, offset, hbx_load_u32 (bytes));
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
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);

  for (const HbxField *const *field = hbx_body_fields (); *field != NULL; field++) {
    const HbxBodyField *row = hbx_body_field (*field);
    guint32 offset = row->usable[1] > 0 ? hbx_body_field_locate (*field, mesh, body) : 0;
    double value = offset != 0 ? hbx_body_field_load (*field, mesh, offset) : 0;

    if (offset != 0 && !(value >= row->usable[0] && value <= row->usable[1]))
      hbx_mesh_document_patch_field (self, body, *field,
                                     row->usual[hbx_game_get_family (mesh->nif->game)]);
  }
}

static void
preset_object (HbxMeshDocument *self, const HbxBody *body, HbxPreset preset)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  guint32 offset = hbx_mesh_find_object_flags (mesh, body);
  guint32 old = hbx_load_u32 (mesh->nif->data + offset);

  /* The flags are the low half of these four bytes. */
  if (offset != 0)
    hbx_mesh_document_patch (
        self, offset,
        (old & ~(guint32) G_MAXUINT16) |
            hbx_preset_get_object_flags (preset, get_game (self), (guint16) old));
}

/* Scenery may have pieces on layers of their own, such as stairs. A loose object has no use for
 * one, and in a non-collidable body it would go on colliding. */
static void
preset_layer (HbxMeshDocument *self, const HbxBody *body, HbxPreset preset)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  gboolean takes_all = preset != HBX_PRESET_STATIC && preset != HBX_PRESET_ANIMATED;
  int layer = hbx_preset_get_layer (preset);

  hbx_mesh_document_set_filter_field (self, body->filter, HBX_FILTER_LAYER, layer);
  for (guint i = 0; takes_all && i < body->n_shape_sites; i++)
    if (!hbx_mesh_site_inherits (mesh, hbx_mesh_get_shape_site (mesh, body, i)))
      hbx_mesh_document_set_filter_field (self, hbx_mesh_get_shape_site (mesh, body, i),
                                          HBX_FILTER_LAYER, layer);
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
  const GArray *blocks = hbx_mesh_document_get_mesh (self)->bsx_blocks;
  const HbxNif *nif = hbx_mesh_document_get_mesh (self)->nif;
  guint32 bits =
      HBX_BSX_COLLISION | (get_game (self) != HBX_GAME_OBLIVION ? HBX_BSX_DYNAMIC : HBX_BSX_HAVOK);
  HbxNifFields fields;

  for (guint i = 0; blocks != NULL && i < blocks->len; i++) {
    if (hbx_nif_read_block (nif, g_array_index (blocks, guint32, i), &fields, NULL)) {
      const guint8 *at = fields.of[HBX_NIF_VALUE].at;

      hbx_mesh_document_patch (self, at - nif->data, hbx_load_u32 (at) | bits);
    }
  }
}

gboolean
hbx_mesh_document_apply_preset (HbxMeshDocument *self, const HbxBody *body, HbxPreset preset,
                                double mass, GError **error)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  gboolean was_moving = hbx_mesh_body_moves (mesh, body);

  if (!preset_body (self, body, preset, mass, error))
    return FALSE;
  preset_layer (self, body, preset);
  if (!was_moving && hbx_mesh_body_moves (mesh, body))
    mark_dynamic (self);
  return TRUE;
}

gboolean
hbx_mesh_document_set_mass (HbxMeshDocument *self, const HbxBody *body, double mass, GError **error)
{
  HbxPhysics physics;

  return get_physics (self, body, &physics) ? change_mass (self, body, &physics, mass, error)
                                            : refuse_phantom (error);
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
  return hbx_document_finish_step (HBX_DOCUMENT (self), done);
}
