/* One line of a form: a label, the control that suits the field, and its unit.
 *
 * Construct-only properties: "label", which may have a mnemonic and is otherwise the field's, or
 * is "" for none;
 * "column", a GtkSizeGroup that aligns it with other rows; and "pending", for an HbxPendingEdit's
 * field, which may be left unchanged by the choice that "blank" names. The property "hint" is a
 * line under the control. The tooltip comes from the field table.
 *
 * A handler of the signal "write" may store the user's value in the model's place:
 *
 *     gboolean write (HbxFieldRow *self, const char *text, GError **error, gpointer user_data)
 *
 * It returns TRUE if it did so, or refused. */
#pragma once

#include "hbx-field-view.h"
#include "hbx-layer-table.h"
#include "hbx-skeleton.h"

#define HBX_TYPE_FIELD_ROW (hbx_field_row_get_type ())
G_DECLARE_FINAL_TYPE (HbxFieldRow, hbx_field_row, HBX, FIELD_ROW, HbxFieldView)

/* A GtkCheckButton, an HbxChooser or an HbxValueEntry. */
GtkWidget *hbx_field_row_get_control (HbxFieldRow *self);

/* What the game's files tell about the item in a form. Any of the pointers may be NULL. */
typedef struct {
  HbxLoadOrder *masters;
  HbxSkeleton *skeleton;
  HbxPluginFile *own;  /* which holds the item */
  HbxVersion original; /* the master's version that its record overrides */
  int original_part;   /* the part's partner in that, or a negative number */
} HbxFieldFacts;

/* Tells every row at or below @widget. Call it again after an edit. */
void hbx_field_row_inform_all (GtkWidget *widget, const HbxFieldFacts *facts);

/* Adds the layers of a setup's mods to the choices. @layers may be NULL. */
void hbx_field_row_offer_layers (HbxFieldRow *self, HbxLayerTable *layers);

/* Offers any typing in the rows at or below @widget. Call it before their model moves to other
 * items. */
void hbx_field_row_commit_all (GtkWidget *widget);
