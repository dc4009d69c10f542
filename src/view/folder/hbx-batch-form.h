/* The controls that say what a batch does: fields, a preset, copied settings or a fix.
 * The signal "changed" follows any change of the edit or of the bodies. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-edit.h"

#define HBX_TYPE_BATCH_FORM (hbx_batch_form_get_type ())
G_DECLARE_FINAL_TYPE (HbxBatchForm, hbx_batch_form, HBX, BATCH_FORM, GtkWidget)

/* Offers the layers of most of @bodies (HbxBatchBody), and the fixes that apply to any. */
void hbx_batch_form_set_bodies (HbxBatchForm *self, const GArray *bodies);

/* A new edit, or NULL while nothing is chosen. */
HbxEdit *hbx_batch_form_dup_edit (HbxBatchForm *self);
/* Whether there is an edit, or will be once the typing is committed. */
gboolean hbx_batch_form_is_ready (HbxBatchForm *self);
/* Goes to the page for copied settings. */
void hbx_batch_form_show_paste (HbxBatchForm *self);
