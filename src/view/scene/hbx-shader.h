/* The view's one shader program. It needs a current GL context. */
#pragma once

#include <epoxy/gl.h>
#include <gdk/gdk.h>
#include <gtk/gtk.h>

/* As scene.frag reads them. */
enum {
  HBX_PATTERN_SHADED = 1,
  HBX_PATTERN_HOLES = 2,
  HBX_PATTERN_HATCHED = 4,
};

typedef struct {
  GLuint id;
  GLint view, projection, shift, colour, pattern, scale; /* uniforms; the position is attribute 0 */
} HbxShader;

gboolean hbx_shader_build (HbxShader *self, GdkGLContext *context,
                           GError **error) G_GNUC_WARN_UNUSED_RESULT;
