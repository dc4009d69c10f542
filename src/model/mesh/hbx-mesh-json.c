#include "hbx-mesh-json.h"

#include "hbx-json-writer.h"
#include "hbx-layers.h"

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
    hbx_json_end_object (out);
  }
  hbx_json_end_array (out);
}
