/* Keeps the files that a save or a batch replaces, and holds all kept versions to their budget.
 * No process waits for another here. Hold a file's lock from keeping it until that is settled. */
#pragma once

#include "hbx-backups.h"

#define HBX_KEPT_FOR_EACH_FILE 10
#define HBX_KEPT_BYTES ((guint64) 1024 * 1024 * 1024)

/* What is needed to take a save back could not be kept. The save itself might succeed. */
#define HBX_BACKUP_ERROR (hbx_backup_store_error_quark ())
GQuark hbx_backup_store_error_quark (void);

typedef struct _HbxBackupStore HbxBackupStore;

HbxBackupStore *hbx_backup_store_new (void);
void hbx_backup_store_free (HbxBackupStore *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxBackupStore, hbx_backup_store_free)

/* Keeps the file at @resolved, which holds @contents, and returns where. That is borrowed until it
 * is settled. HBX_ERROR_CHANGED if the file is written to meanwhile. */
const char *hbx_backup_store_keep (HbxBackupStore *self, const char *resolved,
                                   HbxFingerprint contents, GError **error);
/* If the file has been @replaced, older versions now make room. Otherwise the new one goes again.
 */
void hbx_backup_store_settle (HbxBackupStore *self, gboolean replaced);

/* Tells of a file of @size that a batch would replace. It keeps nothing. */
void hbx_backup_store_plan (HbxBackupStore *self, guint64 size);

/* Adds a sentence (char *) for each thing that the user has yet to hear: that files have lost their
 * only version, and that what was kept or planned is more than the budget. */
void hbx_backup_store_take_warnings (HbxBackupStore *self, GPtrArray *warnings);

/* If @error says that @folder's disk is full, and versions are kept there, adds that to it. Returns
 * FALSE. */
gboolean hbx_backup_store_blame (GError **error, const char *folder);

typedef struct {
  guint n_files, n_versions;
  guint64 size, budget;
} HbxBackupTotals;

/* Counts every version in the background, after removing all that can be if @empty. */
void hbx_backup_store_count_async (gboolean empty, GAsyncReadyCallback callback,
                                   gpointer user_data);
HbxBackupTotals hbx_backup_store_count_finish (GAsyncResult *result);
