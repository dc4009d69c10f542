/* What is needed to take a batch back. It is on the disk before each file is replaced, so it
 * outlives its process. docs/contributing/formats.md has the format, which every later release must
 * go on reading.
 *
 * A journal is locked while it is open. Errors in writing one are HBX_BACKUP_ERROR. */
#pragma once

#include "hbx-fingerprint.h"

typedef struct {
  guint number;
  char *path; /* resolved */
  gboolean created;
  HbxFingerprint before, after;
  gint64 time_before, time_after; /* the second is 0 if it is not known */

  /*< private >*/
  char *patch;
  gboolean done, undone;
} HbxJournalEntry;

typedef struct {
  gint64 started; /* microseconds since 1970; no two journals share it */
  guint total;    /* how many files the batch was given */

  /* These are of a journal that was opened again. */
  GArray *entries;      /* HbxJournalEntry: the files that were written and are not undone */
  gboolean interrupted; /* The batch did not reach its end, and nobody has chosen to keep it. */
  gboolean own;         /* This process ran the batch. */

  /*< private >*/
  char *folder;
  int fd;
  GArray *places;
  guint n_added, n_written;
  gboolean unsynced;
} HbxJournal;

/* Writing. Nothing is made on the disk until it is needed. */

HbxJournal *hbx_journal_new (guint total);

/* Announces a write in @folder, before that or its parents are made. It serves only for tidying, so
 * a failure is left for the next call to report. */
void hbx_journal_enter (HbxJournal *self, const char *folder);
/* Announces that the file at @entry's path is to be replaced by the one at @replacement, and
 * completes @entry. Clear that afterwards. */
gboolean hbx_journal_add (HbxJournal *self, HbxJournalEntry *entry, const char *replacement,
                          GError **error);
/* Makes sure that @entry can be undone, just before its file is replaced. @kept is a copy of that
 * file which will never change, or NULL. */
gboolean hbx_journal_secure (HbxJournal *self, const HbxJournalEntry *entry, const char *kept,
                             GError **error);
/* The file has been replaced. The first of these ends the undoing of earlier batches. */
void hbx_journal_mark_done (HbxJournal *self, const HbxJournalEntry *entry);
void hbx_journal_entry_clear (HbxJournalEntry *entry);

/* Reading */

gboolean hbx_journal_exists (void);
/* That of the last batch. G_IO_ERROR_NOT_FOUND if there is none, and G_IO_ERROR_BUSY while it is
 * being run or undone. */
HbxJournal *hbx_journal_open_last (GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The same if that batch was interrupted, and otherwise NULL, quickly. With @unmentioned, it is
 * NULL too if the command line has said so. */
HbxJournal *hbx_journal_open_interrupted (gboolean unmentioned);
/* Either of those in the background. With @only_interrupted, the result may be NULL with no error.
 */
void hbx_journal_open_async (gboolean only_interrupted, GAsyncReadyCallback callback,
                             gpointer user_data);
HbxJournal *hbx_journal_open_finish (GAsyncResult *result, GError **error);
/* A sentence that says when and where the batch ran, and how far it got. */
char *hbx_journal_describe (const HbxJournal *self);

/* What @entry's file held, given what the batch @written. */
HbxSource *hbx_journal_open_original (HbxJournal *self, const HbxJournalEntry *entry,
                                      const HbxSource *written, GError **error);
void hbx_journal_mark_undone (HbxJournal *self, const HbxJournalEntry *entry);

/* Ending */

typedef enum {
  HBX_JOURNAL_UNCHANGED,
  HBX_JOURNAL_MENTIONED,
  HBX_JOURNAL_SETTLED, /* The batch no longer counts as interrupted. */
} HbxJournalEnd;

/* Clears away the folders that were made and are empty, and what a kill left. It removes a journal
 * that has nothing to undo. Only freeing may follow. */
void hbx_journal_close (HbxJournal *self, HbxJournalEnd end);
void hbx_journal_free (HbxJournal *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxJournal, hbx_journal_free)
