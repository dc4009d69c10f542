/* Imported JSON, for plugins. */
#pragma once

#include "hbx-difference.h"
#include "hbx-plugin-document.h"

/* @differences (HbxDifference pointers, in the file's order) must have been found against this
 * document's records and parts. Call this within a step, and drop that on an error. */
gboolean hbx_plugin_document_apply_differences (HbxPluginDocument *self,
                                                const GPtrArray *differences,
                                                GError **error) G_GNUC_WARN_UNUSED_RESULT;
