/* The kept versions of one file: a folder in the user's state folder. docs/saving.md has the
 * layout, which every later release must go on reading. Reading needs no lock. */
#pragma once

#include "hbx-fingerprint.h"

typedef struct {
  char *path;      /* where its bytes are */
  gint64 replaced; /* microseconds since 1970 */
  HbxFingerprint fingerprint;
} HbxBackup;

/* The folder of all folders. */
char *hbx_backups_dup_root (void);
/* The folder of the file at @resolved, a path from hbx_platform_resolve(). It may not exist. */
char *hbx_backups_locate (const char *resolved);
gboolean hbx_backups_create (const char *folder, const char *resolved,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_backups_remove_if_empty (const char *folder);

char *hbx_backups_name_version (const char *folder, gint64 replaced, HbxFingerprint fingerprint);

/* Each gives an array of HbxBackup, newest first. */
GArray *hbx_backups_list (const char *folder);
GArray *hbx_backups_list_all (void);

/* Whether @version is only another name for the file at @path, as a killed save can leave. */
gboolean hbx_backup_is_live (const HbxBackup *version, const char *path);
