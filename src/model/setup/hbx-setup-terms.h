/* The form IDs in the terms of an edit of a setup, where each plugin numbers them differently. */
#pragma once

#include "hbx-edit.h"
#include "hbx-listed-record.h"

/* A copy of @edit whose form IDs are numbered as in @view. Each was given as "Mod.esp:000801", or
 * as the winners of @listed (HbxListedRecord) have it, where it must mean only one thing. */
HbxEdit *hbx_setup_terms_renumber (const HbxEdit *edit, const GPtrArray *listed,
                                   HbxPluginDocument *view,
                                   GError **error) G_GNUC_WARN_UNUSED_RESULT;
