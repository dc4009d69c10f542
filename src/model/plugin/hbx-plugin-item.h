/* Something in an open plugin that has fields: a record, or one of its parts. An item keeps its
 * identity through edits, undo and redo.
 *
 * Each field in hbx-field.h's table is a property named by its key, which notifies only when the
 * value changed: a string (NULL when absent or localized), a boolean, an int, a double, or a uint
 * for a form ID. They are read-only, since an edit can be refused: use the setters.
 *
 * The signal "changed", whose detail is a field's key, says that the field may now read
 * differently: after an edit, and also when another game gives its value another name. */
#pragma once

#include <gio/gio.h>

#include "hbx-field.h"

#define HBX_TYPE_PLUGIN_ITEM (hbx_plugin_item_get_type ())
G_DECLARE_DERIVABLE_TYPE (HbxPluginItem, hbx_plugin_item, HBX, PLUGIN_ITEM, GObject)

struct _HbxPluginItemClass {
  GObjectClass parent_class;

  const HbxField *fields;
  gsize n_fields;
};

/* What hbx-field.h's functions need. The record is good until the next change, and is NULL for a
 * part that has been deleted. A record's own part is HBX_NO_PART. */
const HbxBptd *hbx_plugin_item_get_bptd (HbxPluginItem *self);
/* The HbxPluginRecord that it is, or is in; NULL likewise. */
HbxPluginItem *hbx_plugin_item_get_record (HbxPluginItem *self);
int hbx_plugin_item_get_part (HbxPluginItem *self);
HbxTextContext hbx_plugin_item_get_text_context (HbxPluginItem *self);

/* As hbx_field_format(), but NULL when the field is not present. */
char *hbx_plugin_item_format (HbxPluginItem *self, const HbxField *field);

/* As hbx_field_parse() and hbx_field_set_number(). Each is one undo step, or none if nothing
 * changed. A part also takes its record's fields. Another record's editor ID is refused. */
gboolean hbx_plugin_item_set_text (HbxPluginItem *self, const HbxField *field, const char *text,
                                   GError **error) G_GNUC_WARN_UNUSED_RESULT;
gboolean hbx_plugin_item_set_number (HbxPluginItem *self, const HbxField *field, double value,
                                     GError **error) G_GNUC_WARN_UNUSED_RESULT;
