/* Locks between Hitbox's processes. A lock ends when its process dies. */
#pragma once

#include <glib.h>

/* Is given a sentence for the user when a wait begins, and NULL when it is over. */
typedef void (*HbxWaitFunc) (const char *message, gpointer user_data);

/* As hbx_platform_lock_path(), but waits for a moment, too short for anyone to notice. */
int hbx_lock_briefly (const char *path);

/* The right to replace or remove one file. It is a hidden file beside that one, since two processes
 * may have nothing else in common. */
typedef struct {
  char *path;
  int fd;
} HbxFileLock;

#define HBX_FILE_LOCK_INIT ((HbxFileLock){ NULL, -1 })

/* @resolved is from hbx_platform_resolve(). It waits for a few seconds at most, and succeeds on a
 * file system without locks. @held is a file in that folder which the caller keeps locked for
 * longer: a second name for it is much cheaper than a new file. Both it and @waiting may be NULL.
 */
gboolean hbx_file_lock_take (HbxFileLock *self, const char *resolved, const char *held,
                             HbxWaitFunc waiting, gpointer user_data,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_file_lock_clear (HbxFileLock *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxFileLock, hbx_file_lock_clear)

/* Removes the file @name from @folder if it is a lock that a dead process left. */
void hbx_file_lock_sweep (const char *folder, const char *name);
