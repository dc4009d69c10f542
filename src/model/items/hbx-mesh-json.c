#include "hbx-mesh-json.h"

#include <math.h>

#include "hbx-json-writer.h"
#include "hbx-layers.h"
#include "hbx-physics.h"

void
hbx_filter_append_json (GString *out, HbxFilter filter, HbxGame game)
{
  for (HbxFilterField field = 0; field < HBX_N_FILTER_FIELDS; field++) {
    if (hbx_filter_fields[field].width == 1)
      hbx_json_add_boolean (out, hbx_filter_fields[field].key,
                            (gboolean) hbx_filter_get (filter, field));
    else
      hbx_json_add_integer (out, hbx_filter_fields[field].key, hbx_filter_get (filter, field));
  }
  hbx_json_add_string (out, "layer_name",
                       hbx_layer_get_name (game, (int) hbx_filter_get (filter, HBX_FILTER_LAYER)));
  hbx_json_add_string (out, "part_name", hbx_filter_get_part_name (filter, game));
}

/* As hbx_json_add_float() writes it. Nearly every mass is a few round digits, and needs no printf.
 */
static void
append_mass (GString *out, float mass)
{
  guint thousandths = mass < 1000 && !signbit (mass) ? (guint) lround (mass * 1000.0) : 0;

  if (signbit (mass) || (float) (thousandths / 1000.0) != mass) {
    hbx_json_add_float (out, "mass", mass);
    return;
  }
  hbx_json_add_integer (out, "mass", thousandths / 1000);
  g_string_append_c (out, '.');
  thousandths %= 1000;
  do
    g_string_append_c (out, (char) ('0' + thousandths / 100));
  while ((thousandths = thousandths % 100 * 10) != 0);
}

static void
append_physics (GString *out, const HbxMesh *mesh, const HbxBody *body)
{
  HbxPhysics physics;

  if (!hbx_mesh_get_physics (mesh, body, &physics))
    return;
  append_mass (out, physics.mass);
  hbx_json_add_integer (out, "motion", physics.motion.motion);
  hbx_json_add_integer (out, "quality", physics.motion.quality);
}

void
hbx_mesh_append_json (GString *out, const HbxMesh *mesh, HbxGame game)
{
  hbx_json_begin_array (out, "filters");
  for (const HbxFilterSite *site = mesh->sites; site != NULL && site < mesh->sites + mesh->n_sites;
       site++) {
    hbx_json_begin_object (out, NULL);
    if (site->body != NULL)
      hbx_json_add_integer (out, "body", site->body->block);
    else
      hbx_json_add_number (out, "body", NULL);
    hbx_json_add_string (out, "node", site->body != NULL ? site->body->node : NULL);
    hbx_json_add_integer (out, "block", site->block);
    hbx_json_add_string (out, "slot", hbx_slot_get_name (site->slot));
    hbx_json_add_integer (out, "index", site->index);
    hbx_json_add_integer (out, "offset", site->offset);
    hbx_filter_append_json (out, hbx_mesh_get_filter (mesh, site), game);
    if (site->slot == HBX_SLOT_BODY)
      append_physics (out, mesh, site->body);
    hbx_json_end_object (out);
  }
  hbx_json_end_array (out);
}
