#include "hbx-places.h"

#include "hbx-data-path.h"
#include "hbx-json-reader.h"
#include "hbx-list-file.h"
#include "hbx-list-rules.h"
#include "hbx-platform.h"
#include "hbx-steam.h"

#ifdef G_OS_WIN32
#include "hbx-win32.h"

GPtrArray *
hbx_places_list_prefixes (const char *path, HbxGame game, gboolean managed)
{
  return g_ptr_array_new ();
}

GPtrArray *
hbx_places_list_all_prefixes (void)
{
  return g_ptr_array_new ();
}

void
hbx_places_list_gog_games (GPtrArray *found)
{
  for (HbxGame game = 0; game < HBX_N_GAMES; game++)
    for (const char *const *id = hbx_list_rules[game].gog_ids; *id != NULL; id++) {
      g_autofree char *key = g_strconcat ("Software\\WOW6432Node\\GOG.com\\Games\\", *id, NULL);
      g_autofree WCHAR *wide = hbx_win32_widen (key);
      char *path = hbx_win32_read_text (HKEY_LOCAL_MACHINE, wide, L"path");

      if (path != NULL)
        g_ptr_array_add (found, path);
    }
}

void
hbx_places_glob (const GPtrArray *prefixes, HbxUserFolder place, const char *pattern,
                 GPtrArray *found)
{
  const char *folder = place == HBX_USER_LOCAL
                           ? g_getenv ("LOCALAPPDATA")
                           : g_get_user_special_dir (G_USER_DIRECTORY_DOCUMENTS);

  if (folder != NULL)
    hbx_data_path_glob (folder, pattern, found);
}

static void
add_absolute (const GPtrArray *prefixes, const char *path, GPtrArray *found)
{
  g_ptr_array_add (found, g_strdup (path));
}
#else
static const char *
get_text (const HbxJsonValue *object, const char *key)
{
  const HbxJsonValue *member =
      object->type == HBX_JSON_OBJECT ? hbx_json_find_member (object, key) : NULL;

  return member != NULL && member->type == HBX_JSON_TEXT ? member->text : NULL;
}

/* The member @key of the object in the file. It is good until @json is cleared. */
static const HbxJsonValue *
read_member (HbxJson *json, const char *folder, const char *name, const char *key)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (HbxSource) source = hbx_source_new_for_path (path, NULL);
  GBytes *bytes = source != NULL && hbx_source_get_size (source) <= HBX_LIST_FILE_MAX_SIZE
                      ? hbx_source_read_bytes (source, 0, hbx_source_get_size (source), NULL)
                      : NULL;

  if (bytes == NULL || !hbx_json_parse (json, bytes, NULL) || json->root->size < 2 ||
      json->root[1].type != HBX_JSON_OBJECT)
    return NULL;
  return hbx_json_find_member (json->root + 1, key);
}

static void
add_heroic_prefix (const char *heroic, const char *app, GPtrArray *prefixes)
{
  g_autofree char *name = g_strdup_printf ("GamesConfig/%s.json", app);
  HbxJson json = { 0 };
  const HbxJsonValue *settings = read_member (&json, heroic, name, app);
  const char *prefix = settings != NULL ? get_text (settings, "winePrefix") : NULL;

  if (prefix != NULL) {
    g_ptr_array_add (prefixes, g_strdup (prefix));
    g_ptr_array_add (prefixes, g_build_filename (prefix, "pfx", NULL));
  }
  hbx_json_clear (&json);
}

/* Heroic's games from GOG: all, or the one in the folder @only. Either array may be NULL. */
static void
read_heroic (const char *only, GPtrArray *folders, GPtrArray *prefixes)
{
  g_autofree char *native = g_build_filename (g_get_user_config_dir (), "heroic", NULL);
  g_autofree char *flatpak = g_build_filename (
      g_get_home_dir (), ".var/app/com.heroicgameslauncher.hgl/config/heroic", NULL);

  for (const char *const *heroic = (const char *[]){ native, flatpak, NULL }; *heroic != NULL;
       heroic++) {
    HbxJson json = { 0 };
    const HbxJsonValue *games =
        read_member (&json, *heroic, "gog_store/installed.json", "installed");

    for (const HbxJsonValue *game = games != NULL ? games + 1 : NULL;
         game != NULL && game < games + games->size; game += game->size) {
      const char *folder = get_text (game, "install_path"), *app = get_text (game, "appName");
      g_autofree char *resolved = folder != NULL ? hbx_platform_resolve (folder) : NULL;

      if (resolved == NULL || app == NULL || (only != NULL && !g_str_equal (resolved, only)))
        continue;
      if (folders != NULL)
        g_ptr_array_add (folders, g_steal_pointer (&resolved));
      if (prefixes != NULL)
        add_heroic_prefix (*heroic, app, prefixes);
    }
    hbx_json_clear (&json);
  }
}

/* What comes before @inside in @path, or NULL. */
static char *
dup_holder (const char *path, const char *inside)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  const char *at = g_strrstr (lower, inside);

  return at != NULL ? g_strndup (path, at - lower) : NULL;
}

static void
add_proton_prefixes (const char *library, const char *const *ids, GPtrArray *prefixes)
{
  g_auto (GStrv) roots = hbx_steam_dup_roots ();
  g_autoptr (GPtrArray) libraries = hbx_steam_list_libraries ((const char *const *) roots);

  if (library != NULL)
    g_ptr_array_insert (libraries, 0, g_strdup (library));
  for (guint i = 0; i < libraries->len; i++)
    for (const char *const *id = ids; *id != NULL; id++) {
      g_autofree char *pattern = g_strdup_printf ("steamapps/compatdata/%s/pfx", *id);

      hbx_data_path_glob (libraries->pdata[i], pattern, prefixes);
    }
}

static void
add_wine_prefix (GPtrArray *prefixes)
{
  const char *chosen = g_getenv ("WINEPREFIX");

  g_ptr_array_add (prefixes, chosen != NULL ? g_strdup (chosen)
                                            : g_build_filename (g_get_home_dir (), ".wine", NULL));
}

GPtrArray *
hbx_places_list_prefixes (const char *path, HbxGame game, gboolean managed)
{
  GPtrArray *prefixes = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *resolved = hbx_platform_resolve (path);
  g_autofree char *holder = resolved != NULL ? dup_holder (resolved, "/drive_c/") : NULL;
  g_autofree char *library = dup_holder (path, "/steamapps/common/");

  if (resolved == NULL)
    return prefixes;
  if (library == NULL)
    library = dup_holder (resolved, "/steamapps/common/");
  if (holder != NULL)
    g_ptr_array_add (prefixes, g_steal_pointer (&holder));
  read_heroic (resolved, NULL, prefixes);
  if (game != HBX_GAME_DETECT && (library != NULL || managed))
    add_proton_prefixes (library, hbx_list_rules[game].steam_ids, prefixes);
  if (prefixes->len == 0 || managed)
    add_wine_prefix (prefixes);
  return prefixes;
}

GPtrArray *
hbx_places_list_all_prefixes (void)
{
  GPtrArray *prefixes = g_ptr_array_new_with_free_func (g_free);

  add_proton_prefixes (NULL, (const char *[]){ "*", NULL }, prefixes);
  read_heroic (NULL, NULL, prefixes);
  add_wine_prefix (prefixes);
  hbx_data_path_glob (g_get_home_dir (), "Games/*", prefixes);
  return prefixes;
}

void
hbx_places_list_gog_games (GPtrArray *found)
{
  g_autoptr (GPtrArray) prefixes = hbx_places_list_all_prefixes ();

  read_heroic (NULL, found, NULL);
  hbx_data_path_glob (g_get_home_dir (), "GOG Games/*", found);
  for (guint i = 0; i < prefixes->len; i++)
    hbx_data_path_glob (prefixes->pdata[i], "drive_c/GOG Games/*", found);
}

void
hbx_places_glob (const GPtrArray *prefixes, HbxUserFolder place, const char *pattern,
                 GPtrArray *found)
{
  /* Older versions of Wine have the second name of each. */
  static const char *const names[][2] = {
    [HBX_USER_LOCAL] = { "AppData/Local", "Local Settings/Application Data" },
    [HBX_USER_DOCUMENTS] = { "Documents", "My Documents" },
  };

  for (guint i = 0; i < prefixes->len; i++)
    for (gsize j = 0; j < G_N_ELEMENTS (names[place]); j++) {
      g_autofree char *whole = g_strjoin ("/", "drive_c/users/*", names[place][j], pattern, NULL);

      hbx_data_path_glob (prefixes->pdata[i], whole, found);
    }
}

static void
add_absolute (const GPtrArray *prefixes, const char *path, GPtrArray *found)
{
  char drive = g_ascii_tolower (*path);
  const char *rest = drive == '/' ? path : path + strlen ("C:");
  g_autofree char *linked = g_strdup_printf ("dosdevices/%c:/%s", drive, rest);
  g_autofree char *inside = g_strconcat ("drive_c/", rest, NULL);

  for (guint i = 0; drive != '/' && i < prefixes->len; i++) {
    hbx_data_path_glob (prefixes->pdata[i], linked, found);
    if (drive == 'c')
      hbx_data_path_glob (prefixes->pdata[i], inside, found);
  }
  if (drive == '/' || drive == 'z') {
    g_ptr_array_add (found, g_strdup (rest));
    hbx_data_path_glob ("/", rest, found);
  }
}
#endif

char *
hbx_places_resolve (const GPtrArray *prefixes, const char *base, const char *written,
                    const char *proof)
{
  g_autofree char *path = g_strdelimit (g_strdup (written), "\\", '/');
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);

  if (*path == '/' || (g_ascii_isalpha (path[0]) && path[1] == ':')) {
    add_absolute (prefixes, path, found);
  } else {
    g_ptr_array_add (found, g_canonicalize_filename (path, base));
    hbx_data_path_glob (base, path, found);
  }
  for (const char *tail = strchr (path, '/'); tail != NULL; tail = strchr (tail + 1, '/'))
    if (tail[strspn (tail, "/")] != '\0')
      hbx_data_path_glob (base, tail, found);
  for (guint i = 0; i < found->len; i++) {
    g_autofree char *proved = proof != NULL ? hbx_data_path_locate (found->pdata[i], proof) : NULL;

    if (g_file_test (found->pdata[i], G_FILE_TEST_IS_DIR) && (proof == NULL || proved != NULL))
      return g_canonicalize_filename (found->pdata[i], NULL);
  }
  return NULL;
}
