/* Replacing a file so that it is always the old one or the new one, whole.
 *
 * Bytes go to a temporary file beside the target, which takes the target's place on commit.
 * Freeing without a commit removes it. A symbolic link is followed, and permissions are kept. */
#pragma once

#include "hbx-fingerprint.h"

typedef struct _HbxSafeWrite HbxSafeWrite;

HbxSafeWrite *hbx_safe_write_new (const char *path, GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_safe_write_free (HbxSafeWrite *self);

gboolean hbx_safe_write_append (HbxSafeWrite *self, const void *data, gsize size,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;

HbxFingerprint hbx_safe_write_get_fingerprint (HbxSafeWrite *self);

/* Says that the target has been seen to hold @contents since this write began. The commit fails
 * with HBX_ERROR_CHANGED if it no longer does. */
void hbx_safe_write_expect (HbxSafeWrite *self, HbxFingerprint contents);

/* Closes a new file to other users, where the file system has modes. Call it before appending. */
void hbx_safe_write_make_private (HbxSafeWrite *self);

/* Makes the commit keep the file that it replaces, or fail with HBX_BACKUP_ERROR. */
void hbx_safe_write_keep_replaced (HbxSafeWrite *self);

/* What has been written, for checking before the commit. Drop it first. */
HbxSource *hbx_safe_write_reread (HbxSafeWrite *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The new file takes the modification time of the one at @time_from, if that is given and exists.
 */
gboolean hbx_safe_write_commit (HbxSafeWrite *self, const char *time_from,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxSafeWrite, hbx_safe_write_free)

/* All of the above for bytes in memory. */
gboolean hbx_safe_write_contents (const char *path, const void *data, gsize size,
                                  GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The same for a picture, a table or a listing. A slip of the name must not cost a game's file, so
 * it refuses to replace one. */
gboolean hbx_safe_write_export (const char *path, const void *data, gsize size,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;
