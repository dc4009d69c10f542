#include "hbx-installs.h"

#include "hbx-data-path.h"
#include "hbx-instance.h"
#include "hbx-list-rules.h"
#include "hbx-places.h"
#include "hbx-steam.h"
#include "hbx-task.h"

static gboolean
is_called (const char *path, const char *name)
{
  g_autofree char *last = g_path_get_basename (path);

  return hbx_data_name_equal (last, name);
}

char *
hbx_install_find_game_folder (const char *path)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *data = hbx_data_path_locate (whole, "Data");

  if (is_called (whole, "Data") && hbx_list_rules_detect (whole, NULL) != HBX_GAME_DETECT)
    return g_path_get_dirname (whole);
  return data != NULL && g_file_test (data, G_FILE_TEST_IS_DIR) ? g_steal_pointer (&whole) : NULL;
}

char *
hbx_install_find_root (const char *path, char **profile)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *list = hbx_data_path_locate (whole, "modlist.txt");
  g_autofree char *above = g_canonicalize_filename ("../..", whole);

  if (is_called (whole, HBX_INSTANCE_INI) && g_file_test (whole, G_FILE_TEST_IS_REGULAR))
    return g_path_get_dirname (whole);
  if (hbx_instance_exists (whole))
    return g_steal_pointer (&whole);
  if (list == NULL || !hbx_instance_exists (above))
    return hbx_install_find_game_folder (whole);
  *profile = g_path_get_basename (whole);
  return g_steal_pointer (&above);
}

char *
hbx_install_describe (const char *path)
{
  g_autofree char *profile = NULL;
  g_autofree char *root = hbx_install_find_root (path, &profile);
  gboolean managed = root != NULL && hbx_instance_exists (root);
  g_autoptr (HbxInstance) instance = managed ? hbx_instance_read (root, NULL, NULL) : NULL;
  g_autofree char *data = managed ? NULL : hbx_data_path_locate (root, "Data");
  HbxGame game = instance != NULL ? instance->game : hbx_list_rules_detect (data, NULL);

  if (instance != NULL && game == HBX_GAME_DETECT)
    return g_strdup ("Mod Organizer 2");
  if (game == HBX_GAME_DETECT)
    return NULL;
  return g_strdup_printf (managed ? "%s (Mod Organizer 2)" : "%s", hbx_game_get_title (game));
}

static GPtrArray *
list_candidates (void)
{
  g_auto (GStrv) roots = hbx_steam_dup_roots ();
  g_autoptr (GPtrArray) prefixes = hbx_places_list_all_prefixes ();
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);

  hbx_places_glob (prefixes, HBX_USER_LOCAL, "ModOrganizer/*", found);
  for (guint i = 0; i < prefixes->len; i++)
    hbx_data_path_glob (prefixes->pdata[i], "drive_c/Modding/*", found);
  hbx_data_path_glob (g_get_home_dir (), "Games/*", found);
  hbx_data_path_glob (g_get_home_dir (), "Games/*/modorganizer2", found);
  for (HbxGame game = 0; game < HBX_N_GAMES; game++) {
    g_auto (GStrv) folders = hbx_steam_find_data_folders ((const char *const *) roots, game);

    for (GStrv data = folders; *data != NULL; data++)
      g_ptr_array_add (found, g_path_get_dirname (*data));
  }
  hbx_places_list_gog_games (found);
  return found;
}

GStrv
hbx_installs_find (void)
{
  g_autoptr (GPtrArray) candidates = list_candidates ();
  g_auto (GStrv) folders = hbx_data_folders_resolve (candidates);
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();

  for (GStrv folder = folders; *folder != NULL; folder++) {
    g_autofree char *description = hbx_install_describe (*folder);

    if (description != NULL)
      g_strv_builder_add_many (found, *folder, description, NULL);
  }
  return g_strv_builder_end (found);
}

static void
find_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, hbx_installs_find (), (GDestroyNotify) g_strfreev);
}

void
hbx_installs_find_async (GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data)
{
  hbx_task_run (NULL, cancellable, find_in_thread, NULL, NULL, callback, user_data);
}

GStrv
hbx_installs_find_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
