/* A record's parts, with the actions parts.add, parts.duplicate, parts.delete, parts.move-up,
 * parts.move-down, parts.copy, parts.copy-all and parts.paste. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-plugin-record.h"

#define HBX_TYPE_PART_TABLE (hbx_part_table_get_type ())
G_DECLARE_FINAL_TYPE (HbxPartTable, hbx_part_table, HBX, PART_TABLE, GtkBox)

/* Selects the first part. @record may be NULL. */
void hbx_part_table_set_record (HbxPartTable *self, HbxPluginRecord *record);
GtkSingleSelection *hbx_part_table_get_selection (HbxPartTable *self);
