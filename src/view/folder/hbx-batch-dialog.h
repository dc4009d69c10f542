/* A batch's report in a dialog: every change before it is written, or what was skipped afterwards.
 * The signal "accepted" says to write. The dialog then closes. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-batch.h"

#define HBX_TYPE_BATCH_DIALOG (hbx_batch_dialog_get_type ())
G_DECLARE_FINAL_TYPE (HbxBatchDialog, hbx_batch_dialog, HBX, BATCH_DIALOG, GtkWindow)

/* Both are modal for the window that holds @parent, and are shown at once. */
HbxBatchDialog *hbx_batch_dialog_preview (GtkWidget *parent, HbxBatch *batch);
void hbx_batch_dialog_show_skipped (GtkWidget *parent, const char *summary,
                                    const char *const *skipped);
