#include "hbx-platform.h"
#include "hbx-steam.h"
#include "hbx-test.h"

static void
make_folder (const char *relative)
{
  g_autofree char *path = hbx_test_scratch_path (relative);

  g_assert_cmpint (g_mkdir_with_parents (path, 0700), ==, 0);
}

/* Each @ in @pattern is this case's folder. */
static GString *
expand (const char *pattern)
{
  g_autofree char *scratch = hbx_test_scratch_path (".");
  g_autofree char *resolved = hbx_platform_resolve (scratch);
  GString *text = g_string_new (pattern);

  g_string_replace (text, "@", resolved, 0);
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
  g_autoptr (GString) expected = expand (pattern);

  g_assert_cmpstr (joined, ==, expected->str);
}

static void
test_games (void)
{
  make_folder ("root/SteamApps/common/Oblivion/DATA");
  make_folder ("root/steamapps/common/Fallout 3/Data");
  make_folder ("root/steamapps/common/Fallout 3 GOTY/data");
  make_folder ("root/steamapps/common/Fallout New Vegas/Uninstalled");
  make_folder ("root/steamapps/common/Fallout New Vegas enplczru/Data");
  make_folder ("root/steamapps/common/Skyrim Special Edition/Data");
  assert_finds (HBX_GAME_OBLIVION, "@/root/SteamApps/common/Oblivion/DATA");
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
                                        "\"0\" { \"label\" \"@/no\" \"path\" \"@/a \\\"{b\\\\\"\n"
                                        "\"apps\" { \"72850\" \"@/no\" } }\n"
                                        "\"1\" { \"path\" \"@/unplugged\" } }");
  g_autoptr (GString) older = expand ("\"LibraryFolders\" { \"Note\" \"@/no\" \"1\" \"@/old\" }");

  make_folder ("root/steamapps");
  make_folder ("root/config");
  make_folder ("a \"{b\\/steamapps/common/Skyrim/Data");
  make_folder ("old/steamapps/common/Skyrim/Data");
  make_folder ("no/steamapps/common/Skyrim/Data");
  write_list ("root/steamapps/libraryfolders.vdf", current->str, current->len);
  write_list ("root/config/libraryfolders.vdf", older->str, older->len);
  assert_finds (HBX_GAME_SKYRIM,
                "@/a \"{b\\/steamapps/common/Skyrim/Data|@/old/steamapps/common/Skyrim/Data");
}

static void
test_cut_list (void)
{
  g_autoptr (GString) list = expand ("\"l\" { // x\n\"0\" { \"path\" \"@/a\\\\b\"");

  make_folder ("root/config");
  make_folder ("a/steamapps/common/Skyrim/Data");
  make_folder ("a\\b/steamapps/common/Skyrim/Data");
  for (gsize size = 0; size <= list->len; size++) {
    write_list ("root/config/libraryfolders.vdf", list->str, size);
    assert_finds (HBX_GAME_SKYRIM, size < list->len ? "" : "@/a\\b/steamapps/common/Skyrim/Data");
  }
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/steam/games", test_games);
  g_test_add_func ("/steam/libraries", test_libraries);
  g_test_add_func ("/steam/cut-list", test_cut_list);
  return g_test_run ();
}
