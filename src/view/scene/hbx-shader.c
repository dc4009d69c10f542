#include "hbx-shader.h"

#include <glib/gi18n.h>

#define LOG_SIZE 512

static void
attach (GLuint program, GLenum kind, const char *preamble, const char *path, char log[LOG_SIZE])
{
  g_autoptr (GBytes) source = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  GLuint shader = glCreateShader (kind);

  glShaderSource (shader, 2, (const char *[]){ preamble, g_bytes_get_data (source, NULL) }, NULL);
  glCompileShader (shader);
  if (*log == '\0')
    glGetShaderInfoLog (shader, LOG_SIZE, NULL, log);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

gboolean
hbx_shader_build (HbxShader *self, GdkGLContext *context, GError **error)
{
  gboolean es = gdk_gl_context_get_use_es (context);
  const char *preamble = es ? "#version 300 es\nprecision highp float;\n" : "#version 150\n";
  char log[LOG_SIZE] = "";
  GLint linked = GL_FALSE;
  GLuint id;

  if (epoxy_gl_version () < (es ? 30 : 32)) {
    g_set_error_literal (error, GDK_GL_ERROR, GDK_GL_ERROR_UNSUPPORTED_PROFILE,
                         _ ("The graphics driver offers neither OpenGL 3.2 nor OpenGL ES 3."));
    return FALSE;
  }
  id = glCreateProgram ();
  attach (id, GL_VERTEX_SHADER, preamble, "/dev/hitbox/Hitbox/scene.vert", log);
  attach (id, GL_FRAGMENT_SHADER, preamble, "/dev/hitbox/Hitbox/scene.frag", log);
  glBindAttribLocation (id, 0, "position");
  glLinkProgram (id);
  glGetProgramiv (id, GL_LINK_STATUS, &linked);
  if (!linked) {
    if (*log == '\0')
      glGetProgramInfoLog (id, LOG_SIZE, NULL, log);
    glDeleteProgram (id);
    g_set_error (error, GDK_GL_ERROR, GDK_GL_ERROR_LINK_FAILED,
                 _ ("The graphics driver refused the shaders: %s"), log);
    return FALSE;
  }
  *self = (HbxShader){ id,
                       glGetUniformLocation (id, "view"),
                       glGetUniformLocation (id, "projection"),
                       glGetUniformLocation (id, "shift"),
                       glGetUniformLocation (id, "colour"),
                       glGetUniformLocation (id, "pattern"),
                       glGetUniformLocation (id, "scale") };
  return TRUE;
}
