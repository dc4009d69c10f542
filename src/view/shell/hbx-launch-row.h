/* A list row with a title and a line of detail, which runs an action. */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_LAUNCH_ROW (hbx_launch_row_get_type ())
G_DECLARE_FINAL_TYPE (HbxLaunchRow, hbx_launch_row, HBX, LAUNCH_ROW, GtkListBoxRow)

/* Takes a floating @target. */
HbxLaunchRow *hbx_launch_row_new (const char *title, const char *detail, const char *action,
                                  GVariant *target);

/* For a detail that is a path: keeps it to one line by dropping its start. */
void hbx_launch_row_shorten_detail (HbxLaunchRow *self);
