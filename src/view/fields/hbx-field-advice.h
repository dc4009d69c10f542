/* What the game's files add to the entry of a bone, a form ID or a model: a list to complete it
 * from, and a line under it that says what is wrong and offers the nearest bone. */
#pragma once

#include "hbx-plugin-item.h"
#include "hbx-skeleton.h"
#include "hbx-value-entry.h"

#define HBX_TYPE_FIELD_ADVICE (hbx_field_advice_get_type ())
G_DECLARE_FINAL_TYPE (HbxFieldAdvice, hbx_field_advice, HBX, FIELD_ADVICE, GtkBox)

/* Whether @field is one of those. */
gboolean hbx_field_has_advice (const HbxField *field);

/* Appends it to @row, which holds @entry. NULL for a field that is none of those. */
HbxFieldAdvice *hbx_field_advice_attach (GtkWidget *row, HbxValueEntry *entry,
                                         const HbxField *field);
/* Either may be NULL. Returns whether what this field relies on has changed. */
gboolean hbx_field_advice_know (HbxFieldAdvice *self, HbxLoadOrder *masters, HbxSkeleton *skeleton);
/* @item may be NULL. */
void hbx_field_advice_show (HbxFieldAdvice *self, HbxPluginItem *item);

/* What the entry shows: for a form ID, "None", or its editor ID and then itself. */
char *hbx_field_advice_spell (HbxFieldAdvice *self, const HbxFieldState *state);
/* What to store for @typed, which may be NULL. */
char *hbx_field_advice_read (HbxFieldAdvice *self, const char *typed);
