/* Runs one stage of a batch at a time. It shows the progress with a Stop button, and then the
 * result. It leaves alone the files that have unsaved edits in its window, and stops when it leaves
 * that.
 *
 * The signal "finished" gives the HbxBatch and whether it was stopped. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-batch.h"

#define HBX_TYPE_BATCH_STATUS (hbx_batch_status_get_type ())
G_DECLARE_FINAL_TYPE (HbxBatchStatus, hbx_batch_status, HBX, BATCH_STATUS, GtkBox)

typedef enum {
  HBX_BATCH_WORK_NONE,
  HBX_BATCH_WORK_PLAN,
  HBX_BATCH_WORK_WRITE,
  HBX_BATCH_WORK_UNDO,
} HbxBatchWork;

void hbx_batch_status_run (HbxBatchStatus *self, HbxBatch *batch, HbxBatchWork work);
HbxBatchWork hbx_batch_status_get_work (HbxBatchStatus *self);
/* Shows @text in place of the last result. */
void hbx_batch_status_say (HbxBatchStatus *self, const char *text);
