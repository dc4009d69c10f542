/* Every field of one body part. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-plugin-item.h"

#define HBX_TYPE_PART_FORM (hbx_part_form_get_type ())
G_DECLARE_FINAL_TYPE (HbxPartForm, hbx_part_form, HBX, PART_FORM, GtkBox)

/* @part may be NULL. */
void hbx_part_form_set_part (HbxPartForm *self, HbxPart *part);
