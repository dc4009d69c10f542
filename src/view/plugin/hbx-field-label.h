/* A field as text, for a list's cell. */
#pragma once

#include "hbx-field-view.h"

#define HBX_TYPE_FIELD_LABEL (hbx_field_label_get_type ())
G_DECLARE_FINAL_TYPE (HbxFieldLabel, hbx_field_label, HBX, FIELD_LABEL, HbxFieldView)
