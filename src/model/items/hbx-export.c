#include "hbx-export.h"

#include "hbx-json-writer.h"
#include "hbx-mesh-document.h"
#include "hbx-mesh-json.h"
#include "hbx-plugin-document.h"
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
    hbx_plugin_append_json (out, contents->plugin, contents->context);
  hbx_export_end (out);
}

void
hbx_export_error (GString *out, const char *path, const GError *error)
{
  begin_line (out, path);
  hbx_json_add_string (out, "error", error->message);
  hbx_export_end (out);
}

const char *
hbx_export_get_path (HbxDocument *document)
{
  const char *path = hbx_document_get_path (document);

  if (path == NULL)
    path = hbx_document_get_member (document);
  return path != NULL ? path : hbx_document_get_title (document);
}

char *
hbx_export_document (HbxDocument *document)
{
  HbxContents contents = { .game = hbx_document_get_game (document) };
  g_autoptr (GPtrArray) records = NULL;
  GString *out = g_string_new (NULL);
  HbxPlugin plugin;

  if (HBX_IS_MESH_DOCUMENT (document)) {
    contents.mesh = hbx_mesh_document_get_mesh (HBX_MESH_DOCUMENT (document));
  } else {
    records = hbx_plugin_document_list_bptds (HBX_PLUGIN_DOCUMENT (document));
    plugin = *hbx_plugin_document_get_plugin (HBX_PLUGIN_DOCUMENT (document));
    plugin.records = records;
    contents.plugin = &plugin;
    contents.context = hbx_plugin_document_get_text_context (HBX_PLUGIN_DOCUMENT (document));
  }
  hbx_export_listing (out, hbx_export_get_path (document), &contents);
  return g_string_free (out, FALSE);
}
