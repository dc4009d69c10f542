/* The versions that saves have replaced: a folder for each file, in the user's state folder.
 * docs/contributing/formats.md has the layout, which every later release must go on reading.
 * Nothing here needs a lock. hbx-backup-store.h decides what is kept. */
#pragma once

#include "hbx-fingerprint.h"

typedef struct {
  char *path;      /* where its bytes are */
  gint64 replaced; /* microseconds since 1970 */
  HbxFingerprint fingerprint;
} HbxBackup;

/* The folder for the versions of the file at @resolved, a path from hbx_platform_resolve(). It may
 * not exist. */
char *hbx_backups_locate (const char *resolved);

char *hbx_backups_name_version (const char *folder, gint64 replaced, HbxFingerprint fingerprint);

/* An array of HbxBackup, newest first. */
GArray *hbx_backups_list (const char *folder);

/* Whether @version is only another name for the file at @path, as a killed save can leave. */
gboolean hbx_backup_is_live (const HbxBackup *version, const char *path);

/* The folder that holds each file's folder. */
char *hbx_backups_dup_root (void);
/* The path (char *) of each of those. */
GPtrArray *hbx_backups_list_folders (void);

/* Makes a file's @folder, and labels it with that file's path. */
gboolean hbx_backups_create (const char *folder, const char *resolved,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The path on that label, for showing. */
char *hbx_backups_dup_owner (const char *folder);
void hbx_backups_remove_if_empty (const char *folder);
