/* A skeleton in 3D, in the hit zones of a record, with one part lit.
 *
 * The signal "part-picked" (int part) follows a click on a body or a bone that has one. A click
 * edits only after a field's button was pressed, and only once. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-plugin-item.h"
#include "hbx-skeleton.h"

#define HBX_TYPE_SKELETON_PANE (hbx_skeleton_pane_get_type ())
G_DECLARE_FINAL_TYPE (HbxSkeletonPane, hbx_skeleton_pane, HBX, SKELETON_PANE, GtkBox)

/* @item is a part, or a record that has none selected. @ghosts holds HbxMesh. Without a @skeleton
 * that could be read, the pane is hidden. Call it again after an edit. */
void hbx_skeleton_pane_show (HbxSkeletonPane *self, HbxSkeleton *skeleton, GPtrArray *ghosts,
                             HbxPluginItem *item);
