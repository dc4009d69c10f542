/* A file read for looking at, not for editing: plain structs, and no document. */
#pragma once

#include "hbx-field.h"
#include "hbx-inputs.h"
#include "hbx-mesh.h"
#include "hbx-plugin.h"

typedef struct {
  HbxMesh *mesh; /* one of these two */
  HbxPlugin *plugin;
  HbxGame game;
  HbxTextContext context; /* of a plugin */
  HbxStrings *strings;
} HbxContents;

/* A @game of HBX_GAME_DETECT goes by the file. The error does not name the file. */
gboolean hbx_contents_read (HbxContents *self, const HbxInput *input, HbxGame game,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Makes the text context of the plugin at @path follow @choice, and use its string table if that is
 * in its own folder or in @folders, which may be NULL. Does nothing for a mesh. */
void hbx_contents_set_text (HbxContents *self, const char *path, HbxTextChoice choice,
                            const char *const *folders);
void hbx_contents_clear (HbxContents *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxContents, hbx_contents_clear)
