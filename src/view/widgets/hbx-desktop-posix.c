#include "hbx-desktop.h"

#define PORTAL "org.freedesktop.portal.Desktop"
#define PORTAL_PATH "/org/freedesktop/portal/desktop"
#define PORTAL_SETTINGS "org.freedesktop.portal.Settings"
#define APPEARANCE "org.freedesktop.appearance"
#define SCHEME "color-scheme"
#define SCHEME_DARK 1

void
hbx_desktop_prepare (void)
{
  /* GLib 2.74 settles these folders only when a file chooser first describes a file. It then drops
   * the table of types that it read before, seconds later, and a lookup under way crashes. */
  g_content_type_get_mime_dirs ();
}

/* GTK suits these desktops as it is. */
void
hbx_desktop_adjust (void)
{
}

/* The portal wraps a value once or twice. */
static void
take_scheme (GVariant *value, HbxStyleFunc callback)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_VARIANT)) {
    g_autoptr (GVariant) inner = g_variant_get_variant (value);

    take_scheme (inner, callback);
  } else if (g_variant_is_of_type (value, G_VARIANT_TYPE_UINT32)) {
    callback (g_variant_get_uint32 (value) == SCHEME_DARK);
  }
}

static void
read_cb (GObject *bus, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GVariant) reply =
      g_dbus_connection_call_finish (G_DBUS_CONNECTION (bus), result, NULL);
  g_autoptr (GVariant) value = reply != NULL ? g_variant_get_child_value (reply, 0) : NULL;

  if (value != NULL)
    take_scheme (value, user_data);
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
    take_scheme (value, user_data);
}

void
hbx_desktop_follow_style (GApplication *application, HbxStyleFunc callback)
{
  GDBusConnection *bus = g_application_get_dbus_connection (application);

  if (bus == NULL)
    return;
  g_dbus_connection_signal_subscribe (bus, PORTAL, PORTAL_SETTINGS, "SettingChanged", PORTAL_PATH,
                                      APPEARANCE, 0, desktop_changed_cb, callback, NULL);
  g_dbus_connection_call (bus, PORTAL, PORTAL_PATH, PORTAL_SETTINGS, "Read",
                          g_variant_new ("(ss)", APPEARANCE, SCHEME), G_VARIANT_TYPE ("(v)"),
                          G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, NULL, read_cb, callback);
}

gboolean
hbx_desktop_open_file (const char *path, GError **error)
{
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gdk_display_get_default ());
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);

  return g_app_info_launch_default_for_uri (uri, G_APP_LAUNCH_CONTEXT (context), error);
}
