/* Puts the file that a save is about to replace on its folder, and holds all folders to the budget.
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
/* Without a confirmation, takes the version off the folder again. */
void hbx_backup_store_free (HbxBackupStore *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxBackupStore, hbx_backup_store_free)
