/* What the game's files add to a bone's or a form ID's entry: a list to complete it from, and a
 * line under it that names the record, or says that there is no such bone and offers the nearest.
 */
#pragma once

#include "hbx-plugin-item.h"
#include "hbx-skeleton.h"
#include "hbx-value-entry.h"

#define HBX_TYPE_FIELD_ADVICE (hbx_field_advice_get_type ())
G_DECLARE_FINAL_TYPE (HbxFieldAdvice, hbx_field_advice, HBX, FIELD_ADVICE, GtkBox)

/* Appends it to @row, which holds @entry. NULL for a field that is neither. */
HbxFieldAdvice *hbx_field_advice_attach (GtkWidget *row, HbxValueEntry *entry,
                                         const HbxField *field);
/* Either may be NULL. Returns whether what this field relies on has changed. */
gboolean hbx_field_advice_know (HbxFieldAdvice *self, HbxLoadOrder *masters, HbxSkeleton *skeleton);
/* @item may be NULL. */
void hbx_field_advice_show (HbxFieldAdvice *self, HbxPluginItem *item);
