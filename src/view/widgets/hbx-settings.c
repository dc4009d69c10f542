#include "hbx-settings.h"

static GSettings *installed;

void
hbx_settings_install (GSettings *settings)
{
  g_clear_object (&installed);
  installed = settings;
}

GSettings *
hbx_settings_get (void)
{
  return installed;
}

/* The keys hold byte strings, since a path need not be UTF-8. */
static gboolean
read_cb (GValue *value, GVariant *stored, gpointer user_data)
{
  g_value_take_boxed (value, g_variant_dup_bytestring_array (stored, NULL));
  return TRUE;
}

static GVariant *
write_cb (const GValue *value, const GVariantType *type, gpointer user_data)
{
  return g_variant_new_bytestring_array (g_value_get_boxed (value), -1);
}

void
hbx_settings_bind_game_data (HbxGameData *data)
{
  g_autoptr (GSettingsSchema) schema = NULL;

  g_object_get (installed, "settings-schema", &schema, NULL);
  for (HbxGame game = 0; game < HBX_N_GAMES; game++) {
    g_autofree char *key = g_strconcat ("data-folders-", hbx_game_get_id (game), NULL);

    /* GSettings would end the process over a game that has no key. */
    if (g_settings_schema_has_key (schema, key))
      g_settings_bind_with_mapping (installed, key, data, hbx_game_get_id (game),
                                    G_SETTINGS_BIND_DEFAULT, read_cb, write_cb, NULL, NULL);
  }
}

#define MAX_RECENT 10

GStrv
hbx_recent_dup_paths (void)
{
  g_autoptr (GVariant) paths = g_settings_get_value (hbx_settings_get (), HBX_RECENT_KEY);

  return g_variant_dup_bytestring_array (paths, NULL);
}

char *
hbx_recent_dup_folder (void)
{
  g_auto (GStrv) paths = hbx_recent_dup_paths ();
  g_autofree char *folder = NULL;

  g_settings_get (hbx_settings_get (), "last-folder", "^ay", &folder);
  if (g_file_test (folder, G_FILE_TEST_IS_DIR))
    return g_steal_pointer (&folder);
  return paths[0] != NULL ? g_path_get_dirname (paths[0]) : NULL;
}

void
hbx_recent_note_chosen (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  g_settings_set (hbx_settings_get (), "last-folder", "^ay", folder);
}

static void
rewrite (const char *path, gboolean put_first)
{
  g_auto (GStrv) old = hbx_recent_dup_paths ();
  const char *paths[MAX_RECENT] = { path };
  gssize count = put_first ? 1 : 0;

  for (gsize i = 0; old[i] != NULL && count < MAX_RECENT; i++)
    if (!g_str_equal (old[i], path))
      paths[count++] = old[i];
  g_settings_set_value (hbx_settings_get (), HBX_RECENT_KEY,
                        g_variant_new_bytestring_array (paths, count));
}

void
hbx_recent_add (const char *path)
{
  rewrite (path, TRUE);
}

void
hbx_recent_remove (const char *path)
{
  rewrite (path, FALSE);
}

char *
hbx_recent_describe_path (const char *path)
{
  const char *home = g_get_home_dir ();
  const char *rest = g_str_has_prefix (path, home) ? path + strlen (home) : NULL;
  /* Not on Windows, where ~ means nothing. */
  gboolean at_home = *home == '/' && rest != NULL && (*rest == '\0' || *rest == '/');
  g_autofree char *shown = g_strconcat (at_home ? "~" : "", at_home ? rest : path, NULL);

  return g_filename_display_name (shown);
}

char *
hbx_recent_describe_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return hbx_recent_describe_path (folder);
}
