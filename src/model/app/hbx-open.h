/* Opening a file as the right kind of document. Errors name the file.
 * A @game of HBX_GAME_DETECT goes by the file. */
#pragma once

#include "hbx-document.h"
#include "hbx-inputs.h"

/* A member of an archive becomes a document with no file: see hbx_document_get_member(). */
HbxDocument *hbx_document_open_input (const HbxInput *input, HbxGame game,
                                      GCancellable *cancellable,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;
HbxDocument *hbx_document_open (const char *path, HbxGame game, GCancellable *cancellable,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* A document with no file, called @title. */
HbxDocument *hbx_document_open_bytes (GBytes *bytes, const char *title, HbxGame game,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;
