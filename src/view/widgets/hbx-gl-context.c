#include "hbx-gl-context.h"

GdkGLContext *
hbx_gl_context_open (GdkDisplay *display, GError **error)
{
  g_autoptr (GdkGLContext) context = gdk_display_create_gl_context (display, error);

  if (context == NULL || !gdk_gl_context_realize (context, error))
    return NULL;
  gdk_gl_context_make_current (context);
  return gdk_gl_context_get_current () == context ? g_steal_pointer (&context) : NULL;
}
