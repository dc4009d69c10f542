/* Asks about a merge's clashes, and then carries it out. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-merge.h"

#define HBX_TYPE_MERGE_DIALOG (hbx_merge_dialog_get_type ())
G_DECLARE_FINAL_TYPE (HbxMergeDialog, hbx_merge_dialog, HBX, MERGE_DIALOG, GtkWindow)

/* Takes @merge. Without a @patch, it is of two plugins, and its patch opens in a new tab. With one,
 * it is of a load order: what wins now is chosen at first, and without a clash nothing is asked. */
void hbx_merge_dialog_show (GtkWidget *widget, HbxMerge *merge, HbxPluginDocument *patch);
