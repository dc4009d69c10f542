/* Whether a plugin may gain a master, and where in its list. For hbx-import.c. */
#pragma once

#include "hbx-import.h"

/* Makes sure that @target can refer to the file with @index in @source (see
 * hbx_provenance_get_file()). Call it within a step, and drop that on an error. */
gboolean hbx_add_master (HbxPluginDocument *target, const HbxProvenance *source, guint index,
                         GError **error) G_GNUC_WARN_UNUSED_RESULT;
