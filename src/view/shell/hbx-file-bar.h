/* Shown while a document's file is not as it was read. Its button emits the signal "reload". */
#pragma once

#include <gtk/gtk.h>

#include "hbx-document.h"

#define HBX_TYPE_FILE_BAR (hbx_file_bar_get_type ())
G_DECLARE_FINAL_TYPE (HbxFileBar, hbx_file_bar, HBX, FILE_BAR, GtkBox)

/* @document may be NULL. */
void hbx_file_bar_set_document (HbxFileBar *self, HbxDocument *document);
/* See hbx_file_watch_check(). */
void hbx_file_bar_check (HbxFileBar *self);

/* Whether the document is known to need a file that is no longer as it was, and so cannot be saved.
 * If it has edits, a button then emits the signal "carry". */
gboolean hbx_file_bar_is_stranded (HbxFileBar *self);
