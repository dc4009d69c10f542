#include "hbx-style.h"

#include "hbx-desktop.h"

#define PREFER_DARK "gtk-application-prefer-dark-theme"

/* One for the process, as GtkSettings is. */
static struct {
  GSettings *settings;
  gboolean gtk_dark;     /* by GTK's own configuration */
  gboolean desktop_dark; /* by the desktop's, which GTK 4.8 does not read */
  char *dark_theme;      /* set aside while the style is light */
} style;

/* A theme such as Adwaita-dark is dark whatever is preferred. */
static void
lighten_theme (GtkSettings *gtk, gboolean light)
{
  g_autofree char *theme = NULL;

  g_object_get (gtk, "gtk-theme-name", &theme, NULL);
  if (light && theme != NULL && g_str_has_suffix (theme, "-dark") && style.dark_theme == NULL) {
    style.dark_theme = g_strdup (theme);
    *strrchr (theme, '-') = '\0';
    g_object_set (gtk, "gtk-theme-name", theme, NULL);
  } else if (!light && style.dark_theme != NULL) {
    g_object_set (gtk, "gtk-theme-name", style.dark_theme, NULL);
    g_clear_pointer (&style.dark_theme, g_free);
  }
}

static void
apply (void)
{
  GtkSettings *gtk = gtk_settings_get_default ();
  g_autofree char *choice = g_settings_get_string (style.settings, "style");
  gboolean dark = g_str_equal (choice, "system") ? style.gtk_dark || style.desktop_dark
                                                 : g_str_equal (choice, "dark");
  gboolean was_dark;

  lighten_theme (gtk, g_str_equal (choice, "light"));
  g_object_get (gtk, PREFER_DARK, &was_dark, NULL);
  /* Setting it loads the theme again, even to the same value. */
  if (dark != was_dark)
    g_object_set (gtk, PREFER_DARK, dark, NULL);
}

static void
desktop_changed_cb (gboolean dark)
{
  style.desktop_dark = dark;
  apply ();
}

void
hbx_style_install (GApplication *application, GSettings *settings)
{
  g_autoptr (GAction) action = g_settings_create_action (settings, "style");

  g_action_map_add_action (G_ACTION_MAP (application), action);
  style.settings = settings;
  g_object_get (gtk_settings_get_default (), PREFER_DARK, &style.gtk_dark, NULL);
  g_signal_connect (settings, "changed::style", apply, NULL);
  apply ();
  hbx_desktop_follow_style (application, desktop_changed_cb);
}
