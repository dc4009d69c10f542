/* The folder tab's right column, which edits the selected bodies in all their files at once.
 * It asks for its own width, and scrolls by itself.
 *
 * The signal "written" (GStrv) follows a batch. It gives the path of each file that was
 * written: the HbxInput's own for a file written in place.
 * The read-only property "writing" is TRUE while files are being written. */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_BATCH_PANEL (hbx_batch_panel_get_type ())
G_DECLARE_FINAL_TYPE (HbxBatchPanel, hbx_batch_panel, HBX, BATCH_PANEL, GtkWidget)

/* Keeps a reference to @bodies (HbxBatchBody, in any order), which must not change afterwards.
 * Their inputs must live until the next call; a batch under way has copies of its own. */
void hbx_batch_panel_set_bodies (HbxBatchPanel *self, GArray *bodies);
/* From now on, every batch writes below @folder, which is a game setup's own mod or its Data. */
void hbx_batch_panel_set_destination (HbxBatchPanel *self, const char *folder);
/* Offers to paste the settings that were copied. */
void hbx_batch_panel_show_paste (HbxBatchPanel *self);
