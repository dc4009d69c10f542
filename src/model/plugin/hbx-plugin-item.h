/* Something in an open plugin that has fields: a record, or one of its parts. An item keeps its
 * identity through edits, undo and redo.
 *
 * It has a property for each of its fields, which notifies when an edit changes the value, and also
 * when another game or encoding makes it read differently. A part also takes its record's fields in
 * the setters. Another record's editor ID is refused. */
#pragma once

#include "hbx-field-model.h"

#define HBX_TYPE_PLUGIN_ITEM (hbx_plugin_item_get_type ())
G_DECLARE_DERIVABLE_TYPE (HbxPluginItem, hbx_plugin_item, HBX, PLUGIN_ITEM, HbxFieldModel)

struct _HbxPluginItemClass {
  HbxFieldModelClass parent_class;
};

/* What hbx-bptd-field.h's functions need. The record is good until the next change, and is NULL for
 * a part that has been deleted. A record's own part is HBX_NO_PART. */
const HbxBptd *hbx_plugin_item_get_bptd (HbxPluginItem *self);
/* The HbxPluginRecord that it is, or is in; NULL likewise. */
HbxPluginItem *hbx_plugin_item_get_record (HbxPluginItem *self);
/* Its HbxPluginDocument; NULL likewise, and for a record that has been deleted. */
HbxDocument *hbx_plugin_item_get_document (HbxPluginItem *self);
int hbx_plugin_item_get_part (HbxPluginItem *self);

/* As hbx_field_format(), but NULL when the field is not present. */
char *hbx_plugin_item_format (HbxPluginItem *self, const HbxField *field);

/* The plain HbxItem, which is good until the next change. Its record is NULL for a deleted part. */
HbxItem hbx_plugin_item_get_item (HbxPluginItem *self);

/* One body part of a record. */
#define HBX_TYPE_PART (hbx_part_get_type ())
G_DECLARE_FINAL_TYPE (HbxPart, hbx_part, HBX, PART, HbxPluginItem)
