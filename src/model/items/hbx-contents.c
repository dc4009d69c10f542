#include "hbx-contents.h"

#include "hbx-file-kind.h"
#include "hbx-load-order.h"

gboolean
hbx_contents_read (HbxContents *self, const HbxInput *input, HbxGame game, GError **error)
{
  g_autoptr (HbxSource) source = hbx_input_open (input, error);
  HbxFileKind kind = source != NULL ? hbx_file_kind_detect_editable (source, error) : HBX_FILE_NONE;

  *self = (HbxContents){ .game = game };
  if (kind == HBX_FILE_MESH)
    self->mesh = hbx_mesh_read (source, error);
  else if (kind == HBX_FILE_PLUGIN)
    self->plugin = hbx_plugin_read (source, error);

  if (self->plugin != NULL) {
    hbx_plugin_note_name (self->plugin, input->path);
    self->game = game != HBX_GAME_DETECT ? game : self->plugin->game;
    self->context =
        hbx_plugin_get_text_context (self->plugin, self->game, HBX_NO_TEXT_CHOICE, NULL);
  } else if (self->mesh != NULL && game == HBX_GAME_DETECT) {
    self->game = self->mesh->nif->game;
  }
  return self->mesh != NULL || self->plugin != NULL;
}

void
hbx_contents_set_text (HbxContents *self, const char *path, HbxTextChoice choice,
                       const char *const *folders)
{
  if (self->plugin == NULL)
    return;
  self->context = hbx_plugin_get_text_context (self->plugin, self->game, choice, NULL);
  self->strings = hbx_strings_load_for (self->plugin, path, self->context, folders);
  self->context = hbx_plugin_get_text_context (self->plugin, self->game, choice, self->strings);
}

void
hbx_contents_clear (HbxContents *self)
{
  g_clear_pointer (&self->strings, hbx_strings_unref);
  g_clear_pointer (&self->mesh, hbx_mesh_unref);
  g_clear_pointer (&self->plugin, hbx_plugin_free);
}
