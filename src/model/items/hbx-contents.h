/* A mesh or a plugin as plain structs, for looking at. A document gives its own in this form too.
 */
#pragma once

#include "hbx-game-data.h"
#include "hbx-inputs.h"
#include "hbx-mesh.h"
#include "hbx-plugin-context.h"

/* What the user says about how files are to be read. */
typedef struct {
  HbxGame game; /* or HBX_GAME_DETECT */
  HbxTextChoice text;
  HbxGameData *data; /* or NULL */
} HbxReadOptions;

#define HBX_READ_AS(game) (&(HbxReadOptions){ game, HBX_NO_TEXT_CHOICE })

typedef struct {
  HbxMesh *mesh; /* One of these two is set. */
  HbxPluginFile *plugin;
  HbxTextContext context; /* Of a mesh, only the game and the format count. */
  const HbxInput *input;  /* Borrowed. It is NULL unless hbx_contents_read() gave this. */

  /*< private >*/
  HbxLoadOrder *masters;
  GStrv folders;       /* where to read them from; NULL if they load in the background */
  HbxDataCache *cache; /* borrowed from the game data, or NULL */
} HbxContents;

/* The error does not name the file. */
gboolean hbx_contents_read (HbxContents *self, const HbxInput *input, const HbxReadOptions *options,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Takes @mesh, which is given @game's names. */
void hbx_contents_init_mesh (HbxContents *self, HbxMesh *mesh, HbxGame game);
void hbx_contents_clear (HbxContents *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxContents, hbx_contents_clear)

static inline HbxFileKind
hbx_contents_get_kind (const HbxContents *self)
{
  return self->mesh != NULL ? HBX_FILE_MESH : HBX_FILE_PLUGIN;
}

/* Every HbxItem: a mesh's filters in offset order, or each record followed by its parts. */
GArray *hbx_contents_list_items (const HbxContents *self);
/* A new context for a plugin that is not open: see hbx_plugin_context_new_waiting(). */
HbxPluginContext *hbx_contents_dup_context (const HbxContents *self);

/* A plugin's masters, which are read on the first call. NULL while they load in the background. */
HbxLoadOrder *hbx_contents_get_masters (HbxContents *self);
