/* What is worked out before records are overridden, by both programs. */
#pragma once

#include "hbx-plugin-document.h"

/* The text context of a new patch for @versions, of which there is at least one. Of two games in
 * one family it has the later, which can load the earlier's records. */
HbxTextContext hbx_override_choose_context (const HbxVersion *versions, gsize count);

/* A line (char *) for each value in @target's own copies that overriding @versions would replace:
 * "NVGecko, Head: Damage multiplier: 7.5 → 2". */
GPtrArray *hbx_override_list_losses (HbxPluginFile *target, const HbxVersion *versions,
                                     gsize count);

/* Carries out @edit's operations in @patch's copies of @items (HbxItem), which are @source's. A
 * form ID or an editor ID means what it does in @source, and @patch gains the masters that this
 * needs. @copied is @patch at some time since its last record was added. Call it within a step. */
gboolean hbx_override_edit (HbxPluginDocument *patch, const HbxPluginFile *copied,
                            const HbxEdit *edit, HbxContents *source, const GArray *items,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
