/* A plugin's records, one at a time: their fields, their parts and each part's form. */
#pragma once

#include "hbx-pane.h"
#include "hbx-plugin-record.h"

#define HBX_TYPE_RECORD_EDITOR (hbx_record_editor_get_type ())
G_DECLARE_FINAL_TYPE (HbxRecordEditor, hbx_record_editor, HBX, RECORD_EDITOR, HbxPane)

/* Selects a record, or a part and its record. With @key, the focus goes to that field. */
void hbx_record_editor_reveal (HbxRecordEditor *self, HbxPluginItem *item, const char *key);
/* The same for the parameter of the action "page.reveal". */
void hbx_record_editor_reveal_place (HbxRecordEditor *self, GVariant *place);
/* The selected one, or NULL. */
HbxPluginRecord *hbx_record_editor_get_record (HbxRecordEditor *self);
