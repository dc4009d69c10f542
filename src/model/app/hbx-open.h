/* Opening a file as the right kind of document. Errors name the file.
 * A @game of HBX_GAME_DETECT goes by the file. */
#pragma once

#include "hbx-draft.h"

/* A member of an archive becomes a document with no file: see hbx_document_get_member(). */
HbxDocument *hbx_document_open_input (const HbxInput *input, HbxGame game,
                                      GCancellable *cancellable,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* A document with no file, called @title. */
HbxDocument *hbx_document_open_bytes (GBytes *bytes, const char *title, HbxGame game,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The modified document that @draft was taken from. It may run in any thread. */
HbxDocument *hbx_document_open_draft (const HbxDraft *draft,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* As the command line opens a file: with all of @options, and with its string table read at once.
 */
HbxDocument *hbx_document_open_with (const HbxInput *input, const HbxReadOptions *options,
                                     GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Opening, in the background, whatever the editor may be given: a mesh, a plugin, a folder, an
 * archive or a member of one. Errors name the file. */

typedef struct {
  HbxDocument *document; /* NULL for a folder or an archive */
  char *archive;         /* for a member: its archive's path */
  char *setup;           /* for a game setup's folder or ini: what hbx_install_describe() says */
} HbxOpened;

/* With a @member, @path is its archive. Without, @path may still be "ARCHIVE.bsa/folder/name.nif".
 * The archive is not kept open. A folder in its place gives a loose file as if it were a member, so
 * that no save replaces it. */
void hbx_opened_load_async (const char *path, const char *member, HbxGame game,
                            GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data);
HbxOpened *hbx_opened_load_finish (GAsyncResult *result, GError **error);
void hbx_opened_free (HbxOpened *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxOpened, hbx_opened_free)
