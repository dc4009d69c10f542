#include "hbx-steam.h"

#include "hbx-task.h"

#include "hbx-data-path.h"
#include "hbx-file-kind.h"
#include "hbx-platform.h"
#include "hbx-source.h"
#ifdef G_OS_WIN32
#include "hbx-win32.h"
#endif

#define MAX_LIST_SIZE (1024 * 1024)

#ifdef G_OS_WIN32
GStrv
hbx_steam_dup_roots (void)
{
  const char *programs = g_getenv ("ProgramFiles(x86)");
  char *places[] = {
    hbx_win32_read_text (HKEY_CURRENT_USER, L"Software\\Valve\\Steam", L"SteamPath"),
    hbx_win32_read_text (HKEY_LOCAL_MACHINE, L"Software\\WOW6432Node\\Valve\\Steam",
                         L"InstallPath"),
    programs != NULL ? g_build_filename (programs, "Steam", NULL) : NULL,
  };
  GStrv roots = g_new0 (char *, G_N_ELEMENTS (places) + 1);

  for (gsize i = 0, count = 0; i < G_N_ELEMENTS (places); i++)
    if (places[i] != NULL)
      roots[count++] = places[i];
  return roots;
}
#else
GStrv
hbx_steam_dup_roots (void)
{
  static const char *const at_home[] = {
    ".local/share/Steam",
    ".steam/steam",
    ".steam/root",
    ".steam/debian-installation",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    ".var/app/com.valvesoftware.Steam/data/Steam",
    "snap/steam/common/.local/share/Steam",
  };
  GStrv roots = g_new0 (char *, G_N_ELEMENTS (at_home) + 2);

  roots[0] = g_build_filename (g_get_user_data_dir (), "Steam", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (at_home); i++)
    roots[i + 1] = g_build_filename (g_get_home_dir (), at_home[i], NULL);
  return roots;
}
#endif

/* @cursor is at the opening quote, and is left on the closing one. NULL if there is none. */
static char *
read_quoted (const char **cursor, const char *end)
{
  g_autoptr (GString) text = g_string_new (NULL);

  while (++*cursor < end && **cursor != '"') {
    if (**cursor == '\\' && *cursor + 1 < end && ((*cursor)[1] == '\\' || (*cursor)[1] == '"'))
      ++*cursor;
    g_string_append_c (text, **cursor);
  }
  return *cursor < end ? g_strdup (text->str) : NULL;
}

/* A library is `"1" { "path" "FOLDER" … }`, or `"1" "FOLDER"` as older clients wrote it. */
static gboolean
names_library (const char *key, int depth)
{
  return depth == 1 ? g_ascii_isdigit (*key) : depth == 2 && g_ascii_strcasecmp (key, "path") == 0;
}

static void
parse_libraries (const char *cursor, const char *end, GPtrArray *libraries)
{
  g_autofree char *key = NULL;
  int depth = 0;

  for (; cursor < end; cursor++) {
    if (*cursor == '{' || *cursor == '}') {
      depth += *cursor == '{' ? 1 : -1;
      g_clear_pointer (&key, g_free);
    } else if (*cursor == '/') {
      while (cursor + 1 < end && cursor[1] != '\n')
        cursor++;
    } else if (*cursor == '"') {
      g_autofree char *text = read_quoted (&cursor, end);

      if (text == NULL)
        return;
      if (key == NULL) {
        key = g_steal_pointer (&text);
        continue;
      }
      if (names_library (key, depth) && g_path_is_absolute (text))
        g_ptr_array_add (libraries, g_steal_pointer (&text));
      g_clear_pointer (&key, g_free);
    }
  }
}

static void
read_libraries (const char *root, const char *list, GPtrArray *libraries)
{
  g_autofree char *path = hbx_data_path_locate (root, list);
  g_autoptr (HbxSource) source = path != NULL ? hbx_source_new_for_path (path, NULL) : NULL;
  gsize size = source != NULL ? MIN (hbx_source_get_size (source), MAX_LIST_SIZE) : 0;
  g_autofree char *text = g_malloc (size);

  if (size > 0 && hbx_source_read (source, 0, text, size, NULL))
    parse_libraries (text, text + size, libraries);
}

GPtrArray *
hbx_steam_list_libraries (const char *const *roots)
{
  GPtrArray *libraries = g_ptr_array_new_with_free_func (g_free);

  for (; *roots != NULL; roots++) {
    g_ptr_array_add (libraries, g_strdup (*roots));
    read_libraries (*roots, "steamapps/libraryfolders.vdf", libraries);
    read_libraries (*roots, "config/libraryfolders.vdf", libraries);
  }
  return libraries;
}

GStrv
hbx_steam_find_data_folders (const char *const *roots, HbxGame game)
{
  g_autoptr (GPtrArray) libraries = hbx_steam_list_libraries (roots);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < libraries->len; i++)
    for (const char *const *name = hbx_games[game].steam_folders; *name != NULL; name++) {
      g_autofree char *pattern = g_strdup_printf ("steamapps/common/%s/Data", *name);

      hbx_data_path_glob (libraries->pdata[i], pattern, paths);
    }
  return hbx_data_folders_resolve (paths);
}

typedef struct {
  HbxGame game;
  GStrv folders;
} Request;

static void
request_free (gpointer data)
{
  g_strfreev (((Request *) data)->folders);
  g_free (data);
}

void
hbx_folder_survey_free (HbxFolderSurvey *self)
{
  g_strfreev (self->missing);
  g_strfreev (self->useless);
  g_strfreev (self->offers);
  g_free (self);
}

static gboolean
is_of_use (const char *folder)
{
  g_autoptr (GArray) entries = hbx_platform_list_folder (folder);

  for (guint i = 0; entries != NULL && i < entries->len; i++) {
    const HbxFolderEntry *entry = &g_array_index (entries, HbxFolderEntry, i);

    if (entry->is_folder ? hbx_data_name_equal (entry->name, "meshes") ||
                               hbx_data_name_equal (entry->name, "strings")
                         : hbx_file_kind_from_name (entry->name) > HBX_FILE_MESH)
      return TRUE;
  }
  return FALSE;
}

static void
survey_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  g_auto (GStrv) roots = hbx_steam_dup_roots ();
  g_auto (GStrv) found = hbx_steam_find_data_folders ((const char *const *) roots, request->game);
  g_autoptr (GHashTable) listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) missing = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) useless = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) offers = g_strv_builder_new ();
  HbxFolderSurvey *self = g_new (HbxFolderSurvey, 1);

  for (GStrv folder = request->folders; *folder != NULL; folder++) {
    char *resolved =
        g_file_test (*folder, G_FILE_TEST_IS_DIR) ? hbx_platform_resolve (*folder) : NULL;

    if (resolved != NULL && !is_of_use (resolved))
      g_strv_builder_add (useless, *folder);
    if (resolved != NULL)
      g_hash_table_add (listed, resolved);
    else
      g_strv_builder_add (missing, *folder);
  }
  for (GStrv folder = found; *folder != NULL; folder++)
    if (!g_hash_table_contains (listed, *folder))
      g_strv_builder_add (offers, *folder);
  *self = (HbxFolderSurvey){ g_strv_builder_end (missing), g_strv_builder_end (useless),
                             g_strv_builder_end (offers) };
  g_task_return_pointer (task, self, (GDestroyNotify) hbx_folder_survey_free);
}

void
hbx_folder_survey_async (HbxGame game, const char *const *folders, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  Request request = { game, g_strdupv ((GStrv) folders) };

  hbx_task_run (NULL, cancellable, survey_in_thread, g_memdup2 (&request, sizeof request),
                request_free, callback, user_data);
}

HbxFolderSurvey *
hbx_folder_survey_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
