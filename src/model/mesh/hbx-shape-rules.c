/* The rules for what shapes a body has, and where they lie. */
#include <glib/gi18n.h>

#include "hbx-body-fields.h"
#include "hbx-layers.h"
#include "hbx-mesh-check.h"
#include "hbx-physics.h"
#include "hbx-scene.h"

/* In game units. A smaller gap is not noticed, however small the object. */
#define LEAST_GAP 16
#define FEW_NODES 3

static gboolean
has_zero_axis (const guint8 *scale)
{
  for (gsize axis = 0; scale != NULL && axis < 3; axis++)
    if (hbx_load_f32 (scale + 4 * axis) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
has_zero_scale (const HbxNif *nif, guint32 block)
{
  HbxBlockRole role = hbx_nif_get_role (nif, block);
  HbxNifFields fields;

  if ((role != HBX_BLOCK_STRIPS && role != HBX_BLOCK_PACKED_STRIPS &&
       role != HBX_BLOCK_COMPRESSED_MESH) ||
      !hbx_nif_read_block (nif, block, &fields, NULL))
    return FALSE;
  return has_zero_axis (fields.of[HBX_NIF_SCALE].at) || has_zero_axis (fields.of[HBX_NIF_COPY].at);
}

static gboolean
is_foreign (const HbxNif *nif, guint32 block)
{
  return hbx_nif_get_role (nif, block) == HBX_BLOCK_STRIPS &&
         hbx_game_get_family (nif->game) == HBX_FAMILY_SKYRIM;
}

static void
check_block (const HbxMeshCheck *self, guint32 block)
{
  g_autofree char *shape = hbx_nif_describe_block (self->mesh->nif, block);

  if (has_zero_scale (self->mesh->nif, block))
    hbx_mesh_check_add (self, HBX_RULE_ZERO_SHAPE_SCALE, HBX_SEVERITY_WARNING,
                        _ ("the shape in %s has a scale of 0"), shape)
        ->block = block;
  if (is_foreign (self->mesh->nif, block))
    hbx_mesh_check_add (self, HBX_RULE_STRIPS_IN_SKYRIM, HBX_SEVERITY_WARNING,
                        _ ("the shape in %s is of a kind that Skyrim does not use"), shape)
        ->block = block;
}

/* Reports the shapes below the body that are not @seen yet. */
static void
check_tree (const HbxMeshCheck *self, guint8 *seen)
{
  const HbxNif *nif = self->mesh->nif;
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint32));

  g_array_append_vals (queue, &self->body->shape, 1);
  for (guint next = 0; next < queue->len; next++) {
    guint32 block = g_array_index (queue, guint32, next);
    HbxNifFields fields;

    if (!hbx_block_is_shape (hbx_nif_get_role (nif, block)) || seen[block])
      continue;
    seen[block] = TRUE;
    check_block (self, block);
    if (!hbx_nif_read_block (nif, block, &fields, NULL))
      continue;
    for (guint i = 0; i < fields.of[HBX_NIF_CHILDREN].count; i++) {
      guint32 child = hbx_nif_get_link (nif, fields.of[HBX_NIF_CHILDREN], i);

      g_array_append_val (queue, child);
    }
  }
}

/* Whose shape it is, if anyone's, is only worked out once there is such a shape. */
static void
check_blocks (HbxMeshCheck *self)
{
  const HbxNif *nif = self->mesh->nif;
  g_autofree guint8 *seen = NULL;
  guint32 block = 0;

  while (block < nif->n_blocks && !(hbx_block_is_shape (nif->blocks[block].role) &&
                                    (has_zero_scale (nif, block) || is_foreign (nif, block))))
    block++;
  if (block >= nif->n_blocks)
    return;
  seen = g_malloc0 (nif->n_blocks);
  for (guint i = 0; i < self->mesh->n_bodies; i++) {
    self->body = &self->mesh->bodies[i];
    check_tree (self, seen);
  }
}

/* Returns the gap if it is more than half as wide as either is large, and otherwise 0. */
static float
measure_gap (const HbxMeshCheck *self, const HbxNodes *nodes, const HbxBounds *visible,
             guint samples)
{
  HbxTransform world = hbx_nodes_get_world (nodes, self->body->node_block);
  HbxBounds own = hbx_scene_measure_body (self->mesh, self->body, &world, samples);
  float gap = hbx_bounds_get_gap (&own, visible);

  return !hbx_bounds_is_empty (&own) && !hbx_bounds_is_empty (visible) && gap > LEAST_GAP &&
                 gap > fmaxf (hbx_bounds_get_diagonal (&own), hbx_bounds_get_diagonal (visible)) / 2
             ? gap
             : 0;
}

/* Triggers, and phantoms in general, are often away from what is seen. */
static gboolean
should_be_seen (const HbxMeshCheck *self)
{
  return !hbx_body_is_phantom (self->body) && self->body->node_block != HBX_NO_BLOCK &&
         hbx_mesh_get_layer (self->mesh, self->body->filter) != HBX_LAYER_TRIGGER;
}

static gboolean
is_animated (const HbxMesh *mesh)
{
  return mesh->bsx_offset != 0 &&
         hbx_body_field_load (hbx_body_find_field ("bsx_animated"), mesh, mesh->bsx_offset) != 0;
}

static gboolean
is_skeleton (const HbxMesh *mesh)
{
  return mesh->bsx_offset != 0 &&
         (hbx_load_u32 (mesh->nif->data + mesh->bsx_offset) & HBX_BSX_SKELETON) != 0;
}

/* Most meshes have their bodies and something visible right at the root. More of the mesh could
 * only narrow a gap. */
static gboolean
is_plainly_in_place (HbxMeshCheck *self)
{
  const HbxMesh *mesh = self->mesh;
  g_auto (HbxNodes) nodes = { 0 };
  HbxBounds visible;

  hbx_nodes_init_top (&nodes, mesh->nif, FEW_NODES);
  for (self->body = mesh->bodies; self->body < mesh->bodies + mesh->n_bodies; self->body++)
    if (should_be_seen (self) && nodes.by_block[self->body->node_block] < 0)
      return FALSE;
  visible = hbx_scene_measure_visible (mesh, &nodes, HBX_SCENE_FEW_SAMPLES);
  for (self->body = mesh->bodies; self->body < mesh->bodies + mesh->n_bodies; self->body++)
    if (should_be_seen (self) && (hbx_bounds_is_empty (&visible) ||
                                  measure_gap (self, &nodes, &visible, HBX_SCENE_FEW_SAMPLES) > 0))
      return FALSE;
  return TRUE;
}

/* A few vertices are enough to clear nearly every body. Only the rest are measured in full. In an
 * animated mesh a gap is only a note, since the animation may close it. */
static void
check_places (HbxMeshCheck *self)
{
  g_auto (HbxNodes) nodes = { 0 };
  HbxBounds visible;
  gboolean in_full = FALSE;

  hbx_nodes_init (&nodes, self->mesh->nif);
  visible = hbx_scene_measure_visible (self->mesh, &nodes, HBX_SCENE_FEW_SAMPLES);
  for (guint i = 0; i < self->mesh->n_bodies && !hbx_bounds_is_empty (&visible); i++) {
    float gap;

    self->body = &self->mesh->bodies[i];
    if (!should_be_seen (self) || measure_gap (self, &nodes, &visible, HBX_SCENE_FEW_SAMPLES) == 0)
      continue;
    if (!in_full)
      visible = hbx_scene_measure_visible (self->mesh, &nodes, G_MAXUINT);
    in_full = TRUE;
    gap = measure_gap (self, &nodes, &visible, G_MAXUINT);
    if (gap > 0)
      hbx_mesh_check_add (self, HBX_RULE_COLLISION_FAR_FROM_MESH,
                          is_animated (self->mesh) ? HBX_SEVERITY_NOTE : HBX_SEVERITY_WARNING,
                          _ ("the collision lies %.0f units away from the visible mesh"), gap);
  }
}

void
hbx_mesh_check_shapes (HbxMeshCheck *self)
{
  const HbxMesh *mesh = self->mesh;

  if (mesh->n_bodies == 0)
    return;
  for (self->body = mesh->bodies; self->body < mesh->bodies + mesh->n_bodies; self->body++)
    if (hbx_nif_get_role (mesh->nif, self->body->block) != HBX_BLOCK_AABB_PHANTOM &&
        !hbx_mesh_body_has_shape (mesh, self->body))
      hbx_mesh_check_add (self, HBX_RULE_MISSING_SHAPE, HBX_SEVERITY_WARNING,
                          _ ("the body has no shape"));
  check_blocks (self);
  if (!self->is_ragdoll && !is_skeleton (mesh) && !is_plainly_in_place (self))
    check_places (self);
}
