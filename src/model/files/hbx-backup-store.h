/* Keeps the file that a save is about to replace, and holds all kept versions to the budget.
 * Only one store exists at a time among all of the user's processes: the next one waits. */
#pragma once

#include "hbx-fingerprint.h"

#define HBX_KEPT_FOR_EACH_FILE 10
#define HBX_KEPT_BYTES ((guint64) 1024 * 1024 * 1024)

/* The version could not be kept. The save itself might succeed. */
#define HBX_BACKUP_ERROR (hbx_backup_store_error_quark ())
GQuark hbx_backup_store_error_quark (void);

typedef struct _HbxBackupStore HbxBackupStore;

HbxBackupStore *hbx_backup_store_new (const char *resolved,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* @contents is what the file holds. HBX_ERROR_CHANGED if it is written to meanwhile. */
gboolean hbx_backup_store_keep (HbxBackupStore *self, HbxFingerprint contents,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Says that the file has been replaced. Only now do older versions make room. */
void hbx_backup_store_confirm (HbxBackupStore *self);
/* Without a confirmation, this removes the version again. */
void hbx_backup_store_free (HbxBackupStore *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxBackupStore, hbx_backup_store_free)

/* The kept versions of one file: a folder in the user's state folder. docs/saving.md has the
 * layout, which every later release must go on reading. Reading needs no lock. */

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
