/* Opening a file as the right kind of document. Errors name the file.
 * A @game of HBX_GAME_DETECT goes by the file. */
#pragma once

#include "hbx-contents.h"
#include "hbx-document.h"
#include "hbx-draft.h"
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

/* The modified document that @draft was taken from. It may run in any thread. */
HbxDocument *hbx_document_open_draft (const HbxDraft *draft,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* As the command line opens a file: with all of @options, and with its string table read at once.
 */
HbxDocument *hbx_document_open_with (const HbxInput *input, const HbxReadOptions *options,
                                     GError **error) G_GNUC_WARN_UNUSED_RESULT;
