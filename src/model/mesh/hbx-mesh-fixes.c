#include "hbx-mesh-fixes.h"

#include <math.h>

#include "hbx-bone-names.h"
#include "hbx-bsx-flags.h"
#include "hbx-mesh-physics.h"
#include "hbx-mesh-rules.h"

#define FLOAT_ONE 0x3F800000

/* Gives each axis of @scale that is 0 the value in its @twin, which may be NULL, or else 1. */
static void
mend_axes (HbxMeshDocument *self, const guint8 *scale, const guint8 *twin)
{
  const guint8 *data = hbx_mesh_document_get_mesh (self)->nif->data;

  for (gsize at = 0; scale != NULL && at < 3 * sizeof (float); at += sizeof (float)) {
    gboolean twin_is_sound = twin != NULL && isnormal (hbx_load_f32 (twin + at));

    if (hbx_load_f32 (scale + at) == 0)
      hbx_mesh_document_patch_shape (self, scale + at - data,
                                     twin_is_sound ? hbx_load_u32 (twin + at) : FLOAT_ONE);
  }
}

static gboolean
mend_block (HbxMeshDocument *self, guint32 block)
{
  const HbxNif *nif = hbx_mesh_document_get_mesh (self)->nif;
  HbxBlockRole role = hbx_nif_get_role (nif, block);
  HbxNifFields fields;

  if (!hbx_nif_read_block (nif, block, &fields, NULL))
    return FALSE;
  if (role == HBX_BLOCK_BSX_FLAGS) {
    const guint8 *flags = fields.of[HBX_NIF_VALUE].at;

    hbx_mesh_document_patch (self, flags - nif->data, hbx_load_u32 (flags) | HBX_BSX_COLLISION);
    return TRUE;
  }
  /* Packed strips and compressed meshes store their scale twice. */
  mend_axes (self, fields.of[HBX_NIF_SCALE].at, fields.of[HBX_NIF_COPY].at);
  mend_axes (self, fields.of[HBX_NIF_COPY].at, fields.of[HBX_NIF_SCALE].at);
  return TRUE;
}

static gboolean
mend (HbxMeshDocument *self, const HbxFinding *finding, HbxFix fix)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  const HbxBody *body = hbx_mesh_find_body (mesh, finding->body);

  switch (finding->rule) {
  case HBX_RULE_COPIES_DIFFER:
    hbx_mesh_document_set_filter (
        self, body->filter, body, G_MAXUINT32,
        hbx_mesh_get_filter (mesh, fix == HBX_FIX_FIRST ? body->filter : body->copy));
    return TRUE;
  case HBX_RULE_LINK_ON_BIPED:
    hbx_mesh_document_set_filter_field (self, body->filter, HBX_FILTER_LINK, FALSE);
    return TRUE;
  case HBX_RULE_PART_CONTRADICTS_BONE:
    hbx_mesh_document_set_filter_field (self, body->filter, HBX_FILTER_PART,
                                        hbx_bone_suggest_part (body->node));
    return TRUE;
  case HBX_RULE_MOVING_WITHOUT_INERTIA:
    return hbx_mesh_document_fill_inertia (self, body, NULL);
  case HBX_RULE_BSX_LACKS_COLLISION:
  case HBX_RULE_ZERO_SHAPE_SCALE:
    return mend_block (self, finding->block);
  default:
    g_return_val_if_reached (FALSE);
  }
}

guint
hbx_mesh_document_fix (HbxMeshDocument *self, HbxRule rule, HbxFix fix, GHashTable *bodies)
{
  g_autoptr (GArray) findings = hbx_mesh_check (hbx_mesh_document_get_mesh (self),
                                                hbx_document_get_game (HBX_DOCUMENT (self)));
  guint count = 0;

  if (hbx_rule_get_fix_label (rule, fix) == NULL)
    return 0;
  hbx_document_begin_step (HBX_DOCUMENT (self));
  for (guint i = 0; i < findings->len; i++) {
    const HbxFinding *finding = &g_array_index (findings, HbxFinding, i);

    if (finding->rule == rule && finding->fixable &&
        (bodies == NULL ||
         g_hash_table_contains (
             bodies, hbx_mesh_find_body (hbx_mesh_document_get_mesh (self), finding->body))))
      count += mend (self, finding, fix);
  }
  hbx_document_end_step (HBX_DOCUMENT (self));
  return count;
}
