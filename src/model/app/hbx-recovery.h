/* The drafts that a crash left behind, and their way back into documents. */
#pragma once

#include "hbx-draft.h"

typedef struct {
  HbxDraftSlot *slot;
  HbxDraft *draft;
  gint64 time;           /* when that was written, in microseconds since 1970 */
  HbxDocument *document; /* NULL until it is opened, and if that failed */
} HbxOrphan;

typedef struct {
  GArray *orphans;
  GString *failures; /* a paragraph for each draft that cannot be recovered */
} HbxRecovery;

HbxRecovery *hbx_recovery_new (void);
void hbx_recovery_free (HbxRecovery *self);

/* Both work on @self in the background, and cannot fail as a whole. The first claims and reads the
 * drafts, and sets damaged ones aside. The second opens their documents. */
void hbx_recovery_find_async (HbxRecovery *self, GAsyncReadyCallback callback, gpointer user_data);
void hbx_recovery_open_async (HbxRecovery *self, GAsyncReadyCallback callback, gpointer user_data);

/* Removes the drafts' files. */
void hbx_recovery_discard (HbxRecovery *self);

/* @kept is where the draft's file still is. */
void hbx_recovery_add_failure (HbxRecovery *self, const char *message, const char *kept);
