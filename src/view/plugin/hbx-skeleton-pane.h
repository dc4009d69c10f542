/* A record's skeleton in 3D, with one part's bones lit. It is hidden while there is no skeleton.
 *
 * A click on a bone edits only after a field's button was pressed, and only once. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-plugin-item.h"
#include "hbx-skeleton.h"

#define HBX_TYPE_SKELETON_PANE (hbx_skeleton_pane_get_type ())
G_DECLARE_FINAL_TYPE (HbxSkeletonPane, hbx_skeleton_pane, HBX, SKELETON_PANE, GtkBox)

/* Call it again after an edit. @skeleton and @part may be NULL. */
void hbx_skeleton_pane_show (HbxSkeletonPane *self, HbxSkeleton *skeleton, HbxGame game,
                             HbxPluginItem *part);
