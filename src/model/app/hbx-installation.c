#include "hbx-installation.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>
#include <glib/gi18n.h>

#include "hbx-install-folders.h"
#include "hbx-platform.h"
#include "hbx-process.h"

static gboolean
holds (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static gboolean
is_build (const char *root)
{
  return root != NULL && holds (root, "meson-info") && holds (root, "src/cli");
}

char *
hbx_installation_find_root (const char *program)
{
  g_autofree char *found = g_find_program_in_path (program);
  g_autofree char *resolved = found != NULL ? hbx_platform_resolve (found) : NULL;
  g_autofree char *folder = NULL;
  g_autofree char *build = NULL;

  if (resolved == NULL)
    return NULL;
  /* In a build, the program is in BUILD/src/cli or BUILD/src/view. */
  folder = g_path_get_dirname (resolved);
  build = g_canonicalize_filename ("../..", folder);
  if (is_build (build) && holds (folder, "../cli"))
    return g_steal_pointer (&build);
  return g_steal_pointer (&folder);
}

/* The path that is to @root what @configured is to the configured folder of programs. */
static char *
relocate (const char *root, const char *configured)
{
  g_autoptr (GFile) target = g_file_new_for_path (configured);
  g_autoptr (GFile) common = g_file_new_for_path (HBX_BIN_DIR);
  g_autoptr (GString) way = g_string_new (NULL);
  g_autofree char *below = NULL;

  while ((below = g_file_get_relative_path (common, target)) == NULL) {
    g_autoptr (GFile) parent = g_file_get_parent (common);

    if (parent == NULL)
      return g_strdup (configured);
    g_set_object (&common, parent);
    g_string_append (way, "../");
  }
  g_string_append (way, below);
  return g_canonicalize_filename (way->str, root);
}

/* The folder that is @built in a build, and is installed as @configured. */
static char *
find_folder (const char *root, const char *built, const char *configured)
{
  g_autofree char *data = NULL;

  if (root == NULL)
    return g_strdup (configured);
  if (is_build (root))
    return g_build_filename (root, built, NULL);
  /* A program that was copied alone has nothing beside it. */
  data = relocate (root, HBX_DATA_DIR);
  return holds (data, "gschemas.compiled") ? relocate (root, configured) : g_strdup (configured);
}

void
hbx_installation_bind_translations (const char *root)
{
  g_autofree char *folder = find_folder (root, "po", HBX_LOCALE_DIR);

  hbx_process_bind_messages (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

char *
hbx_installation_find_manual (const char *root)
{
  g_autofree char *folder = find_folder (root, "data", HBX_DATA_DIR);

  return g_build_filename (folder, "manual", "start.html", NULL);
}

static GSettingsSchema *
find_schema (const char *root)
{
  g_autofree char *folder = find_folder (root, "data", HBX_DATA_DIR);
  g_autoptr (GSettingsSchemaSource) own =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);
  GSettingsSchemaSource *source = own != NULL ? own : g_settings_schema_source_get_default ();

  return source != NULL ? g_settings_schema_source_lookup (source, HBX_APP_ID, TRUE) : NULL;
}

GSettings *
hbx_installation_open_settings (const char *root, GError **error)
{
  g_autoptr (GSettingsSchema) schema = find_schema (root);
  g_autoptr (GSettingsBackend) backend = NULL;
  g_autofree char *path = g_build_filename (g_get_user_config_dir (), "hitbox", "settings", NULL);

  if (schema == NULL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("the settings schema %s was not found: install Hitbox, or start it from its "
                    "build folder"),
                 HBX_APP_ID);
    return NULL;
  }
  backend = g_keyfile_settings_backend_new (path, g_settings_schema_get_path (schema), "Hitbox");
  return g_settings_new_full (schema, backend, NULL);
}
