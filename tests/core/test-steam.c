#include "hbx-platform.h"
#include "hbx-steam.h"
#include "hbx-test.h"
#ifdef G_OS_WIN32
#include "hbx-win32.h"
#endif

/* A name with what the list's syntax uses, as it is and as the list quotes it. */
#ifdef G_OS_WIN32
#define ODD "a {b"
#define ODD_QUOTED "a {b\\\\"
#else
#define ODD "a \"{b\\"
#define ODD_QUOTED "a \\\"{b\\\\"
#endif

static void
make_folder (const char *relative)
{
  g_autofree char *path = hbx_test_scratch_path (relative);

  g_assert_cmpint (g_mkdir_with_parents (path, 0700), ==, 0);
}

/* Each @ in @pattern is this case's folder, with its backslashes doubled if @quoted. */
static GString *
expand (const char *pattern, gboolean quoted)
{
  g_autofree char *scratch = hbx_test_scratch_path (".");
  g_autofree char *resolved = hbx_platform_resolve (scratch);
  g_autoptr (GString) folder = g_string_new (resolved);
  GString *text = g_string_new (pattern);

  if (quoted)
    g_string_replace (folder, "\\", "\\\\", 0);
  g_string_replace (text, "@", folder->str, 0);
  return text;
}

static void
write_list (const char *relative, const char *text, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, size);

  g_free (hbx_test_write (relative, bytes));
}

static void
assert_finds (HbxGame game, const char *pattern)
{
  g_autofree char *root = hbx_test_scratch_path ("root");
  g_autofree char *absent = hbx_test_scratch_path ("absent");
  g_auto (GStrv) found =
      hbx_steam_find_data_folders ((const char *[]){ absent, root, root, NULL }, game);
  g_autofree char *joined = g_strjoinv ("|", found);
  g_autoptr (GString) expected = expand (pattern, FALSE);

  g_strdelimit (expected->str, "/", G_DIR_SEPARATOR);
  g_assert_cmpstr (joined, ==, expected->str);
}

static void
test_any_case (void)
{
  make_folder ("root/SteamApps/common/Oblivion/DATA");
  assert_finds (HBX_GAME_OBLIVION, "@/root/SteamApps/common/Oblivion/DATA");
#ifndef G_OS_WIN32
  /* Both spellings, side by side, are searched. */
  make_folder ("root/steamapps/common/Skyrim/Data");
  assert_finds (HBX_GAME_OBLIVION, "@/root/SteamApps/common/Oblivion/DATA");
  assert_finds (HBX_GAME_SKYRIM, "@/root/steamapps/common/Skyrim/Data");
#endif
}

static void
test_games (void)
{
  make_folder ("root/steamapps/common/Fallout 3/Data");
  make_folder ("root/steamapps/common/Fallout 3 GOTY/data");
  make_folder ("root/steamapps/common/Fallout New Vegas/Uninstalled");
  make_folder ("root/steamapps/common/Fallout New Vegas enplczru/Data");
  make_folder ("root/steamapps/common/Skyrim Special Edition/Data");
  assert_finds (
      HBX_GAME_FALLOUT3,
      "@/root/steamapps/common/Fallout 3/Data|@/root/steamapps/common/Fallout 3 GOTY/data");
  assert_finds (HBX_GAME_FALLOUTNV, "@/root/steamapps/common/Fallout New Vegas enplczru/Data");
  assert_finds (HBX_GAME_SKYRIM, "");
  assert_finds (HBX_GAME_SKYRIMSE, "@/root/steamapps/common/Skyrim Special Edition/Data");
}

static void
test_libraries (void)
{
  g_autoptr (GString) current = expand ("\"libraryfolders\"\r\n{\n// \"1\" \"@/no\"\n"
                                        "\"0\" { \"label\" \"@/no\" \"path\" \"@/" ODD_QUOTED "\"\n"
                                        "\"apps\" { \"72850\" \"@/no\" } }\n"
                                        "\"1\" { \"path\" \"@/unplugged\" } }",
                                        TRUE);
  g_autoptr (GString) older =
      expand ("\"LibraryFolders\" { \"Note\" \"@/no\" \"1\" \"@/old\" }", TRUE);

  make_folder ("root/steamapps");
  make_folder ("root/config");
  make_folder (ODD "/steamapps/common/Skyrim/Data");
  make_folder ("old/steamapps/common/Skyrim/Data");
  make_folder ("no/steamapps/common/Skyrim/Data");
  write_list ("root/steamapps/libraryfolders.vdf", current->str, current->len);
  write_list ("root/config/libraryfolders.vdf", older->str, older->len);
  assert_finds (HBX_GAME_SKYRIM,
                "@/" ODD "/steamapps/common/Skyrim/Data|@/old/steamapps/common/Skyrim/Data");
}

static void
test_cut_list (void)
{
  g_autoptr (GString) list = expand ("\"l\" { // x\n\"0\" { \"path\" \"@/a\\\\b\"", TRUE);

  make_folder ("root/config");
  make_folder ("a/steamapps/common/Skyrim/Data");
  make_folder ("a\\b/steamapps/common/Skyrim/Data");
  for (gsize size = 0; size <= list->len; size++) {
    write_list ("root/config/libraryfolders.vdf", list->str, size);
    assert_finds (HBX_GAME_SKYRIM, size < list->len ? "" : "@/a\\b/steamapps/common/Skyrim/Data");
  }
}

#ifdef G_OS_WIN32
/* Only under Wine, whose registry is the test's own: elsewhere the key may be Steam's. */
static void
test_registry (void)
{
  static const WCHAR key[] = L"Software\\Valve\\Steam", path[] = L"d:/jeux vid\u00E9o/steam";
  g_auto (GStrv) roots = NULL;

  if (g_getenv ("HBX_UNZIPPED") == NULL) {
    g_test_skip ("not run by build-aux/windows/test");
    return;
  }
  g_assert_cmpint (
      RegSetKeyValueW (HKEY_CURRENT_USER, key, L"SteamPath", REG_SZ, path, sizeof path), ==, 0);
  roots = hbx_steam_dup_roots ();
  g_assert_cmpint (RegDeleteKeyW (HKEY_CURRENT_USER, key), ==, 0);
  g_assert_cmpstrv (
      roots, ((const char *[]){ "d:/jeux vidéo/steam", "C:\\Program Files (x86)\\Steam", NULL }));
}
#endif

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/steam/any-case", test_any_case);
  g_test_add_func ("/steam/games", test_games);
  g_test_add_func ("/steam/libraries", test_libraries);
  g_test_add_func ("/steam/cut-list", test_cut_list);
#ifdef G_OS_WIN32
  g_test_add_func ("/steam/registry", test_registry);
#endif
  return g_test_run ();
}
