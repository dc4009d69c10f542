#include "hbx-mesh-rules.h"

#include <glib/gi18n.h>

#include "hbx-bone-names.h"
#include "hbx-layers.h"
#include "hbx-mesh-check.h"
#include "hbx-parse.h"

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
  finding->body = self->body->block;
  finding->fixable = hbx_rule_has_fix (rule, NULL);
  return finding;
}

static char *
format_layer (const HbxMeshCheck *self, const HbxFilterSite *site)
{
  return hbx_format_named (hbx_layer_get_name, self->game, hbx_mesh_get_layer (self->mesh, site));
}

static void
locate (HbxFinding *finding, const HbxFilterSite *site)
{
  finding->field = hbx_filter_fields[HBX_FILTER_LAYER].key;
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
    g_autofree char *first = format_copy (self, self->body->filter);
    g_autofree char *second = format_copy (self, self->body->copy);

    hbx_mesh_check_add (self, HBX_RULE_COPIES_DIFFER, HBX_SEVERITY_WARNING,
                        _ ("the first filter is %s, and the second is %s"), first, second);
  }
}

/* Returns whether the layer is known. */
static gboolean
check_layer (const HbxMeshCheck *self, const HbxFilterSite *site)
{
  guint layer = hbx_mesh_get_layer (self->mesh, site);

  if (layer < (guint) hbx_layer_get_count (self->game))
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
        ->field = hbx_filter_fields[HBX_FILTER_LINK].key;

  /* Part 0 claims no limb, and sound ragdolls use it on any bone. */
  if (part != 0 && !hbx_bone_allows_part (self->body->node, part)) {
    g_autofree char *own = hbx_filter_format_part (filter, self->game);
    g_autofree char *named = hbx_format_named (hbx_biped_part_get_name, self->game,
                                               hbx_bone_suggest_part (self->body->node));

    hbx_mesh_check_add (self, HBX_RULE_PART_CONTRADICTS_BONE, HBX_SEVERITY_WARNING,
                        _ ("the part is %s, but the bone's name suggests %s"), own, named)
        ->field = hbx_filter_fields[HBX_FILTER_PART].key;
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
      g_autofree char *bodys = format_layer (self, self->body->filter);

      locate (hbx_mesh_check_add (self, HBX_RULE_SHAPE_LAYER_DIFFERS, HBX_SEVERITY_NOTE,
                                  _ ("a piece of the shape is on layer %s, and its body on %s"),
                                  own, bodys),
              site);
    }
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
  HbxMeshCheck check = { mesh, game != HBX_GAME_DETECT ? game : mesh->nif->game,
                         hbx_findings_new () };

  if (mesh->n_bodies == 0)
    return check.findings;
  check.anything_moves = hbx_mesh_check_anything_moves (&check);
  for (guint i = 0; i < mesh->n_bodies; i++) {
    check.body = &mesh->bodies[i];
    check_copies (&check);
    check_layer (&check, check.body->filter);
    check_limb (&check);
    hbx_mesh_check_motion (&check);
    if (check.body->n_shape_sites > 0)
      check_pieces (&check);
  }
  hbx_mesh_check_bsx (&check);
  hbx_mesh_check_scales (&check);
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
