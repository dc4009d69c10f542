/* A name in the user's recovery folder, which no other process can claim while this one has it. */
#pragma once

#include <glib.h>

typedef struct {
  char *path;
  int lock; /* -1 where nothing can be locked */
} HbxDraftSlot;

/* A fresh name. No draft is written. */
HbxDraftSlot *hbx_draft_slot_new (void);
/* Gives up the claim, and leaves the file. */
void hbx_draft_slot_free (HbxDraftSlot *self);

/* An HbxDraftSlot for each draft that no running process has. Clears away half-written ones. */
GPtrArray *hbx_draft_slot_claim_orphans (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxDraftSlot, hbx_draft_slot_free)
