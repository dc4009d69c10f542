/* One Body Part Data record of an open plugin. */
#pragma once

#include "hbx-plugin-item.h"

#define HBX_TYPE_PLUGIN_RECORD (hbx_plugin_record_get_type ())
G_DECLARE_FINAL_TYPE (HbxPluginRecord, hbx_plugin_record, HBX, PLUGIN_RECORD, HbxPluginItem)

/* NULL once it has been deleted from that. */
HbxDocument *hbx_plugin_record_get_document (HbxPluginRecord *self);
/* HbxPart, in file order. */
GListModel *hbx_plugin_record_get_parts (HbxPluginRecord *self);

/* FALSE with the reason if the record is marked as deleted, or is no longer in a document. */
gboolean hbx_plugin_record_check_editable (HbxPluginRecord *self, GError **error);

/* Each of these is one undo step, and needs an editable record. Parts belong to their record. */

/* A part of the first type that the record does not use, with its usual name and numbers. */
HbxPart *hbx_plugin_record_add_part (HbxPluginRecord *self);
/* The copy follows the original. */
HbxPart *hbx_plugin_record_duplicate_part (HbxPluginRecord *self, HbxPart *part);
void hbx_plugin_record_delete_part (HbxPluginRecord *self, HbxPart *part);
/* Afterwards the part's index is @to. */
void hbx_plugin_record_move_part (HbxPluginRecord *self, HbxPart *part, int to);
