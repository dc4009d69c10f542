#include "hbx-contents.h"

#include "hbx-file-kind.h"
#include "hbx-masters.h"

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
  if (self->mesh == NULL && self->plugin == NULL)
    return FALSE;

  if (self->plugin != NULL)
    hbx_plugin_note_name (self->plugin, input->path);
  if (game == HBX_GAME_DETECT)
    self->game = self->mesh != NULL ? self->mesh->nif->game : self->plugin->game;
  if (self->plugin != NULL)
    self->dialect = hbx_plugin_get_dialect (self->plugin, self->game, HBX_NO_TEXT_CHOICE, NULL);
  return TRUE;
}

void
hbx_contents_set_text (HbxContents *self, const char *path, HbxTextChoice choice,
                       const char *const *folders)
{
  if (self->plugin == NULL)
    return;
  self->dialect = hbx_plugin_get_dialect (self->plugin, self->game, choice, NULL);
  self->strings = hbx_strings_load_for (self->plugin, path, self->dialect, folders);
  self->dialect = hbx_plugin_get_dialect (self->plugin, self->game, choice, self->strings);
}

void
hbx_contents_clear (HbxContents *self)
{
  g_clear_pointer (&self->strings, hbx_strings_unref);
  g_clear_pointer (&self->mesh, hbx_mesh_unref);
  g_clear_pointer (&self->plugin, hbx_plugin_free);
}
