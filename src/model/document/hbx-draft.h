/* A document's unsaved state, as it is kept against a crash. docs/recovery.md gives the format of
 * its file, every version of which must stay readable. */
#pragma once

#include "hbx-document.h"
#include "hbx-fingerprint.h"
#include "hbx-plugin-layout.h"
#include "hbx-text-context.h"

typedef struct {
  char *title;
  char *path;                 /* NULL for a document with no file */
  char *archive, *member;     /* NULL unless it came from an archive */
  HbxGame game;               /* or HBX_GAME_DETECT */
  HbxTextChoice text;         /* of a plugin */
  HbxFingerprint fingerprint; /* of the file at @path, as the document knew it */
  GArray *extents;            /* HbxExtent: the contents */
  HbxSource *held;            /* what the ranges refer to, or NULL for the file at @path */
} HbxDraft;

HbxDraft *hbx_draft_new (void);
void hbx_draft_free (HbxDraft *self);
/* With NULL for @bytes, a range. */
void hbx_draft_add (HbxDraft *self, GBytes *bytes, guint64 offset, guint64 size);

/* Reads no file. Not during a save, and fails where a save would refuse the contents.
 * @archive may be NULL. */
HbxDraft *hbx_draft_take (HbxDocument *document, const char *archive,
                          GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The rest may run in any thread. */

/* A modified document with no history. HBX_ERROR_CHANGED if it needs a file that has changed. */
HbxDocument *hbx_draft_open (const HbxDraft *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Atomic, and for the user's eyes only. */
gboolean hbx_draft_write (const HbxDraft *self, const char *path,
                          GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* HBX_ERROR_DAMAGED, or HBX_ERROR_UNSUPPORTED for a later version. Errors do not name the file. */
HbxDraft *hbx_draft_read (const char *path, GError **error) G_GNUC_WARN_UNUSED_RESULT;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxDraft, hbx_draft_free)
