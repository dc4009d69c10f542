/* Puts the file that a save is about to replace on its shelf, and holds all shelves to the budget.
 * Only one keeper exists at a time among all of the user's processes: the next one waits. */
#pragma once

#include "hbx-fingerprint.h"

#define HBX_KEPT_FOR_EACH_FILE 10
#define HBX_KEPT_BYTES ((guint64) 1024 * 1024 * 1024)

/* The version could not be kept. The save itself might succeed. */
#define HBX_KEEPER_ERROR (hbx_keeper_error_quark ())
GQuark hbx_keeper_error_quark (void);

typedef struct _HbxKeeper HbxKeeper;

HbxKeeper *hbx_keeper_new (const char *resolved, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* @contents is what the file holds. HBX_ERROR_CHANGED if it is written to meanwhile. */
gboolean hbx_keeper_keep (HbxKeeper *self, HbxFingerprint contents,
                          GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Says that the file has been replaced. Only now do older versions make room. */
void hbx_keeper_confirm (HbxKeeper *self);
/* Without a confirmation, takes the version off the shelf again. */
void hbx_keeper_free (HbxKeeper *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxKeeper, hbx_keeper_free)
