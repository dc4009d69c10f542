/* A file read for looking at, not for editing: plain structs, and no document. */
#pragma once

#include "hbx-inputs.h"
#include "hbx-mesh.h"
#include "hbx-plugin.h"

typedef struct {
  HbxMesh *mesh; /* one of these two */
  HbxPlugin *plugin;
  HbxGame game;
} HbxContents;

/* A @game of HBX_GAME_DETECT goes by the file. The error does not name the file. */
gboolean hbx_contents_read (HbxContents *self, const HbxInput *input, HbxGame game,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_contents_clear (HbxContents *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxContents, hbx_contents_clear)
