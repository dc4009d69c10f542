#include "hbx-mesh-rules.h"

#include <glib/gi18n.h>

#include "hbx-body-fields.h"
#include "hbx-bone-names.h"
#include "hbx-layers.h"
#include "hbx-mesh-check.h"
#include "hbx-partition-rules.h"
#include "hbx-physics.h"
#include "hbx-preview.h"

#define MIN_RAGDOLL_LIMBS 3

HbxFinding *
hbx_mesh_check_add (const HbxMeshCheck *self, HbxRule rule, HbxSeverity severity,
                    const char *format, ...)
{
  g_autofree char *message = NULL;
  HbxFinding *finding;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  finding = hbx_findings_add (self->findings, rule, severity, "%s", message);
  finding->body = self->body != NULL ? self->body->block : HBX_NO_BLOCK;
  finding->fixable = hbx_rule_has_fix (rule, NULL);
  return finding;
}

char *
hbx_mesh_check_name_layer (const HbxMeshCheck *self, guint layer)
{
  return hbx_layer_format (self->mesh->layer_names, self->game, (int) layer);
}

static char *
format_layer (const HbxMeshCheck *self, const HbxFilterSite *site)
{
  return hbx_mesh_check_name_layer (self, hbx_mesh_get_layer (self->mesh, site));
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
format_copy (const HbxMeshCheck *self, const HbxFilterSite *site)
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
check_copies (const HbxMeshCheck *self)
{
  if (hbx_mesh_body_has_drifted (self->mesh, self->body)) {
    char *first = format_copy (self, self->body->filter);
    char *second = format_copy (self, self->body->copy);
    HbxFinding *finding =
        hbx_mesh_check_add (self, HBX_RULE_COPIES_DIFFER, HBX_SEVERITY_WARNING,
                            _ ("the first filter is %s, and the second is %s"), first, second);

    finding->winners[HBX_FIX_FIRST] = first;
    finding->winners[HBX_FIX_SECOND] = second;
  }
}

/* Returns whether the layer is known. */
static gboolean
check_layer (const HbxMeshCheck *self, const HbxFilterSite *site)
{
  guint layer = hbx_mesh_get_layer (self->mesh, site);

  if (layer < (guint) hbx_layer_get_count (self->game) ||
      hbx_layer_table_find (self->layers, (int) layer) != NULL)
    return TRUE;
  locate (hbx_mesh_check_add (self, HBX_RULE_UNKNOWN_LAYER, HBX_SEVERITY_WARNING,
                              _ ("%s has no layer %u"), hbx_game_get_title (self->game), layer),
          site);
  return FALSE;
}

static void
check_limb (const HbxMeshCheck *self)
{
  HbxFilter filter = hbx_mesh_get_filter (self->mesh, self->body->filter);
  int part = hbx_filter_get (filter, HBX_FILTER_PART);

  if (!hbx_layer_is_biped (self->game, hbx_filter_get (filter, HBX_FILTER_LAYER)))
    return;
  if (hbx_filter_get (filter, HBX_FILTER_LINK))
    hbx_mesh_check_add (self, HBX_RULE_LINK_ON_BIPED, HBX_SEVERITY_WARNING,
                        _ ("link is set on a biped layer"))
        ->field = hbx_filter_get_field (HBX_FILTER_LINK)->key;

  /* Part 0 claims no limb, and sound ragdolls use it on any bone. */
  if (part != 0 && !hbx_bone_allows_part (self->mesh->nif->game, self->body->node, part)) {
    g_autofree char *own = hbx_filter_format_part (filter, self->game);
    char *named =
        hbx_format_named (hbx_biped_part_get_name, self->game,
                          hbx_bone_suggest_part (self->mesh->nif->game, self->body->node));
    HbxFinding *finding =
        hbx_mesh_check_add (self, HBX_RULE_PART_CONTRADICTS_BONE, HBX_SEVERITY_WARNING,
                            _ ("the part is %s, but the bone's name suggests %s"), own, named);

    finding->field = hbx_filter_get_field (HBX_FILTER_PART)->key;
    finding->winners[HBX_FIX_FIRST] = named;
  }
}

/* One finding for each layer, at the first piece that is on it. */
static void
check_pieces (const HbxMeshCheck *self)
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
      char *bodys = format_layer (self, self->body->filter);
      HbxFinding *finding = hbx_mesh_check_add (
          self, HBX_RULE_SHAPE_LAYER_DIFFERS, HBX_SEVERITY_NOTE,
          _ ("a piece of the shape is on layer %s, and its body on %s"), own, bodys);

      locate (finding, site);
      finding->winners[HBX_FIX_FIRST] = bodys;
    }
  }
}

/* A pointer that is stale after copying between files is as wrong as none. */
static void
check_target (const HbxMeshCheck *self)
{
  const HbxBody *body = self->body;
  HbxFinding *finding;

  if (body->object == HBX_NO_BLOCK ||
      (body->node_block != HBX_NO_BLOCK &&
       hbx_load_u32 (self->mesh->nif->data + hbx_body_locate_target (body)) == body->node_block))
    return;
  finding = hbx_mesh_check_add (self, HBX_RULE_OBJECT_WITHOUT_TARGET, HBX_SEVERITY_WARNING,
                                body->node_block != HBX_NO_BLOCK
                                    ? _ ("the collision object does not point at its node")
                                    : _ ("the collision object belongs to no node"));
  finding->block = body->object;
  finding->fixable = body->node_block != HBX_NO_BLOCK;
}

static void
report_bsx (const HbxMeshCheck *self, HbxRule rule, HbxSeverity severity, const char *message)
{
  hbx_mesh_check_add (self, rule, severity, "%s", message)->block = self->mesh->bsx_block;
}

/* Other kinds of collision object are not Havok's, or not ours to judge. */
static gboolean
has_collision_object (const HbxNif *nif)
{
  for (guint i = 0; i < nif->n_types; i++)
    if (strstr (nif->types[i].known != NULL ? nif->types[i].known->name
                                            : nif->types[i].unknown_name,
                "Collision") != NULL)
      return TRUE;
  return FALSE;
}

static void
check_bsx (HbxMeshCheck *self)
{
  const HbxMesh *mesh = self->mesh;
  guint32 flags = hbx_load_u32 (mesh->nif->data + mesh->bsx_offset);

  self->body = mesh->n_bodies > 0 ? &mesh->bodies[0] : NULL;
  if (!mesh->bsx_is_on_root && self->body != NULL)
    hbx_mesh_check_add (
        self, HBX_RULE_BSX_LACKS_COLLISION, HBX_SEVERITY_NOTE,
        _ ("the mesh has collision, but its root has no BSXFlags; NifSkope can add them"))
        ->fixable = FALSE;
  if (!mesh->bsx_is_on_root || mesh->bsx_offset == 0)
    return;
  if (self->body != NULL && (flags & HBX_BSX_COLLISION) == 0)
    report_bsx (self, HBX_RULE_BSX_LACKS_COLLISION, HBX_SEVERITY_WARNING,
                _ ("the mesh has collision, but its BSXFlags do not say so"));
  if (self->body == NULL && (flags & HBX_BSX_COLLISION) != 0 && !has_collision_object (mesh->nif))
    report_bsx (self, HBX_RULE_BSX_WITHOUT_COLLISION, HBX_SEVERITY_NOTE,
                _ ("the BSXFlags say that the mesh has collision, but it has none"));
  self->body = self->first_moving;
  if (self->body != NULL && (flags & hbx_bsx_get_loose_bit (mesh->nif->game)) == 0)
    report_bsx (self, HBX_RULE_BSX_LACKS_DYNAMIC, HBX_SEVERITY_NOTE,
                _ ("the body is set to move, but the BSXFlags lack the bit for loose objects"));
}

/* Fallout 4's scaffolding stands still, though the body that cuts its navmesh has a mass. */
static gboolean
is_loose (const HbxMesh *mesh, const HbxBody *body)
{
  int layer = (int) hbx_mesh_get_layer (mesh, body->filter);

  return hbx_mesh_body_moves (mesh, body) &&
         (body->system == NULL ||
          g_strcmp0 (hbx_layer_get_name (mesh->nif->game, layer), "NavCut") != 0);
}

static void
check_partitions (const HbxMeshCheck *self)
{
  g_autoptr (HbxPartitions) partitions = hbx_partitions_read (self->mesh->nif);
  guint next = self->findings->len;

  if (partitions != NULL)
    hbx_partitions_check (partitions, TRUE, self->findings);
  for (; next < self->findings->len && self->mesh->n_bodies > 0; next++)
    g_array_index (self->findings, HbxFinding, next).body = self->mesh->bodies[0].block;
}

static void
check_unconverted (HbxMeshCheck *self)
{
  const HbxMesh *mesh = self->mesh;
  g_autofree char *message = hbx_mesh_describe_unconverted (mesh);
  guint32 block = 0;

  if (message == NULL)
    return;
  while (mesh->nif->blocks[block].role != HBX_BLOCK_UNCONVERTED_BODY)
    block++;
  self->body = mesh->n_bodies > 0 ? &mesh->bodies[0] : NULL;
  hbx_mesh_check_add (self, HBX_RULE_UNCONVERTED_BODY, HBX_SEVERITY_NOTE, "%s", message)->block =
      block;
}

static int
compare_bodies (gconstpointer a, gconstpointer b)
{
  guint32 left = ((const HbxFinding *) a)->body, right = ((const HbxFinding *) b)->body;

  return (left > right) - (left < right);
}

gboolean
hbx_mesh_is_ragdoll (const HbxMesh *mesh, HbxGame game)
{
  guint limbs = 0;

  for (guint i = 0; i < mesh->n_bodies; i++)
    limbs += hbx_layer_is_biped (game, (int) hbx_mesh_get_layer (mesh, mesh->bodies[i].filter));
  return limbs >= MIN_RAGDOLL_LIMBS;
}

static void
survey (HbxMeshCheck *self)
{
  for (guint i = 0; self->first_moving == NULL && i < self->mesh->n_bodies; i++)
    if (is_loose (self->mesh, &self->mesh->bodies[i]))
      self->first_moving = &self->mesh->bodies[i];
  self->is_ragdoll = hbx_mesh_is_ragdoll (self->mesh, self->game);
}

GArray *
hbx_mesh_check (const HbxMesh *mesh, HbxGame game, const HbxLayerTable *layers)
{
  HbxMeshCheck check = { mesh, game != HBX_GAME_DETECT ? game : mesh->nif->game,
                         hbx_findings_new (), layers };

  survey (&check);
  for (guint i = 0; i < mesh->n_bodies; i++) {
    check.body = &mesh->bodies[i];
    check_copies (&check);
    check_layer (&check, check.body->filter);
    check_limb (&check);
    hbx_mesh_check_physics (&check);
    check_target (&check);
    if (check.body->n_shape_sites > 0)
      check_pieces (&check);
  }
  if (check.is_ragdoll)
    hbx_mesh_check_ragdoll (&check);
  check_bsx (&check);
  hbx_mesh_check_shapes (&check);
  check_partitions (&check);
  check_unconverted (&check);
  g_array_sort (check.findings, compare_bodies);
  return check.findings;
}

char *
hbx_finding_describe_body (const HbxFinding *finding, const HbxMesh *mesh)
{
  const HbxBody *body = hbx_mesh_find_body (mesh, finding->body);

  return body != NULL ? hbx_preview_name_body (body)
                      : g_strdup_printf (_ ("Block %u"), finding->block);
}
