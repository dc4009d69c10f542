/* Keeps a draft of a document on the disk for as long as the document is modified. */
#pragma once

#include "hbx-draft.h"

typedef struct _HbxAutosave HbxAutosave;

/* Says why the latest draft was not written, or with NULL that all is well. */
typedef void (*HbxAutosaveFunc) (gpointer user_data, const GError *error);

/* @archive is that of a member, or NULL. It must be ended before @document or @user_data goes. */
HbxAutosave *hbx_autosave_new (HbxDocument *document, const char *archive, HbxAutosaveFunc report,
                               gpointer user_data);

/* Takes over the slot that the document was just recovered from. */
void hbx_autosave_adopt (HbxAutosave *self, HbxDraftSlot *slot);

/* Removes the draft, and frees @self. */
void hbx_autosave_end (HbxAutosave *self);
