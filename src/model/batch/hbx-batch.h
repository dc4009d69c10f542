/* One operation on bodies in many files: planned, then written, then perhaps undone.
 *
 * The three stages take time, and may run in any thread, one at a time. Files are read again when
 * they are needed, and none is held. A cancelled stage stops between two files. */
#pragma once

#include "hbx-batch-body.h"
#include "hbx-batch-operation.h"
#include "hbx-preview.h"

#define HBX_TYPE_BATCH (hbx_batch_get_type ())
G_DECLARE_FINAL_TYPE (HbxBatch, hbx_batch, HBX, BATCH, GObject)

typedef struct {
  const char *file; /* its path below the scanned folder or archive, for showing */
  HbxPreviewLine alteration;
} HbxBatchChange;

/* What the latest stage came to. The lists are null-terminated. */
typedef struct {
  GArray *changes;     /* HbxBatchChange, as planned */
  guint n_files;       /* that they are in */
  GPtrArray *replaced; /* planned: the paths in the folder that exist already, for showing */
  GPtrArray *written;  /* the paths that were written, restored or removed */
  GPtrArray *skipped;  /* a sentence for each file or body that was passed over */
} HbxBatchReport;

/* Copies what it needs of @bodies (HbxBatchBody). A @folder of NULL means in place. */
HbxBatch *hbx_batch_new (const GArray *bodies, const HbxBatchOperation *operation,
                         const char *folder);
const char *hbx_batch_get_folder (HbxBatch *self);

/* The paths of files with unsaved edits elsewhere, which the following stages leave alone. */
void hbx_batch_set_unsaved (HbxBatch *self, const char *const *paths);

/* Once. Writes nothing. */
void hbx_batch_plan (HbxBatch *self, GCancellable *cancellable);
/* Once. Writes each planned file, unless it or the file that it replaces has changed since. */
void hbx_batch_write (HbxBatch *self, GCancellable *cancellable);
/* Restores or removes each file that is still what was written. The rest can be tried again. */
void hbx_batch_undo (HbxBatch *self, GCancellable *cancellable);

/* From 0 to 1. The only call that is allowed during a stage. */
double hbx_batch_get_progress (HbxBatch *self);
gboolean hbx_batch_can_undo (HbxBatch *self);
/* How many of @paths lead to a file that the latest stage wrote. */
guint hbx_batch_count_written (HbxBatch *self, const char *const *paths);
const HbxBatchReport *hbx_batch_get_report (HbxBatch *self);
