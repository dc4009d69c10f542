#include "hbx-mesh-fixes.h"

#include <math.h>

#include "hbx-bone-names.h"
#include "hbx-layers.h"
#include "hbx-mesh-physics.h"
#include "hbx-mesh-rules.h"
#include "hbx-mesh-tools.h"

/* Gives each axis of @scale that is 0 the value in its @twin, which may be NULL, or else 1. */
static void
mend_axes (HbxMeshDocument *self, const guint8 *scale, const guint8 *twin)
{
  const guint8 *data = hbx_mesh_document_get_mesh (self)->nif->data;

  for (gsize at = 0; scale != NULL && at < 3 * sizeof (float); at += sizeof (float)) {
    gboolean twin_is_sound = twin != NULL && isnormal (hbx_load_f32 (twin + at));

    if (hbx_load_f32 (scale + at) == 0)
      hbx_mesh_document_patch_float (self, scale + at - data,
                                     twin_is_sound ? hbx_load_f32 (twin + at) : 1, TRUE);
  }
}

/* Packed strips and compressed meshes store their scale twice. */
static gboolean
mend_scale (HbxMeshDocument *self, guint32 block)
{
  HbxNifFields fields;

  if (!hbx_nif_read_block (hbx_mesh_document_get_mesh (self)->nif, block, &fields, NULL))
    return FALSE;
  mend_axes (self, fields.of[HBX_NIF_SCALE].at, fields.of[HBX_NIF_COPY].at);
  mend_axes (self, fields.of[HBX_NIF_COPY].at, fields.of[HBX_NIF_SCALE].at);
  return TRUE;
}

/* The finding stands for all the pieces that are on the layer of its own. */
static void
move_pieces (HbxMeshDocument *self, const HbxBody *body, const HbxFinding *finding)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  guint layer =
      hbx_mesh_get_layer (mesh, hbx_mesh_find_piece (mesh, body, finding->block, finding->index));

  for (guint i = 0; i < body->n_shape_sites; i++) {
    const HbxFilterSite *site = hbx_mesh_get_shape_site (mesh, body, i);

    if (hbx_mesh_get_layer (mesh, site) == layer && !hbx_mesh_site_inherits (mesh, site))
      hbx_mesh_document_set_filter_field (self, site, HBX_FILTER_LAYER,
                                          hbx_mesh_get_layer (mesh, body->filter));
  }
}

static void
number_limbs (HbxMeshDocument *self)
{
  g_autoptr (GPtrArray) limbs = hbx_mesh_document_find_unnumbered (self);

  hbx_mesh_document_suggest_parts (self, limbs, &(guint){ 0 });
}

static void
set_field (HbxMeshDocument *self, const HbxBody *body, const char *key, double value)
{
  hbx_mesh_document_patch_field (self, body, hbx_body_find_field (key), value);
}

static void
mend_filter (HbxMeshDocument *self, const HbxBody *body, const HbxFinding *finding, HbxFix fix)
{
  switch (finding->rule) {
  case HBX_RULE_COPIES_DIFFER:
    hbx_mesh_document_set_filter (
        self, body->filter, body, G_MAXUINT32,
        hbx_mesh_get_filter (hbx_mesh_document_get_mesh (self),
                             fix == HBX_FIX_FIRST ? body->filter : body->copy));
    break;
  case HBX_RULE_LINK_ON_BIPED:
    hbx_mesh_document_set_filter_field (self, body->filter, HBX_FILTER_LINK, FALSE);
    break;
  case HBX_RULE_PART_CONTRADICTS_BONE:
    hbx_mesh_document_set_filter_field (
        self, body->filter, HBX_FILTER_PART,
        hbx_bone_suggest_part (hbx_mesh_document_get_mesh (self)->nif->game, body->node));
    break;
  case HBX_RULE_MOVING_WITHOUT_COLLISION:
    hbx_mesh_document_set_filter_field (self, body->filter, HBX_FILTER_NO_COLLISION, FALSE);
    break;
  case HBX_RULE_MOVING_ON_PASSIVE_LAYER:
    hbx_mesh_document_set_layer (self, body, HBX_LAYER_CLUTTER, FALSE);
    break;
  case HBX_RULE_LIMB_ON_OTHER_LAYER:
    hbx_mesh_document_set_layer (self, body, HBX_LAYER_BIPED, FALSE);
    break;
  case HBX_RULE_SHAPE_LAYER_DIFFERS:
    move_pieces (self, body, finding);
    break;
  case HBX_RULE_RAGDOLL_WITHOUT_PARTS:
    number_limbs (self);
    break;
  default:
    g_return_if_reached ();
  }
}

static gboolean
mend (HbxMeshDocument *self, const HbxFinding *finding, HbxFix fix)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  const HbxBody *body = hbx_mesh_find_body (mesh, finding->body);

  switch (finding->rule) {
  case HBX_RULE_MOVING_WITHOUT_INERTIA:
  case HBX_RULE_LIMB_WITHOUT_INERTIA:
    return hbx_mesh_document_compute_inertia (self, body, NULL);
  case HBX_RULE_CENTRE_OUTSIDE_SHAPE:
    return hbx_mesh_document_compute_centre (self, body, NULL);
  case HBX_RULE_ZERO_SHAPE_SCALE:
    return mend_scale (self, finding->block);
  case HBX_RULE_BSX_LACKS_COLLISION:
  case HBX_RULE_BSX_WITHOUT_COLLISION:
    set_field (self, NULL, "bsx_collision", body != NULL);
    break;
  case HBX_RULE_BSX_LACKS_DYNAMIC:
    set_field (self, NULL, "bsx_dynamic", TRUE);
    break;
  case HBX_RULE_QUALITY_CONTRADICTS_MOTION:
    set_field (self, body, "quality",
               hbx_mobility_get_motion (HBX_MOBILITY_MOVING, mesh->nif->game).quality);
    break;
  case HBX_RULE_LOOSE_BUT_ANIMATED:
    set_field (self, body, "motion",
               hbx_mobility_get_motion (HBX_MOBILITY_MOVING, mesh->nif->game).motion);
    break;
  case HBX_RULE_FIXED_LIMB:
    hbx_mesh_document_set_mobility (self, body, HBX_MOBILITY_ANIMATED);
    break;
  case HBX_RULE_UNUSABLE_SETTING:
  case HBX_RULE_NO_CONTACT_RESPONSE:
    set_field (self, body, finding->field,
               hbx_body_field (hbx_body_find_field (finding->field))
                   ->usual[hbx_game_get_family (mesh->nif->game)]);
    break;
  case HBX_RULE_ANIMATED_WITHOUT_FLAGS:
    hbx_mesh_document_preset_object (self, body, HBX_PRESET_ANIMATED);
    break;
  case HBX_RULE_OBJECT_WITHOUT_TARGET:
    hbx_mesh_document_patch (self, hbx_body_locate_target (body), body->node_block);
    break;
  default:
    mend_filter (self, body, finding, fix);
  }
  return TRUE;
}

static gboolean
try_to_mend (HbxMeshDocument *self, const HbxFinding *finding, HbxFix fix)
{
  hbx_document_begin_step (HBX_DOCUMENT (self));
  return hbx_document_finish_step (HBX_DOCUMENT (self), mend (self, finding, fix));
}

guint
hbx_mesh_document_fix (HbxMeshDocument *self, HbxRule rule, HbxFix fix, GHashTable *bodies)
{
  g_autoptr (GArray) findings = hbx_mesh_check (hbx_mesh_document_get_mesh (self),
                                                hbx_document_get_game (HBX_DOCUMENT (self)),
                                                hbx_mesh_document_get_layers (self));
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
      count += try_to_mend (self, finding, fix);
  }
  hbx_document_end_step (HBX_DOCUMENT (self));
  return count;
}
