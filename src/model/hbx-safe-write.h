/* Replacing a file so that it is always the old one or the new one, whole.
 *
 * Bytes go to a temporary file beside the target, which takes the target's place on commit.
 * Freeing without a commit removes it. A symbolic link is followed, and permissions are kept. */
#pragma once

#include "hbx-source.h"

typedef struct _HbxSafeWrite HbxSafeWrite;

HbxSafeWrite *hbx_safe_write_new (const char *path, GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_safe_write_free (HbxSafeWrite *self);

gboolean hbx_safe_write_append (HbxSafeWrite *self, const void *data, gsize size,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;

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
