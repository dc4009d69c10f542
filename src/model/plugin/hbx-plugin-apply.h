/* Imported JSON, for plugins. */
#pragma once

#include "hbx-difference.h"
#include "hbx-plugin-document.h"

/* @difference must have been found against this document's records and parts. */
gboolean hbx_plugin_document_apply_difference (HbxPluginDocument *self,
                                               const HbxDifference *difference,
                                               GError **error) G_GNUC_WARN_UNUSED_RESULT;
