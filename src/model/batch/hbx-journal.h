/* What is needed to take back a run of saves. One thread at a time.
 *
 * Of a replaced file it holds the few bytes that differ, or else a copy in the user's cache folder,
 * which goes when the journal does. Errors name the file. */
#pragma once

#include "hbx-document.h"

typedef struct _HbxJournal HbxJournal;

HbxJournal *hbx_journal_new (void);
void hbx_journal_free (HbxJournal *self);

/* Saves @document to @path. A file whose contents cannot be kept is not replaced.
 * The innermost @new_folders of the path were made for it, and go with it if they are empty. */
gboolean hbx_journal_save (HbxJournal *self, HbxDocument *document, const char *path,
                           guint new_folders, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The saves that are not yet taken back, oldest first. */
guint hbx_journal_get_length (const HbxJournal *self);
const char *hbx_journal_get_path (const HbxJournal *self, guint index);
/* Takes one back and forgets it. HBX_ERROR_CHANGED unless the file is still what was saved. */
gboolean hbx_journal_restore (HbxJournal *self, guint index,
                              GError **error) G_GNUC_WARN_UNUSED_RESULT;
