#include "hbx-style.h"

#define PREFER_DARK "gtk-application-prefer-dark-theme"
#define PORTAL "org.freedesktop.portal.Desktop"
#define PORTAL_PATH "/org/freedesktop/portal/desktop"
#define PORTAL_SETTINGS "org.freedesktop.portal.Settings"
#define APPEARANCE "org.freedesktop.appearance"
#define SCHEME "color-scheme"
#define SCHEME_DARK 1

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

/* The portal wraps a value once or twice. */
static void
take_scheme (GVariant *value)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_VARIANT)) {
    g_autoptr (GVariant) inner = g_variant_get_variant (value);

    take_scheme (inner);
  } else if (g_variant_is_of_type (value, G_VARIANT_TYPE_UINT32)) {
    style.desktop_dark = g_variant_get_uint32 (value) == SCHEME_DARK;
    apply ();
  }
}

static void
read_cb (GObject *bus, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GVariant) reply =
      g_dbus_connection_call_finish (G_DBUS_CONNECTION (bus), result, NULL);
  g_autoptr (GVariant) value = reply != NULL ? g_variant_get_child_value (reply, 0) : NULL;

  if (value != NULL)
    take_scheme (value);
}

static void
desktop_changed_cb (GDBusConnection *bus, const char *sender, const char *path,
                    const char *interface, const char *signal, GVariant *change, gpointer user_data)
{
  g_autoptr (GVariant) value = NULL;
  const char *key;

  if (!g_variant_is_of_type (change, G_VARIANT_TYPE ("(ssv)")))
    return;
  g_variant_get (change, "(&s&sv)", NULL, &key, &value);
  if (g_str_equal (key, SCHEME))
    take_scheme (value);
}

static void
follow_desktop (GDBusConnection *bus)
{
  g_dbus_connection_signal_subscribe (bus, PORTAL, PORTAL_SETTINGS, "SettingChanged", PORTAL_PATH,
                                      APPEARANCE, 0, desktop_changed_cb, NULL, NULL);
  g_dbus_connection_call (bus, PORTAL, PORTAL_PATH, PORTAL_SETTINGS, "Read",
                          g_variant_new ("(ss)", APPEARANCE, SCHEME), G_VARIANT_TYPE ("(v)"),
                          G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, NULL, read_cb, NULL);
}

void
hbx_style_install (GApplication *application, GSettings *settings)
{
  g_autoptr (GAction) action = g_settings_create_action (settings, "style");
  GDBusConnection *bus = g_application_get_dbus_connection (application);

  g_action_map_add_action (G_ACTION_MAP (application), action);
  style.settings = settings;
  g_object_get (gtk_settings_get_default (), PREFER_DARK, &style.gtk_dark, NULL);
  g_signal_connect (settings, "changed::style", apply, NULL);
  apply ();
  if (bus != NULL)
    follow_desktop (bus);
}
