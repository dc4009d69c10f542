#include "hbx-mesh-physics.h"

#include <math.h>

#include "hbx-body-fields.h"
#include "hbx-bone-names.h"
#include "hbx-error.h"
#include "hbx-inertia.h"
#include "hbx-layers.h"

/* Of a shape's own size. A centre that moves less is only rounded differently. */
#define LEAST_SHIFT 1e-4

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

/* Writes @tensor times @factor. */
static gboolean
write_tensor (HbxMeshDocument *self, HbxPhysics *physics, double (*tensor)[3], double factor,
              GError **error)
{
  for (guint row = 0; row < 3; row++) {
    for (guint column = 0; column < 3; column++) {
      physics->inertia[row][column] = (float) (tensor[row][column] * factor);
      hbx_mesh_document_patch_float (
          self, physics->inertia_offset + row * HBX_INERTIA_STRIDE + column * 4,
          physics->inertia[row][column], FALSE);
    }
  }
  return hbx_physics_has_inertia (physics) ||
         refuse (error, _ ("that mass is too large or too small for its shape"));
}

/* Computes @inertia, and writes its centre. */
static gboolean
compute_centre (HbxMeshDocument *self, const HbxBody *body, HbxInertia *inertia, GError **error)
{
  HbxMesh *mesh = hbx_mesh_document_get_mesh (self);

  if (!hbx_inertia_compute (inertia, mesh, body, error)) {
    g_prefix_error (error, "%s", _ ("its inertia cannot be computed: "));
    return FALSE;
  }
  for (guint i = 0; i < 3; i++)
    hbx_mesh_document_patch_float (self, hbx_mesh_find_value (mesh, body, HBX_NIF_CENTER) + i * 4,
                                   inertia->centre[i], FALSE);
  return TRUE;
}

static gboolean
compute_inertia (HbxMeshDocument *self, const HbxBody *body, HbxPhysics *physics, GError **error)
{
  HbxInertia inertia;

  return compute_centre (self, body, &inertia, error) &&
         write_tensor (self, physics, inertia.tensor, physics->mass, error);
}

/* The moment about each axis is multiplied by its own factor, and the tensor stays positive. */
static gboolean
scale_inertia (HbxMeshDocument *self, HbxPhysics *physics, const double factors[3], GError **error)
{
  double tensor[3][3];

  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      tensor[row][column] = physics->inertia[row][column] * sqrt (factors[row] * factors[column]);
  return write_tensor (self, physics, tensor, 1, error);
}

static gboolean
change_mass (HbxMeshDocument *self, const HbxBody *body, HbxPhysics *physics, double mass,
             GError **error)
{
  HbxMobility mobility = hbx_motion_get_mobility (get_game (self), physics->motion.motion);
  gboolean moving = mobility == HBX_MOBILITY_MOVING;
  /* Beside a mass of 0, a tensor is left over from some other mass. */
  gboolean scalable = hbx_physics_has_mass (physics) && hbx_physics_has_inertia (physics);
  double ratio = (float) fabs (mass) / (double) physics->mass;

  physics->mass = (float) fabs (mass);
  hbx_mesh_document_patch_float (self, physics->mass_offset, physics->mass, FALSE);
  if (physics->mass == 0)
    return !moving || refuse (error, _ ("a moving body needs a mass above 0"));
  if (scalable)
    return scale_inertia (self, physics, (double[]){ ratio, ratio, ratio }, error);
  if ((!moving && mobility != HBX_MOBILITY_ANIMATED) ||
      hbx_mesh_body_has_triangles (hbx_mesh_document_get_mesh (self), body))
    return TRUE;
  if (moving || hbx_mesh_body_is_limb (hbx_mesh_document_get_mesh (self), body, mobility))
    return compute_inertia (self, body, physics, error);
  /* A door can do without, so its shape may be flat. */
  return !hbx_inertia_compute (&(HbxInertia){ 0 }, hbx_mesh_document_get_mesh (self), body, NULL) ||
         compute_inertia (self, body, physics, error);
}

gboolean
hbx_mesh_document_set_mass (HbxMeshDocument *self, const HbxBody *body, double mass, GError **error)
{
  HbxPhysics physics;

  return get_physics (self, body, &physics) ? change_mass (self, body, &physics, mass, error)
                                            : refuse_phantom (error);
}

gboolean
hbx_mesh_document_compute_inertia (HbxMeshDocument *self, const HbxBody *body, GError **error)
{
  HbxPhysics physics;

  if (!get_physics (self, body, &physics))
    return refuse_phantom (error);
  return hbx_physics_has_mass (&physics)
             ? compute_inertia (self, body, &physics, error)
             : refuse (error, _ ("it has no mass to compute an inertia from"));
}

gboolean
hbx_mesh_document_compute_centre (HbxMeshDocument *self, const HbxBody *body, GError **error)
{
  return compute_centre (self, body, &(HbxInertia){ 0 }, error);
}

gboolean
hbx_mesh_document_follow_size (HbxMeshDocument *self, const HbxBody *body, const HbxInertia *before,
                               GError **error)
{
  HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  double old[3], factors[3];
  HbxPhysics physics;
  HbxInertia after;

  if (!get_physics (self, body, &physics) || !hbx_physics_has_mass (&physics) ||
      !hbx_physics_has_inertia (&physics) || !hbx_inertia_compute (&after, mesh, body, NULL))
    return TRUE;
  if (before == NULL)
    return compute_inertia (self, body, &physics, error);
  hbx_inertia_get_moments (before, mesh, body, old);
  hbx_inertia_get_moments (&after, mesh, body, factors);
  for (guint i = 0; i < 3; i++) {
    guint32 offset = physics.centre_offset + i * 4;
    double shift = after.centre[i] - before->centre[i];

    if (fabs (shift) > LEAST_SHIFT * sqrt (factors[0]))
      hbx_mesh_document_patch_float (self, offset, hbx_load_f32 (mesh->nif->data + offset) + shift,
                                     FALSE);
  }
  for (guint i = 0; i < 3; i++)
    factors[i] /= old[i];
  return scale_inertia (self, &physics, factors, error);
}

/* Presets */

static double
get_number (HbxMeshDocument *self, const HbxBody *body, const HbxField *field)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  guint32 offset = hbx_body_field_locate (field, mesh, body, NULL);

  return offset != 0 ? hbx_body_field_load (field, mesh, offset) : 0;
}

void
hbx_mesh_document_mend_settings (HbxMeshDocument *self, const HbxBody *body)
{
  for (const HbxField *const *field = hbx_body_fields (); *field != NULL; field++)
    if (hbx_body_field (*field)->source == HBX_SOURCE_LAYOUT &&
        !hbx_body_field_is_usable (*field, get_number (self, body, *field)))
      hbx_mesh_document_patch_field (
          self, body, *field,
          hbx_body_field (*field)->usual[hbx_game_get_family (get_game (self))]);
}

void
hbx_mesh_document_set_mobility (HbxMeshDocument *self, const HbxBody *body, HbxMobility mobility)
{
  HbxMotion motion = hbx_mobility_get_motion (mobility, get_game (self));

  hbx_mesh_document_patch (
      self, hbx_mesh_find_value (hbx_mesh_document_get_mesh (self), body, HBX_NIF_MOTION),
      hbx_load_u32 ((const guint8 *) &motion));
}

void
hbx_mesh_document_preset_object (HbxMeshDocument *self, const HbxBody *body, HbxPreset preset)
{
  const HbxField *flags = hbx_body_find_field ("object_flags");

  hbx_mesh_document_patch_field (
      self, body, flags,
      hbx_preset_get_object_flags (preset, get_game (self),
                                   (guint16) get_number (self, body, flags)));
}

/* Scenery may have pieces on layers of their own. Anything else has no use for one, and in a
 * non-collidable body it would go on colliding. */
void
hbx_mesh_document_set_layer (HbxMeshDocument *self, const HbxBody *body, int layer,
                             gboolean takes_all)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);

  hbx_mesh_document_set_filter_field (self, body->filter, HBX_FILTER_LAYER, layer);
  for (guint i = 0; takes_all && i < body->n_shape_sites; i++)
    if (!hbx_mesh_site_inherits (mesh, hbx_mesh_get_shape_site (mesh, body, i)))
      hbx_mesh_document_set_filter_field (self, hbx_mesh_get_shape_site (mesh, body, i),
                                          HBX_FILTER_LAYER, layer);
}

/* A limb keeps a part that suits its bone. What was no limb had at most a place in a chain. */
static guint
choose_part (HbxMeshDocument *self, const HbxBody *body, HbxFilter filter)
{
  int part = (int) hbx_filter_get (filter, HBX_FILTER_PART);
  HbxGame format = hbx_mesh_document_get_mesh (self)->nif->game;
  int suggested = hbx_bone_suggest_part (format, body->node);
  gboolean was_limb =
      hbx_layer_is_biped (get_game (self), (int) hbx_filter_get (filter, HBX_FILTER_LAYER));

  if (suggested == HBX_NO_LIMB)
    return was_limb ? part : HBX_PART_BODY;
  return was_limb && hbx_bone_allows_part (format, body->node, part) ? part : suggested;
}

static void
preset_filter (HbxMeshDocument *self, const HbxBody *body, HbxPreset preset)
{
  HbxFilter filter = hbx_mesh_get_filter (hbx_mesh_document_get_mesh (self), body->filter);

  if (hbx_preset_falls (preset))
    filter = hbx_filter_set (filter, HBX_FILTER_NO_COLLISION, FALSE);
  if (preset == HBX_PRESET_LIMB)
    filter = hbx_filter_set (hbx_filter_set (filter, HBX_FILTER_LINK, FALSE), HBX_FILTER_PART,
                             choose_part (self, body, filter));
  hbx_mesh_document_set_filter (self, body->filter, body, ~hbx_filter_mask (HBX_FILTER_LAYER),
                                filter);
  hbx_mesh_document_set_layer (self, body, hbx_preset_get_layer (preset),
                               preset != HBX_PRESET_STATIC && preset != HBX_PRESET_ANIMATED);
}

gboolean
hbx_mesh_document_check_falling (HbxMeshDocument *self, const HbxBody *body, GError **error)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);

  if (hbx_body_is_phantom (body))
    return refuse_phantom (error);
  if (!hbx_mesh_body_has_shape (mesh, body))
    return refuse (error,
                   _ ("it has no shape; make one with NifSkope’s Havok > Create Convex Shape"));
  return !hbx_mesh_body_has_triangles (mesh, body) ||
         refuse (error, _ ("its shape is a triangle mesh or a MOPP, on which a moving body is "
                           "unreliable; make another with NifSkope’s Havok > Create Convex Shape"));
}

/* Bits of the BSXFlags are never cleared: other bodies may need them, and they do no harm. */
gboolean
hbx_mesh_document_finish_falling (HbxMeshDocument *self, const HbxBody *body, GError **error)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);

  hbx_mesh_document_patch_field (self, NULL, hbx_body_find_field ("bsx_collision"), TRUE);
  if (hbx_mesh_body_moves (mesh, body))
    hbx_mesh_document_patch_field (self, NULL, hbx_body_find_field ("bsx_dynamic"), TRUE);
  return !hbx_inertia_centre_is_astray (mesh, body) ||
         hbx_mesh_document_compute_centre (self, body, error);
}

/* In a packfile a preset can set only the filter, so the body must already move as it should. */
static gboolean
keep_physics (HbxMeshDocument *self, const HbxBody *body, HbxPreset preset, GError **error)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  float mass;

  hbx_mesh_get_mass (mesh, body, &mass);
  if (hbx_mesh_get_mobility (mesh, body) != hbx_preset_get_mobility (preset) ||
      (hbx_preset_falls (preset) && !(mass > 0)))
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("this preset would change how the body moves, and in %s that means "
                        "rebuilding its Havok packfile; the layer can still be set alone"),
                     hbx_game_get_title (get_game (self)));
  if (hbx_mesh_body_moves (mesh, body))
    hbx_mesh_document_patch_field (self, NULL, hbx_body_find_field ("bsx_dynamic"), TRUE);
  return TRUE;
}

gboolean
hbx_mesh_document_apply_preset (HbxMeshDocument *self, const HbxBody *body, HbxPreset preset,
                                double mass, GError **error)
{
  gboolean falls = hbx_preset_falls (preset);
  HbxPhysics physics;

  preset_filter (self, body, preset);
  hbx_mesh_document_patch_field (self, NULL, hbx_body_find_field ("bsx_collision"), TRUE);
  if (body->system != NULL)
    return keep_physics (self, body, preset, error);
  if (falls && !hbx_mesh_document_check_falling (self, body, error))
    return FALSE;
  if (!get_physics (self, body, &physics))
    return TRUE;
  if (mass == HBX_NO_MASS && falls && !hbx_physics_has_mass (&physics))
    return refuse (error, _ ("it has no mass, and needs one to move; set a mass with the preset"));
  if (mass == 0 && falls)
    return refuse (error, _ ("a moving body needs a mass above 0"));
  if (mass == HBX_NO_MASS)
    mass = falls ? physics.mass : 0;
  hbx_mesh_document_set_mobility (self, body, hbx_preset_get_mobility (preset));
  hbx_mesh_document_preset_object (self, body, preset);
  if (hbx_preset_get_mobility (preset) != HBX_MOBILITY_FIXED)
    hbx_mesh_document_mend_settings (self, body);
  return hbx_mesh_document_set_mass (self, body, mass, error) &&
         (!falls || hbx_mesh_document_finish_falling (self, body, error));
}
