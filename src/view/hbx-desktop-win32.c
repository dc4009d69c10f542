#include "hbx-desktop.h"

#include "hbx-win32.h"

#define THEME_KEY L"Software\\Microsoft\\Windows\\CurrentVersion\\Themes\\Personalize"

void
hbx_desktop_prepare (void)
{
  /* GTK's own settings would go into the registry. Hitbox's are in a file. */
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  /* GLib would start a bus server to pass files to a running editor. That editor may not see what
   * a mod manager shows to this one, so each start is a process of its own. */
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
}

/* Under Wine the system's font can have no name, and all text is then drawn as boxes. */
void
hbx_desktop_adjust (void)
{
  g_autofree char *font = NULL;

  g_object_get (gtk_settings_get_default (), "gtk-font-name", &font, NULL);
  if (font == NULL || g_str_has_prefix (font, "(NULL)"))
    g_object_set (gtk_settings_get_default (), "gtk-font-name", "Sans 10", NULL);
}

void
hbx_desktop_follow_style (GApplication *application, HbxStyleFunc callback)
{
  callback (hbx_win32_read_number (HKEY_CURRENT_USER, THEME_KEY, L"AppsUseLightTheme", 1) == 0);
}
