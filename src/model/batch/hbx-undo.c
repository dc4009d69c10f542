#include "hbx-undo.h"

#include <errno.h>

#include "hbx-error.h"
#include "hbx-file-kind.h"
#include "hbx-platform.h"

/* The file, if it is what the batch wrote. NULL with no error if it is what was there before. */
static HbxSource *
open_written (const HbxJournalEntry *entry, GError **error)
{
  g_autoptr (HbxSource) file = NULL;
  HbxFingerprint now;

  if (entry->created && !g_file_test (entry->path, G_FILE_TEST_EXISTS))
    return NULL;
  file = hbx_source_new_for_path (entry->path, error);
  if (file == NULL || !hbx_fingerprint_take (&now, file, NULL, error))
    return NULL;
  if (hbx_fingerprint_equal (now, entry->after))
    return g_steal_pointer (&file);
  if (entry->created || !hbx_fingerprint_equal (now, entry->before))
    hbx_fail (error, HBX_ERROR_CHANGED, _ ("the file has changed since the batch wrote it"));
  return NULL;
}

static gboolean
is_written (const HbxJournalEntry *entry, GError **error)
{
  g_autoptr (HbxSource) file = open_written (entry, error);

  return file != NULL;
}

static gboolean
remove_created (const HbxJournalEntry *entry, HbxSafetyNet *net, GError **error)
{
  g_auto (HbxFileLock) lock = HBX_FILE_LOCK_INIT;

  return g_file_test (entry->path, G_FILE_TEST_EXISTS) &&
         hbx_file_lock_take (&lock, entry->path, NULL, net->waiting, net->user_data, error) &&
         is_written (entry, error) &&
         (hbx_platform_remove (entry->path) ||
          hbx_fail_errno (error, errno, _ ("cannot remove the file")));
}

/* A plugin's time is its place in the load order. One that has been moved since stays there. */
static gint64
choose_time (const HbxJournalEntry *entry)
{
  gint64 now = hbx_platform_stamp (entry->path).modified;

  return entry->time_after != 0 && now != entry->time_after &&
                 hbx_file_kind_of_path (entry->path) == HBX_FILE_PLUGIN
             ? now
             : entry->time_before;
}

static gboolean
write_original (HbxJournal *journal, const HbxJournalEntry *entry, HbxSafeWrite *write,
                GError **error)
{
  g_autoptr (HbxSource) written = open_written (entry, error);
  g_autoptr (HbxSource) original =
      written != NULL ? hbx_journal_open_original (journal, entry, written, error) : NULL;

  return original != NULL && hbx_safe_write_restore (write, original, entry->before, error);
}

/* The write begins before the file is checked, so that it sees any later change. */
static gboolean
put_back (HbxJournal *journal, const HbxJournalEntry *entry, HbxSafetyNet *net, GError **error)
{
  g_autoptr (HbxSafeWrite) write = hbx_safe_write_new (entry->path, net, error);

  if (write == NULL || !write_original (journal, entry, write, error))
    return FALSE;
  hbx_safe_write_expect (write, entry->after);
  hbx_safe_write_set_time (write, choose_time (entry));
  return hbx_safe_write_commit (write, error);
}

gboolean
hbx_undo_file (HbxJournal *journal, const HbxJournalEntry *entry, HbxSafetyNet *net,
               gboolean *needed, GError **error)
{
  GError *cause = NULL;

  *needed = net == NULL      ? is_written (entry, &cause)
            : entry->created ? remove_created (entry, net, &cause)
                             : put_back (journal, entry, net, &cause);
  if (cause != NULL) {
    g_propagate_error (error, cause);
    return hbx_fail_in_file (error, entry->path);
  }
  if (net != NULL)
    hbx_journal_mark_undone (journal, entry);
  return TRUE;
}
