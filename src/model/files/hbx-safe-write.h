/* Replacing a file so that it is always the old one or the new one, whole.
 *
 * Bytes go to a temporary file beside the target, which takes the target's place on commit.
 * Freeing without a commit removes it. A symbolic link is followed, and permissions are kept. */
#pragma once

#include "hbx-backup-store.h"
#include "hbx-journal.h"
#include "hbx-lock.h"

/* What stands under one save, or under all those of a batch. Any member may be left zero. */
typedef struct {
  HbxBackupStore *store; /* keeps what is replaced */
  HbxJournal *journal;
  HbxWaitFunc waiting;
  gpointer user_data;

  /* If this is set, a failure of the store or the journal is a sentence (char *) here, and the file
   * is replaced all the same. Otherwise it is HBX_BACKUP_ERROR. */
  GPtrArray *warnings;
  /* If this is set, the folders to flush are left in it for hbx_safety_net_sync(). */
  GHashTable *folders;

  /*< private >*/
  gboolean journal_failed;
} HbxSafetyNet;

/* Makes the renames so far durable. */
void hbx_safety_net_sync (HbxSafetyNet *self);

typedef struct _HbxSafeWrite HbxSafeWrite;

/* @net may be NULL, and must outlive the write. */
HbxSafeWrite *hbx_safe_write_new (const char *path, HbxSafetyNet *net,
                                  GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The journal is told of a committed file now, since its time may have been set again. */
void hbx_safe_write_free (HbxSafeWrite *self);

gboolean hbx_safe_write_append (HbxSafeWrite *self, const void *data, gsize size,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The same for bytes whose fingerprint is known already. */
gboolean hbx_safe_write_append_known (HbxSafeWrite *self, const void *data, HbxFingerprint known,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Appends all of a kept @source, and fails unless the new file then holds @contents. */
gboolean hbx_safe_write_restore (HbxSafeWrite *self, const HbxSource *source,
                                 HbxFingerprint contents, GError **error) G_GNUC_WARN_UNUSED_RESULT;

HbxFingerprint hbx_safe_write_get_fingerprint (HbxSafeWrite *self);

/* Says that the target has been seen to hold @contents since this write began. The commit fails
 * with HBX_ERROR_CHANGED if it no longer does. */
void hbx_safe_write_expect (HbxSafeWrite *self, HbxFingerprint contents);

/* Closes a new file to other users, where the file system has modes. Call it before appending. */
void hbx_safe_write_make_private (HbxSafeWrite *self);

/* Gives the new file this modification time, as a stamp has it. */
void hbx_safe_write_set_time (HbxSafeWrite *self, gint64 modified);

/* What has been written, for checking before the commit. Drop it first. */
HbxSource *hbx_safe_write_reread (HbxSafeWrite *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* A batch takes these two steps for several files before it commits the first, so that they share
 * their waits for the disk. The first ends the appending, and flushes in the background. Nothing
 * before the second uses the net, so that much may run in any thread. */
void hbx_safe_write_start_flush (HbxSafeWrite *self);
/* Tells the journal. A write that has one needs this. */
gboolean hbx_safe_write_announce (HbxSafeWrite *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;

gboolean hbx_safe_write_commit (HbxSafeWrite *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxSafeWrite, hbx_safe_write_free)

/* All of the above for bytes in memory. */
gboolean hbx_safe_write_contents (const char *path, const void *data, gsize size,
                                  GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The same for a picture, a table or a listing. A slip of the name must not cost a game's file, so
 * it refuses to replace one. */
gboolean hbx_safe_write_export (const char *path, const void *data, gsize size,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;
