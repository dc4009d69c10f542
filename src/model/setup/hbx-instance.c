#include "hbx-instance.h"

#include "hbx-data-path.h"
#include "hbx-error.h"
#include "hbx-list-file.h"
#include "hbx-list-rules.h"
#include "hbx-places.h"
#include "hbx-platform.h"

#define BASE_DIR "%BASE_DIR%"

gboolean
hbx_instance_exists (const char *folder)
{
  g_autofree char *ini = hbx_data_path_locate (folder, HBX_INSTANCE_INI);
  g_autofree char *list =
      ini == NULL ? hbx_data_path_locate (folder, "profiles/*/modlist.txt") : NULL;

  return ini != NULL || list != NULL;
}

/* Where the ini's path leads nowhere, the folder is taken to have its @usual name. */
static char *
find_folder (const HbxInstance *self, GKeyFile *ini, const char *key, const char *base,
             const char *usual, GArray *findings)
{
  g_autofree char *written = hbx_qt_ini_dup_text (ini, "Settings", key);
  g_autofree char *path = written != NULL && g_str_has_prefix (written, BASE_DIR)
                              ? g_strconcat (".", written + strlen (BASE_DIR), NULL)
                              : g_strdup (written);
  char *found = path != NULL ? hbx_places_resolve (self->prefixes, base, path, NULL) : NULL;

  if (found == NULL && written != NULL && findings != NULL && *usual != '\0')
    hbx_findings_add (findings, HBX_RULE_UNREADABLE_LIST, HBX_SEVERITY_WARNING,
                      _ ("Mod Organizer’s folder %s was not found"), written);
  if (found == NULL)
    found = hbx_data_path_locate (base, usual);
  return found != NULL ? found : g_build_filename (base, usual, NULL);
}

static GStrv
dup_list (GKeyFile *ini, const char *key, const char *usual)
{
  GStrv list = hbx_qt_ini_dup_list (ini, "Settings", key);

  return list != NULL ? list : g_strsplit (usual, ",", -1);
}

static gboolean
get_boolean (GKeyFile *ini, const char *group, const char *key, gboolean usual)
{
  g_autofree char *text = ini != NULL ? hbx_qt_ini_dup_text (ini, group, key) : NULL;

  return text != NULL ? g_ascii_strcasecmp (text, "false") != 0 && !g_str_equal (text, "0") : usual;
}

static GKeyFile *
read_ini (const char *folder, GArray *findings)
{
  g_autofree char *path = hbx_data_path_locate (folder, HBX_INSTANCE_INI);
  g_autoptr (GError) error = NULL;
  GKeyFile *ini = path != NULL ? hbx_qt_ini_read (path, &error) : NULL;

  if (error != NULL && findings != NULL)
    hbx_findings_add (findings, HBX_RULE_UNREADABLE_LIST, HBX_SEVERITY_ERROR, "%s", error->message);
  return ini != NULL ? ini : g_key_file_new ();
}

HbxInstance *
hbx_instance_read (const char *folder, GArray *findings, GError **error)
{
  g_autoptr (GKeyFile) ini = read_ini (folder, findings);
  g_autofree char *name = hbx_qt_ini_dup_text (ini, "General", "gameName");
  HbxGame game = name != NULL ? hbx_list_rules_find_managed (name) : HBX_GAME_DETECT;
  g_autofree char *base = NULL;
  HbxInstance *self;

  if (name != NULL && game == HBX_GAME_DETECT) {
    hbx_fail (error, HBX_ERROR_UNSUPPORTED,
              _ ("this instance is for %s; Hitbox reads Oblivion, Fallout 3, Fallout: New Vegas, "
                 "Skyrim and Fallout 4"),
              name);
    return NULL;
  }
  self = g_new0 (HbxInstance, 1);
  self->game = game;
  self->variant =
      name != NULL && g_ascii_strcasecmp (name, hbx_list_rules[game].manager_names[0]) != 0;
  self->game_path = hbx_qt_ini_dup_text (ini, "General", "gamePath");
  self->selected = hbx_qt_ini_dup_text (ini, "General", "selected_profile");
  if (self->selected == NULL)
    self->selected = g_strdup ("Default");
  self->prefixes = hbx_places_list_prefixes (folder, game, TRUE);
  base = find_folder (self, ini, "base_directory", folder, "", findings);
  self->mods = find_folder (self, ini, "mod_directory", base, "mods", findings);
  self->profiles = find_folder (self, ini, "profiles_directory", base, "profiles", findings);
  self->overwrite = find_folder (self, ini, "overwrite_directory", base, "overwrite", findings);
  self->hidden_suffixes = dup_list (ini, "skip_file_suffixes", ".mohidden");
  self->hidden_folders = dup_list (ini, "skip_directories", ".git");
  self->local_inis = get_boolean (ini, "Settings", "profile_local_inis", TRUE);
  return self;
}

void
hbx_instance_free (HbxInstance *self)
{
  g_free (self->game_path);
  g_free (self->selected);
  g_free (self->mods);
  g_free (self->profiles);
  g_free (self->overwrite);
  g_strfreev (self->hidden_suffixes);
  g_strfreev (self->hidden_folders);
  g_ptr_array_unref (self->prefixes);
  g_free (self);
}

GStrv
hbx_instance_list_profiles (const HbxInstance *self)
{
  g_autoptr (GArray) entries = hbx_platform_list_folder (self->profiles);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (entries != NULL)
    g_array_sort (entries, hbx_folder_entry_compare);
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    if (g_array_index (entries, HbxFolderEntry, i).is_folder)
      g_strv_builder_add (names, g_array_index (entries, HbxFolderEntry, i).name);
  return g_strv_builder_end (names);
}

gboolean
hbx_instance_has_local_inis (const HbxInstance *self, const char *profile)
{
  g_autofree char *path = hbx_data_path_locate (profile, "settings.ini");
  g_autoptr (GKeyFile) ini = path != NULL ? hbx_qt_ini_read (path, NULL) : NULL;

  return get_boolean (ini, "General", "LocalSettings", self->local_inis);
}

/* Headings and backups have folders, but supply no files. */
static gboolean
is_mod (const char *name)
{
  gsize length = strlen (name);

  while (length > 0 && g_ascii_isdigit (name[length - 1]))
    length--;
  return !g_str_has_suffix (name, "_separator") &&
         !(length >= strlen ("backup") &&
           g_str_has_prefix (name + length - strlen ("backup"), "backup"));
}

GPtrArray *
hbx_instance_list_mods (const HbxInstance *self, const char *const *lines)
{
  g_autoptr (GArray) entries = hbx_platform_list_folder (self->mods);
  g_autoptr (GHashTable) folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *mods = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; entries != NULL && i < entries->len; i++) {
    const HbxFolderEntry *entry = &g_array_index (entries, HbxFolderEntry, i);

    if (entry->is_folder && is_mod (entry->name))
      g_hash_table_insert (folders, hbx_data_name_fold (entry->name), entry->name);
  }
  for (; lines != NULL && *lines != NULL; lines++) {
    gboolean marked = strchr ("+-*", **lines) != NULL;
    g_autofree char *key = g_strchug (hbx_data_name_fold (*lines + marked));
    const char *name = g_hash_table_lookup (folders, key);

    if (name != NULL && (!marked || **lines == '+'))
      g_ptr_array_add (mods, g_build_filename (self->mods, name, NULL));
    /* Of repeats, the first counts. */
    g_hash_table_remove (folders, key);
  }
  return mods;
}
