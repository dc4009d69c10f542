#include "hbx-desktop.h"

#include <epoxy/gl.h>

#include "hbx-gl-context.h"
#include "hbx-win32.h"

#include <shellapi.h>

#define OLDEST_OPENGL 32
#define THEME_KEY L"Software\\Microsoft\\Windows\\CurrentVersion\\Themes\\Personalize"

void
hbx_desktop_prepare (void)
{
  /* GTK's own settings would go into the registry. Hitbox's are in a file. */
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  /* GLib would start a bus server to pass files to a running editor. That editor may not see what
   * a mod manager shows to this one, so each start is a process of its own. */
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  /* GLib's choice is the browser's cache, which Disk Cleanup empties. A batch's undo is kept there.
   */
  if (g_getenv ("LOCALAPPDATA") != NULL)
    g_setenv ("XDG_CACHE_HOME", g_getenv ("LOCALAPPDATA"), FALSE);
}

/* Under Wine the system's font can have no name, and all text is then drawn as boxes. */
static void
ensure_font (void)
{
  g_autofree char *font = NULL;

  g_object_get (gtk_settings_get_default (), "gtk-font-name", &font, NULL);
  if (font == NULL || g_str_has_prefix (font, "(NULL)"))
    g_object_set (gtk_settings_get_default (), "gtk-font-name", "Sans 10", NULL);
}

/* GTK takes OpenGL 2, as old drivers and virtual machines offer, and then calls what it lacks. */
static void
avoid_old_opengl (void)
{
  g_autoptr (GdkGLContext) context = hbx_gl_context_open (gdk_display_get_default (), NULL);

  if (context == NULL || epoxy_gl_version () < OLDEST_OPENGL)
    g_setenv ("GSK_RENDERER", "cairo", FALSE);
  gdk_gl_context_clear_current ();
}

void
hbx_desktop_adjust (void)
{
  ensure_font ();
  avoid_old_opengl ();
}

void
hbx_desktop_follow_style (GApplication *application, HbxStyleFunc callback)
{
  callback (hbx_win32_read_number (HKEY_CURRENT_USER, THEME_KEY, L"AppsUseLightTheme", 1) == 0);
}

/* GIO would start the program through a helper, which the zip does not have. */
gboolean
hbx_desktop_open_file (const char *path, GError **error)
{
  g_autofree WCHAR *wide = hbx_win32_widen (path);
  SHELLEXECUTEINFOW info = { sizeof info, SEE_MASK_FLAG_NO_UI, .lpFile = wide,
                             .nShow = SW_SHOWNORMAL };
  g_autofree char *reason = NULL;

  if (ShellExecuteExW (&info))
    return TRUE;
  reason = g_win32_error_message ((int) GetLastError ());
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, reason);
  return FALSE;
}
