/* Taking back one file of a batch. */
#pragma once

#include "hbx-safe-write.h"

/* Gives @entry's file its old bytes and time, or removes it if the batch made it. With no @net it
 * only finds out whether it could. @needed is FALSE if the file is as it was already.
 * HBX_ERROR_CHANGED if it is neither that nor what the batch wrote. Errors name the file. */
gboolean hbx_undo_file (HbxJournal *journal, const HbxJournalEntry *entry, HbxSafetyNet *net,
                        gboolean *needed, GError **error) G_GNUC_WARN_UNUSED_RESULT;
