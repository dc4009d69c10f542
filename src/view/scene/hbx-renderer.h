/* Draws a stage's shapes with OpenGL. A scene is uploaded once: colours are set as it is drawn.
 * Every function needs the context to be current, with a depth and a stencil buffer. */
#pragma once

#include "hbx-camera.h"
#include "hbx-palette.h"
#include "hbx-stage.h"

typedef struct _HbxRenderer HbxRenderer;

HbxRenderer *hbx_renderer_new (GdkGLContext *context, GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_renderer_free (HbxRenderer *self);

/* @scale is the number of device pixels to each of the camera's. */
void hbx_renderer_draw (HbxRenderer *self, HbxStage *stage, const HbxCamera *camera,
                        HbxPalette palette, int scale);

/* How many bytes of geometry it has ever sent to the driver. */
gsize hbx_renderer_get_uploaded (const HbxRenderer *self);
