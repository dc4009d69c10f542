/* The rules that hold a record's parts against the partitions in its users' bodies. */
#pragma once

#include "hbx-finding.h"
#include "hbx-plugin-context.h"

/* Adds to @findings. Each has its "part" and "field", but not yet its record. */
void hbx_dismember_check (HbxVersion version, HbxPluginContext *context, GArray *findings);
