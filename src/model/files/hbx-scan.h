/* Working through many files on every core, with the results in the files' order. */
#pragma once

#include "hbx-inputs.h"

/* Runs in several threads at once. */
typedef gpointer (*HbxScanWorkFunc) (const HbxInput *input, gpointer user_data);
/* Takes what the work returned. Runs in any of those threads, but one call at a time. */
typedef void (*HbxScanDeliverFunc) (const HbxInput *input, gpointer result, gpointer user_data);

/* Returns when all of @inputs (HbxInput) are done. Only a few hundred results wait at a time.
 * After a cancel no more work starts, and all that was done is still delivered. */
void hbx_scan (const GArray *inputs, HbxScanWorkFunc work, HbxScanDeliverFunc deliver,
               GCancellable *cancellable, gpointer user_data);
/* The same for @count of them. */
void hbx_scan_some (const HbxInput *inputs, guint count, HbxScanWorkFunc work,
                    HbxScanDeliverFunc deliver, GCancellable *cancellable, gpointer user_data);
