#include "hbx-installation.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>
#include <glib/gi18n.h>

#include "hbx-platform.h"

char *
hbx_installation_find_build (const char *program)
{
  g_autofree char *found = g_find_program_in_path (program);
  g_autofree char *resolved = found != NULL ? hbx_platform_resolve (found) : NULL;
  g_autofree char *build = NULL;
  g_autofree char *schemas = NULL;

  if (resolved == NULL)
    return NULL;
  /* The program is BUILD/src/view/hitbox. */
  build = g_canonicalize_filename ("../../..", resolved);
  schemas = g_build_filename (build, "data", "gschemas.compiled", NULL);
  return g_file_test (schemas, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&build) : NULL;
}

void
hbx_installation_bind_translations (const char *build)
{
  g_autofree char *folder =
      build != NULL ? g_build_filename (build, "po", NULL) : g_strdup (HBX_LOCALE_DIR);

  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

static GSettingsSchema *
find_schema (const char *build)
{
  g_autofree char *folder = build != NULL ? g_build_filename (build, "data", NULL) : NULL;
  g_autoptr (GSettingsSchemaSource) built =
      folder != NULL ? g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL)
                     : NULL;
  GSettingsSchemaSource *source = built != NULL ? built : g_settings_schema_source_get_default ();

  return source != NULL ? g_settings_schema_source_lookup (source, HBX_APP_ID, TRUE) : NULL;
}

GSettings *
hbx_installation_open_settings (const char *build, GError **error)
{
  g_autoptr (GSettingsSchema) schema = find_schema (build);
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
