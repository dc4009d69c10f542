/* What the folder tab's form will set in the selected bodies. Each field is a property, which is
 * absent while it is to stay unchanged. The signal "changed" follows any change. */
#pragma once

#include "hbx-field-model.h"

#define HBX_TYPE_PENDING_EDIT (hbx_pending_edit_get_type ())
G_DECLARE_FINAL_TYPE (HbxPendingEdit, hbx_pending_edit, HBX, PENDING_EDIT, HbxFieldModel)

/* The numbers are those of the game that most of @bodies (HbxBatchBody) are for. What is chosen
 * from a list keeps its name in another game, or is dropped. Returns that game, and how many bodies
 * are of another. */
HbxGame hbx_pending_edit_set_bodies (HbxPendingEdit *self, const GArray *bodies, guint *n_others);

/* Adds a term to @edit for each field that is chosen, with a name where it has one, so that a body
 * of another game takes its own number. */
void hbx_pending_edit_add_to (HbxPendingEdit *self, HbxEdit *edit, gboolean as_conditions);
