/* Whether a plugin may gain a master, and where in its list. For hbx-record-copy.c. */
#pragma once

#include "hbx-plugin-document.h"

/* Makes sure that @target can refer to the file with @index in @source (see
 * hbx_plugin_file_get_owner()). Call it within a step, and drop that on an error. */
gboolean hbx_add_master (HbxPluginDocument *target, const HbxPluginFile *source, guint index,
                         GError **error) G_GNUC_WARN_UNUSED_RESULT;
