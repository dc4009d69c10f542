/* The rules on a mesh's other blocks: its BSXFlags, and its shapes' scales. */
#include <glib/gi18n.h>

#include "hbx-bsx-flags.h"
#include "hbx-mesh-check.h"

static guint32
find_bsx (const HbxNif *nif)
{
  HbxNifFields fields;

  for (guint i = 0; i < nif->roots.count; i++) {
    if (!hbx_nif_read_object (nif, hbx_nif_get_link (nif, nif->roots, i), &fields))
      continue;
    for (guint j = 0; j < fields.of[HBX_NIF_EXTRA].count; j++) {
      guint32 block = hbx_nif_get_link (nif, fields.of[HBX_NIF_EXTRA], j);

      if (hbx_nif_get_role (nif, block) == HBX_BLOCK_BSX_FLAGS)
        return block;
    }
  }
  return HBX_NO_BLOCK;
}

void
hbx_mesh_check_bsx (HbxMeshCheck *self)
{
  guint32 block = find_bsx (self->mesh->nif);
  HbxNifFields fields;

  self->body = &self->mesh->bodies[0];
  if (block == HBX_NO_BLOCK)
    hbx_mesh_check_add (
        self, HBX_RULE_BSX_LACKS_COLLISION, HBX_SEVERITY_NOTE,
        _ ("the mesh has collision, but its root has no BSXFlags; NifSkope can add them"))
        ->fixable = FALSE;
  else if (hbx_nif_read_block (self->mesh->nif, block, &fields, NULL) &&
           (hbx_load_u32 (fields.of[HBX_NIF_VALUE].at) & HBX_BSX_COLLISION) == 0)
    hbx_mesh_check_add (self, HBX_RULE_BSX_LACKS_COLLISION, HBX_SEVERITY_WARNING,
                        _ ("the mesh has collision, but its BSXFlags do not say so"))
        ->block = block;
}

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

/* Reports the shapes below the body that are not @seen yet. */
static void
check_shapes (const HbxMeshCheck *self, guint8 *seen)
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
    if (has_zero_scale (nif, block)) {
      g_autofree char *shape = hbx_nif_describe_block (nif, block);

      hbx_mesh_check_add (self, HBX_RULE_ZERO_SHAPE_SCALE, HBX_SEVERITY_WARNING,
                          _ ("the shape in %s has a scale of 0"), shape)
          ->block = block;
    }
    if (!hbx_nif_read_block (nif, block, &fields, NULL))
      continue;
    for (guint i = 0; i < fields.of[HBX_NIF_CHILDREN].count; i++) {
      guint32 child = hbx_nif_get_link (nif, fields.of[HBX_NIF_CHILDREN], i);

      g_array_append_val (queue, child);
    }
  }
}

/* Whose shape it is, if anyone's, is only worked out once there is such a shape. */
void
hbx_mesh_check_scales (HbxMeshCheck *self)
{
  const HbxNif *nif = self->mesh->nif;
  g_autofree guint8 *seen = NULL;
  guint32 block = 0;

  while (block < nif->n_blocks && !has_zero_scale (nif, block))
    block++;
  if (block >= nif->n_blocks)
    return;
  seen = g_malloc0 (nif->n_blocks);
  for (guint i = 0; i < self->mesh->n_bodies; i++) {
    self->body = &self->mesh->bodies[i];
    check_shapes (self, seen);
  }
}
