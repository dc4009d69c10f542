/* Exporting a document's values as JSON or CSV, and importing an edited file of either kind.
 *
 * @widget shows @document, and the flow ends if it leaves its window. The file chooser starts
 * beside the file @beside, which may be NULL. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-document.h"

/* @items (HbxItem) are the rows of a sheet. With NULL, the whole document is written as JSON. */
void hbx_listing_flow_export (GtkWidget *widget, HbxDocument *document, const char *beside,
                              const GArray *items);

/* @is_sheet only says which files are offered first. A sheet's changes are shown for approval. */
void hbx_listing_flow_import (GtkWidget *widget, HbxDocument *document, const char *beside,
                              gboolean is_sheet);
