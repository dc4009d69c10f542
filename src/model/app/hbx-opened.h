/* Opening, in the background, whatever the editor may be given: a mesh, a plugin, a folder, an
 * archive or a member of one. Errors name the file. */
#pragma once

#include "hbx-document.h"

typedef struct {
  HbxDocument *document; /* NULL for a folder or an archive */
  char *archive;         /* for a member: its archive's path */
} HbxOpened;

/* With a @member, @path is its archive. Without, @path may still be "ARCHIVE.bsa/folder/name.nif".
 * The archive is not kept open. */
void hbx_opened_load_async (const char *path, const char *member, HbxGame game,
                            GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data);
HbxOpened *hbx_opened_load_finish (GAsyncResult *result, GError **error);
void hbx_opened_free (HbxOpened *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxOpened, hbx_opened_free)
