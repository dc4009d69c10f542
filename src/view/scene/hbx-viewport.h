/* The whole 3D view: a canvas with its buttons, its legend, and the list of what it cannot draw.
 * Without OpenGL it says why instead. Load a mesh into its stage to show it.
 *
 * The property "legend" (TRUE at first) shows the legend. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-stage.h"

#define HBX_TYPE_VIEWPORT (hbx_viewport_get_type ())
G_DECLARE_FINAL_TYPE (HbxViewport, hbx_viewport, HBX, VIEWPORT, GtkBox)

HbxStage *hbx_viewport_get_stage (HbxViewport *self);
/* The mesh's path, or just its name. A saved picture is named after it. */
void hbx_viewport_set_subject (HbxViewport *self, const char *path);
/* Adds @tool to the buttons, and @panel under the legend. Both can use the actions "stage.…". */
void hbx_viewport_extend (HbxViewport *self, GtkWidget *tool, GtkWidget *panel);
