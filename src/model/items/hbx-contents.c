#include "hbx-contents.h"

#include "hbx-item.h"

#define MAX_READ_AHEAD (1 << 20)

void
hbx_contents_init_mesh (HbxContents *self, HbxMesh *mesh, HbxGame game)
{
  *self = (HbxContents){ mesh,
                         NULL,
                         { game != HBX_GAME_DETECT ? game : mesh->nif->game, mesh->nif->game } };
}

static void
init_plugin (HbxContents *self, HbxPlugin *plugin, const char *path, const HbxReadOptions *options)
{
  g_autoptr (HbxPluginFile) bare = NULL;
  g_autoptr (HbxStrings) strings = NULL;
  HbxGame game;

  hbx_plugin_note_name (plugin, path);
  game = options->game != HBX_GAME_DETECT ? options->game : plugin->game;
  self->folders = g_strdupv ((GStrv) hbx_game_data_get_folders (options->data, game));
  self->cache = hbx_game_data_get_cache (options->data);
  bare = hbx_plugin_file_new (plugin, plugin->records, path,
                              hbx_plugin_get_text_context (plugin, game, options->text, NULL));
  strings = hbx_plugin_file_load_strings (bare, (const char *const *) self->folders, self->cache);
  /* The table's language decides how the masters' names read. */
  self->context = hbx_plugin_get_text_context (plugin, game, options->text, strings);
  self->plugin = strings != NULL
                     ? hbx_plugin_file_new (plugin, plugin->records, path, self->context)
                     : g_steal_pointer (&bare);
}

/* A mesh is needed whole. Reading a small file of that name before telling its kind saves a call to
 * the system. */
static HbxSource *
open_input (const HbxInput *input, GError **error)
{
  g_autoptr (HbxSource) source = hbx_input_open (input, error);

  if (source == NULL || hbx_file_kind_from_name (input->path) != HBX_FILE_MESH ||
      hbx_source_get_size (source) > MAX_READ_AHEAD)
    return g_steal_pointer (&source);
  return hbx_source_load (source, error);
}

gboolean
hbx_contents_read (HbxContents *self, const HbxInput *input, const HbxReadOptions *options,
                   GError **error)
{
  g_autoptr (HbxSource) source = open_input (input, error);
  HbxFileKind kind = source != NULL ? hbx_file_kind_detect_editable (source, error) : HBX_FILE_NONE;
  g_autoptr (HbxPlugin) plugin = kind == HBX_FILE_PLUGIN ? hbx_plugin_read (source, error) : NULL;
  HbxMesh *mesh = kind == HBX_FILE_MESH ? hbx_mesh_read (source, error) : NULL;

  *self = (HbxContents){ 0 };
  if (mesh != NULL) {
    hbx_layer_table_name_mesh (hbx_game_data_get_layers (options->data), mesh);
    hbx_contents_init_mesh (self, mesh, options->game);
  } else if (plugin != NULL) {
    init_plugin (self, plugin, input->path, options);
  }
  self->input = input;
  return mesh != NULL || plugin != NULL;
}

void
hbx_contents_clear (HbxContents *self)
{
  g_clear_pointer (&self->mesh, hbx_mesh_unref);
  g_clear_pointer (&self->plugin, hbx_plugin_file_unref);
  g_clear_pointer (&self->masters, hbx_load_order_unref);
  g_clear_pointer (&self->folders, g_strfreev);
}

GArray *
hbx_contents_list_items (const HbxContents *self)
{
  GArray *items = g_array_sized_new (FALSE, FALSE, sizeof (HbxItem),
                                     self->mesh != NULL ? self->mesh->n_sites : 0);

  for (guint i = 0; self->mesh != NULL && i < self->mesh->n_sites; i++) {
    HbxItem item = hbx_item_for_site (self->mesh, &self->mesh->sites[i], self->context.game);

    g_array_append_val (items, item);
  }
  for (guint i = 0; self->plugin != NULL && i < self->plugin->records->len; i++) {
    HbxItem item = { self->context, .record = self->plugin->records->pdata[i], .index = i };

    for (item.part = HBX_NO_PART; item.part < item.record->n_parts; item.part++)
      g_array_append_val (items, item);
  }
  return items;
}

HbxPluginContext *
hbx_contents_dup_context (const HbxContents *self)
{
  return hbx_plugin_context_new_waiting (self->plugin, (const char *const *) self->folders,
                                         self->cache, NULL);
}

HbxLoadOrder *
hbx_contents_get_masters (HbxContents *self)
{
  if (self->masters == NULL && self->folders != NULL) {
    g_autoptr (HbxDataLookup) lookup =
        hbx_data_lookup_new (self->plugin, (const char *const *) self->folders, self->cache);

    self->masters = hbx_load_order_read_masters (self->plugin, lookup, NULL);
  }
  return self->masters;
}
