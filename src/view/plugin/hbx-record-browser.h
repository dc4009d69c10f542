/* The records of a load order with their winners, over a comparison of the selected one's versions.
 * A plugin's Masters and a setup's Records are this.
 *
 * The signal "selection-changed" follows any change of the selected records, and "activated" a
 * double click on one. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-listed-record.h"

#define HBX_TYPE_RECORD_BROWSER (hbx_record_browser_get_type ())
G_DECLARE_FINAL_TYPE (HbxRecordBrowser, hbx_record_browser, HBX, RECORD_BROWSER, GtkBox)

/* The rows follow @search, a GtkSearchEntry, and @only_conflicts unless that is NULL. */
void hbx_record_browser_attach (HbxRecordBrowser *self, GtkEditable *search,
                                GtkCheckButton *only_conflicts);

/* @records holds HbxListedRecord, and editor IDs are looked up in @names. That is NULL while the
 * plugins are still being read. Records that were selected stay so. */
void hbx_record_browser_show (HbxRecordBrowser *self, const GPtrArray *records,
                              HbxLoadOrder *names);
/* HbxListedRecord, in the order shown. */
GPtrArray *hbx_record_browser_dup_selected (HbxRecordBrowser *self);
