/* Which archives load, and which of them wins. */
#pragma once

#include "hbx-plugin-list.h"

/* Adds them to the tree of @lists. @active holds HbxListedPlugin, in load order. @hint is Mod
 * Organizer's own list, which counts where the ini has none, or NULL. */
void hbx_archive_list_fill (const HbxLists *lists, const GPtrArray *active,
                            const char *const *hint);
