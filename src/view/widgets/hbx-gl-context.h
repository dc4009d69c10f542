/* An OpenGL context that is known to work. */
#pragma once

#include <gtk/gtk.h>

/* A new context of @display, made current. NULL on failure, with an error where GDK gives one. */
GdkGLContext *hbx_gl_context_open (GdkDisplay *display, GError **error);
