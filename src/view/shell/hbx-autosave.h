/* Keeps a draft of a tab's document on the disk for as long as the document is modified. */
#pragma once

#include "hbx-draft-slot.h"
#include "hbx-tab.h"

typedef struct _HbxAutosave HbxAutosave;

/* For the document that @tab has now. It must be ended before the tab or that document goes. */
HbxAutosave *hbx_autosave_new (HbxTab *tab);
/* Takes over the slot that the document was just recovered from. */
void hbx_autosave_adopt (HbxAutosave *self, HbxDraftSlot *slot);
/* Removes the draft, and frees the keeper. */
void hbx_autosave_end (HbxAutosave *self);
