/* What is worked out before records are overridden, by both programs. */
#pragma once

#include "hbx-record-copy.h"

/* The text context of a new patch for @versions, of which there is at least one. Of two games in
 * one family it has the later, which can load the earlier's records. */
HbxTextContext hbx_override_choose_context (const HbxVersion *versions, gsize count);

/* Reorders @plugins (HbxPluginFile) as little as it takes for each to follow its masters. */
void hbx_override_sort_plugins (GPtrArray *plugins);

/* A line (char *) for each value in @target's own copies that overriding @versions would replace:
 * "NVGecko, Head: Damage multiplier: 7.5 → 2". */
GPtrArray *hbx_override_list_losses (HbxPluginDocument *target, const HbxVersion *versions,
                                     gsize count);
