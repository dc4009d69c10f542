#include "hbx-recent.h"

#include "hbx-settings.h"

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
hbx_recent_describe_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  const char *home = g_get_home_dir ();
  const char *rest = g_str_has_prefix (folder, home) ? folder + strlen (home) : NULL;
  /* Not on Windows, where ~ means nothing. */
  gboolean at_home = *home == '/' && rest != NULL && (*rest == '\0' || *rest == '/');
  g_autofree char *shown = g_strconcat (at_home ? "~" : "", at_home ? rest : folder, NULL);

  return g_filename_display_name (shown);
}
