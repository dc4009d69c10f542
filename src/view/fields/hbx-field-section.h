/* A folded section of a form, whose rows are made when it is first opened. Its model is an
 * HbxFieldModel of a mesh's fields.
 *
 * Properties: "label"; "keys", those of its fields between spaces, where "bsx*" stands for that
 * field and the flags that follow it in the table; "pending", as an HbxFieldRow has it; and
 * "expanded". */
#pragma once

#include "hbx-pane.h"

#define HBX_TYPE_FIELD_SECTION (hbx_field_section_get_type ())
G_DECLARE_FINAL_TYPE (HbxFieldSection, hbx_field_section, HBX, FIELD_SECTION, HbxPane)
