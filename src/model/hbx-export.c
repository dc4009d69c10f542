#include "hbx-export.h"

#include "hbx-json-writer.h"
#include "hbx-mesh-json.h"
#include "hbx-plugin-json.h"

static void
begin_line (GString *out, const char *path)
{
  hbx_json_begin_object (out, NULL);
  hbx_json_add_integer (out, "schema", HBX_JSON_SCHEMA);
  hbx_json_add_string (out, "path", path);
}

void
hbx_export_begin (GString *out, const char *path, const HbxContents *contents)
{
  begin_line (out, path);
  hbx_json_add_string (out, "kind", contents->mesh != NULL ? "mesh" : "plugin");
  hbx_json_add_string (out, "game", hbx_game_get_id (contents->game));
}

void
hbx_export_end (GString *out)
{
  hbx_json_end_object (out);
  g_string_append_c (out, '\n');
}

void
hbx_export_listing (GString *out, const char *path, const HbxContents *contents)
{
  hbx_export_begin (out, path, contents);
  if (contents->mesh != NULL)
    hbx_mesh_append_json (out, contents->mesh, contents->game);
  else
    hbx_plugin_append_json (out, contents->plugin, contents->dialect);
  hbx_export_end (out);
}

void
hbx_export_error (GString *out, const char *path, const GError *error)
{
  begin_line (out, path);
  hbx_json_add_string (out, "error", error->message);
  hbx_export_end (out);
}
