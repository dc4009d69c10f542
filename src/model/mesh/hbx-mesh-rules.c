#include "hbx-mesh-rules.h"

#include <glib/gi18n.h>

#include "hbx-body-fields.h"
#include "hbx-bone-names.h"
#include "hbx-inertia.h"
#include "hbx-layers.h"
#include "hbx-physics.h"

typedef struct {
  const HbxMesh *mesh;
  HbxGame game;
  GArray *findings;
  const HbxBody *body; /* the one being checked */
  gboolean anything_moves;
} Check;

/* Adds a finding on the body, fixable if the rule has a fix. */
G_GNUC_PRINTF (4, 5)
static HbxFinding *
add_finding (const Check *self, HbxRule rule, HbxSeverity severity, const char *format, ...)
{
  g_autofree char *message = NULL;
  HbxFinding *finding;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  finding = hbx_findings_add (self->findings, rule, severity, "%s", message);
  finding->body = self->body->block;
  finding->fixable = hbx_rule_has_fix (rule, NULL);
  return finding;
}

static char *
format_layer (const Check *self, const HbxFilterSite *site)
{
  return hbx_format_named (hbx_layer_get_name, self->game, hbx_mesh_get_layer (self->mesh, site));
}

static void
locate (HbxFinding *finding, const HbxFilterSite *site)
{
  finding->field = hbx_filter_get_field (HBX_FILTER_LAYER)->key;
  if (site->slot == HBX_SLOT_SHAPE) {
    finding->block = site->block;
    finding->index = site->index;
  }
}

/* The layer, and the whole value too where more than the layers differ. */
static char *
format_copy (const Check *self, const HbxFilterSite *site)
{
  HbxFilter difference = hbx_mesh_get_filter (self->mesh, self->body->filter) ^
                         hbx_mesh_get_filter (self->mesh, self->body->copy);
  g_autofree char *layer = format_layer (self, site);
  g_autofree char *value = hbx_filter_format (hbx_mesh_get_filter (self->mesh, site));

  if ((difference & ~hbx_filter_mask (HBX_FILTER_LAYER)) == 0)
    return g_steal_pointer (&layer);
  return g_strdup_printf ("%s (%s)", value, layer);
}

static void
check_copies (const Check *self)
{
  if (hbx_mesh_body_has_drifted (self->mesh, self->body)) {
    g_autofree char *first = format_copy (self, self->body->filter);
    g_autofree char *second = format_copy (self, self->body->copy);

    add_finding (self, HBX_RULE_COPIES_DIFFER, HBX_SEVERITY_WARNING,
                 _ ("the first filter is %s, and the second is %s"), first, second);
  }
}

/* Returns whether the layer is known. */
static gboolean
check_layer (const Check *self, const HbxFilterSite *site)
{
  guint layer = hbx_mesh_get_layer (self->mesh, site);

  if (layer < (guint) hbx_layer_get_count (self->game))
    return TRUE;
  locate (add_finding (self, HBX_RULE_UNKNOWN_LAYER, HBX_SEVERITY_WARNING, _ ("%s has no layer %u"),
                       hbx_game_get_title (self->game), layer),
          site);
  return FALSE;
}

static void
check_limb (const Check *self)
{
  HbxFilter filter = hbx_mesh_get_filter (self->mesh, self->body->filter);
  int part = hbx_filter_get (filter, HBX_FILTER_PART);

  if (!hbx_layer_is_biped (self->game, hbx_filter_get (filter, HBX_FILTER_LAYER)))
    return;
  if (hbx_filter_get (filter, HBX_FILTER_LINK))
    add_finding (self, HBX_RULE_LINK_ON_BIPED, HBX_SEVERITY_WARNING,
                 _ ("link is set on a biped layer"))
        ->field = hbx_filter_get_field (HBX_FILTER_LINK)->key;

  /* Part 0 claims no limb, and sound ragdolls use it on any bone. */
  if (part != 0 && !hbx_bone_allows_part (self->body->node, part)) {
    g_autofree char *own = hbx_filter_format_part (filter, self->game);
    g_autofree char *named = hbx_format_named (hbx_biped_part_get_name, self->game,
                                               hbx_bone_suggest_part (self->body->node));

    add_finding (self, HBX_RULE_PART_CONTRADICTS_BONE, HBX_SEVERITY_WARNING,
                 _ ("the part is %s, but the bone's name suggests %s"), own, named)
        ->field = hbx_filter_get_field (HBX_FILTER_PART)->key;
  }
}

/* One finding for each layer, at the first piece that is on it. */
static void
check_pieces (const Check *self)
{
  gboolean seen[HBX_N_LAYERS] = { FALSE };

  seen[hbx_mesh_get_layer (self->mesh, self->body->filter)] = TRUE;
  for (guint i = 0; i < self->body->n_shape_sites; i++) {
    const HbxFilterSite *site = hbx_mesh_get_shape_site (self->mesh, self->body, i);
    guint layer = hbx_mesh_get_layer (self->mesh, site);

    if (seen[layer] || hbx_mesh_site_inherits (self->mesh, site))
      continue;
    seen[layer] = TRUE;
    if (check_layer (self, site)) {
      g_autofree char *own = format_layer (self, site);
      g_autofree char *bodys = format_layer (self, self->body->filter);

      locate (add_finding (self, HBX_RULE_SHAPE_LAYER_DIFFERS, HBX_SEVERITY_NOTE,
                           _ ("a piece of the shape is on layer %s, and its body on %s"), own,
                           bodys),
              site);
    }
  }
}

static gboolean
anything_moves (const Check *self)
{
  for (guint i = 0; i < self->mesh->n_bodies; i++)
    if (hbx_mesh_body_moves (self->mesh, &self->mesh->bodies[i]))
      return TRUE;
  return FALSE;
}

/* Only the layers that leave no doubt. Props, traps, projectiles and limbs have all three kinds of
 * motion in sound meshes, and a fixed body among moving ones is what they hang from. */
static void
check_layer_against_motion (const Check *self, HbxMobility mobility)
{
  guint layer = hbx_mesh_get_layer (self->mesh, self->body->filter);
  gboolean falls = mobility == HBX_MOBILITY_MOVING &&
                   (layer == HBX_LAYER_STATIC || layer == HBX_LAYER_ANIM_STATIC);
  gboolean sticks = mobility == HBX_MOBILITY_FIXED && !self->anything_moves &&
                    (layer == HBX_LAYER_CLUTTER || layer == HBX_LAYER_WEAPON);

  if (falls || sticks) {
    g_autofree char *name = hbx_format_named (hbx_layer_get_name, self->game, layer);

    add_finding (self, HBX_RULE_LAYER_CONTRADICTS_MOTION, HBX_SEVERITY_WARNING,
                 falls ? _ ("layer %s is for scenery, but the body is set to move freely")
                       : _ ("layer %s is for loose objects, but the body is fixed"),
                 name);
  }
}

static void
check_motion (const Check *self)
{
  HbxMobility mobility;
  HbxInertia inertia;
  HbxPhysics physics;

  if (!hbx_mesh_get_physics (self->mesh, self->body, &physics))
    return;
  mobility = hbx_motion_get_mobility (self->mesh->nif->game, physics.motion.motion);
  check_layer_against_motion (self, mobility);
  if (mobility != HBX_MOBILITY_MOVING)
    return;
  if (!hbx_physics_has_mass (&physics)) {
    add_finding (self, HBX_RULE_MOVING_WITHOUT_MASS, HBX_SEVERITY_WARNING,
                 _ ("the body is set to move, but has no mass"));
  } else if (!hbx_physics_has_inertia (&physics)) {
    add_finding (self, HBX_RULE_MOVING_WITHOUT_INERTIA, HBX_SEVERITY_WARNING,
                 _ ("the body is set to move, but has no inertia"))
        ->fixable = hbx_inertia_compute (&inertia, (HbxMesh *) self->mesh, self->body, NULL);
  }
}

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

static void
check_bsx (Check *self)
{
  guint32 block = find_bsx (self->mesh->nif);
  HbxNifFields fields;

  self->body = &self->mesh->bodies[0];
  if (block == HBX_NO_BLOCK)
    add_finding (self, HBX_RULE_BSX_LACKS_COLLISION, HBX_SEVERITY_NOTE,
                 _ ("the mesh has collision, but its root has no BSXFlags; NifSkope can add them"))
        ->fixable = FALSE;
  else if (hbx_nif_read_block (self->mesh->nif, block, &fields, NULL) &&
           (hbx_load_u32 (fields.of[HBX_NIF_VALUE].at) & HBX_BSX_COLLISION) == 0)
    add_finding (self, HBX_RULE_BSX_LACKS_COLLISION, HBX_SEVERITY_WARNING,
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
check_shapes (const Check *self, guint8 *seen)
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

      add_finding (self, HBX_RULE_ZERO_SHAPE_SCALE, HBX_SEVERITY_WARNING,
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
static void
check_scales (Check *self)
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

static int
compare_bodies (gconstpointer a, gconstpointer b)
{
  guint32 left = ((const HbxFinding *) a)->body, right = ((const HbxFinding *) b)->body;

  return (left > right) - (left < right);
}

GArray *
hbx_mesh_check (const HbxMesh *mesh, HbxGame game)
{
  Check check = { mesh, game != HBX_GAME_DETECT ? game : mesh->nif->game, hbx_findings_new () };

  if (mesh->n_bodies == 0)
    return check.findings;
  check.anything_moves = anything_moves (&check);
  for (guint i = 0; i < mesh->n_bodies; i++) {
    check.body = &mesh->bodies[i];
    check_copies (&check);
    check_layer (&check, check.body->filter);
    check_limb (&check);
    check_motion (&check);
    if (check.body->n_shape_sites > 0)
      check_pieces (&check);
  }
  check_bsx (&check);
  check_scales (&check);
  g_array_sort (check.findings, compare_bodies);
  return check.findings;
}

char *
hbx_finding_describe_body (const HbxFinding *finding, const HbxMesh *mesh)
{
  const HbxBody *body = hbx_mesh_find_body (mesh, finding->body);

  if (body == NULL || body->node == NULL || *body->node == '\0')
    return g_strdup_printf (_ ("block %u"), finding->body);
  return g_strdup_printf (_ ("%s (block %u)"), body->node, finding->body);
}
