/* The rules on a body's physics. */
#include <glib/gi18n.h>

#include "hbx-inertia.h"
#include "hbx-layers.h"
#include "hbx-mesh-check.h"
#include "hbx-parse.h"
#include "hbx-physics.h"

gboolean
hbx_mesh_check_anything_moves (const HbxMeshCheck *self)
{
  for (guint i = 0; i < self->mesh->n_bodies; i++)
    if (hbx_mesh_body_moves (self->mesh, &self->mesh->bodies[i]))
      return TRUE;
  return FALSE;
}

/* Only the layers that leave no doubt. Props, traps, projectiles and limbs have all three kinds of
 * motion in sound meshes, and a fixed body among moving ones is what they hang from. */
static void
check_layer (const HbxMeshCheck *self, HbxMobility mobility)
{
  guint layer = hbx_mesh_get_layer (self->mesh, self->body->filter);
  gboolean falls = mobility == HBX_MOBILITY_MOVING &&
                   (layer == HBX_LAYER_STATIC || layer == HBX_LAYER_ANIM_STATIC);
  gboolean sticks = mobility == HBX_MOBILITY_FIXED && !self->anything_moves &&
                    (layer == HBX_LAYER_CLUTTER || layer == HBX_LAYER_WEAPON);

  if (falls || sticks) {
    g_autofree char *name = hbx_format_named (hbx_layer_get_name, self->game, layer);

    hbx_mesh_check_add (self, HBX_RULE_LAYER_CONTRADICTS_MOTION, HBX_SEVERITY_WARNING,
                        falls ? _ ("layer %s is for scenery, but the body is set to move freely")
                              : _ ("layer %s is for loose objects, but the body is fixed"),
                        name);
  }
}

void
hbx_mesh_check_motion (const HbxMeshCheck *self)
{
  HbxMobility mobility;
  HbxInertia inertia;
  HbxPhysics physics;

  if (!hbx_mesh_get_physics (self->mesh, self->body, &physics))
    return;
  mobility = hbx_motion_get_mobility (self->mesh->nif->game, physics.motion.motion);
  check_layer (self, mobility);
  if (mobility != HBX_MOBILITY_MOVING)
    return;
  if (!hbx_physics_has_mass (&physics)) {
    hbx_mesh_check_add (self, HBX_RULE_MOVING_WITHOUT_MASS, HBX_SEVERITY_WARNING,
                        _ ("the body is set to move, but has no mass"));
  } else if (!hbx_physics_has_inertia (&physics)) {
    hbx_mesh_check_add (self, HBX_RULE_MOVING_WITHOUT_INERTIA, HBX_SEVERITY_WARNING,
                        _ ("the body is set to move, but has no inertia"))
        ->fixable = hbx_inertia_compute (&inertia, (HbxMesh *) self->mesh, self->body, NULL);
  }
}
