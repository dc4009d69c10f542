/* One body part of a record in an open plugin. */
#pragma once

#include "hbx-plugin-item.h"

#define HBX_TYPE_PART (hbx_part_get_type ())
G_DECLARE_FINAL_TYPE (HbxPart, hbx_part, HBX, PART, HbxPluginItem)
