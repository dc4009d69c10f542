/* A document's unsaved state, as it is kept against a crash. docs/contributing/formats.md gives the
 * format of its file, every version of which must stay readable. */
#pragma once

/* A draft of a large plugin does not hold it. Its extents are the bytes that were edited, and
 * ranges of the file on the disk. A document that was recovered from such a draft holds all of its
 * bytes, and keeps those extents as its recipe. Its next draft reads each range through the recipe,
 * and so is as small. */

#include "hbx-document.h"
#include "hbx-fingerprint.h"

typedef struct {
  char *title;
  char *path;                 /* NULL for a document with no file */
  char *archive, *member;     /* NULL unless it came from an archive */
  HbxGame game;               /* or HBX_GAME_DETECT */
  HbxTextChoice text;         /* of a plugin */
  HbxFingerprint fingerprint; /* of the file at @path, as the document knew it */
  HbxExtents *extents;        /* the contents */
  HbxSource *held;            /* what the ranges refer to, or NULL for the file at @path */
} HbxDraft;

void hbx_draft_free (HbxDraft *self);

/* Reads no file. Not during a save, and fails where a save would refuse the contents.
 * @archive may be NULL. */
HbxDraft *hbx_draft_take (HbxDocument *document, const char *archive,
                          GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The rest may run in any thread. */

/* The file's bytes. HBX_ERROR_CHANGED if they need a file that has changed. */
GBytes *hbx_draft_assemble (const HbxDraft *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Makes @document, which was opened from those bytes, the modified one that the draft was taken
 * from. It has no history. */
void hbx_draft_restore (const HbxDraft *self, HbxDocument *document);
/* Atomic, and for the user's eyes only. */
gboolean hbx_draft_write (const HbxDraft *self, const char *path,
                          GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* HBX_ERROR_DAMAGED, or HBX_ERROR_UNSUPPORTED for a later version. Errors do not name the file. */
HbxDraft *hbx_draft_read (const char *path, GError **error) G_GNUC_WARN_UNUSED_RESULT;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxDraft, hbx_draft_free)

/* A name in the user's recovery folder, which no other process can claim while this one has it. */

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
