/* A plugin's records, searchable, with the actions records.add, records.duplicate and
 * records.delete. */
#pragma once

#include "hbx-pane.h"

#define HBX_TYPE_RECORD_LIST (hbx_record_list_get_type ())
G_DECLARE_FINAL_TYPE (HbxRecordList, hbx_record_list, HBX, RECORD_LIST, HbxPane)

GtkSingleSelection *hbx_record_list_get_selection (HbxRecordList *self);
/* Selects @record, dropping a search that hides it. FALSE if the plugin does not have it. */
gboolean hbx_record_list_reveal (HbxRecordList *self, gpointer record);
