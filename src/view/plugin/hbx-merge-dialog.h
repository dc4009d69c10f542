/* Asks about a merge's conflicts, and then opens the patch in a new tab. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-counterpart.h"

#define HBX_TYPE_MERGE_DIALOG (hbx_merge_dialog_get_type ())
G_DECLARE_FINAL_TYPE (HbxMergeDialog, hbx_merge_dialog, HBX, MERGE_DIALOG, GtkWindow)

/* Merges the record of @mine at the index @only, or with -1 all that both have. */
void hbx_merge_dialog_show (GtkWindow *window, const HbxCounterpart *mine,
                            const HbxCounterpart *theirs, int only);
