/* The picture of a stage, which the mouse and keys turn, move and click.
 *
 * The signal "hovered" (const char *text) names what is under the pointer, or gives NULL. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-camera.h"
#include "hbx-stage.h"

#define HBX_TYPE_CANVAS (hbx_canvas_get_type ())
G_DECLARE_FINAL_TYPE (HbxCanvas, hbx_canvas, HBX, CANVAS, GtkGLArea)

HbxStage *hbx_canvas_get_stage (HbxCanvas *self);
const HbxCamera *hbx_canvas_get_camera (HbxCanvas *self);

/* Fits what is lit, or without @only_lit or when nothing is, all that is shown. */
void hbx_canvas_frame (HbxCanvas *self, gboolean only_lit);
/* Looks from that side without perspective, and fits the last frame again. */
void hbx_canvas_look (HbxCanvas *self, float yaw, float pitch);

/* The picture as it is now, or NULL when none is on show. */
GdkTexture *hbx_canvas_capture (HbxCanvas *self);
/* See hbx_renderer_get_uploaded(). */
gsize hbx_canvas_get_uploaded (HbxCanvas *self);
