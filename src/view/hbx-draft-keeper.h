/* Keeps a draft of a tab's document on the disk for as long as the document is modified. */
#pragma once

#include "hbx-draft-slot.h"
#include "hbx-tab.h"

typedef struct _HbxDraftKeeper HbxDraftKeeper;

/* For the document that @tab has now. It must be ended before the tab or that document goes. */
HbxDraftKeeper *hbx_draft_keeper_new (HbxTab *tab);
/* Takes over the slot that the document was just recovered from. */
void hbx_draft_keeper_adopt (HbxDraftKeeper *self, HbxDraftSlot *slot);
/* Removes the draft, and frees the keeper. */
void hbx_draft_keeper_end (HbxDraftKeeper *self);
