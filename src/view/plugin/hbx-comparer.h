/* A record beside its version in a master or in another open plugin. */
#pragma once

#include "hbx-pane.h"
#include "hbx-plugin-record.h"

#define HBX_TYPE_COMPARER (hbx_comparer_get_type ())
G_DECLARE_FINAL_TYPE (HbxComparer, hbx_comparer, HBX, COMPARER, HbxPane)

/* Starts on @record, which may be NULL. */
void hbx_comparer_show_record (HbxComparer *self, HbxPluginRecord *record);
