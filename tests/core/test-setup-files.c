#include "hbx-installs.h"
#include "hbx-instance.h"
#include "hbx-json-reader.h"
#include "hbx-list-file.h"
#include "hbx-test.h"

static void
write_below (const char *folder, const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (parent, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static GKeyFile *
read_ini (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autofree char *path = hbx_test_write ("test.ini", bytes);
  GKeyFile *ini = hbx_qt_ini_read (path, NULL);

  g_assert_nonnull (ini);
  return ini;
}

/* Each line of @text is given the @ending. */
static GKeyFile *
read_with_ending (const char *text, const char *ending)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autofree char *joined = g_strjoinv (ending, lines);

  return read_ini (joined);
}

static void
check_file (const HbxJsonValue *line, const char *ending)
{
  static const char *const keys[] = { "gameName", "gamePath", "selected_profile", "game_edition" };
  g_autofree char *path = hbx_test_corpus_path (hbx_json_find_member (line, "file")->text);
  g_autofree char *text = NULL;
  g_autoptr (GKeyFile) ini = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  ini = read_with_ending (text, ending);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++) {
    const HbxJsonValue *expected = hbx_json_find_member (line, keys[i]);
    g_autofree char *value = hbx_qt_ini_dup_text (ini, "General", keys[i]);

    g_assert_cmpstr (value, ==, expected->type == HBX_JSON_TEXT ? expected->text : NULL);
  }
}

static void
check_value (const HbxJsonValue *line, const char *ending)
{
  const HbxJsonValue *means = hbx_json_find_member (line, "means");
  g_autofree char *text =
      g_strdup_printf ("[General]\nkey=%s\n", hbx_json_find_member (line, "written")->text);
  g_autoptr (GKeyFile) ini = read_with_ending (text, ending);
  g_auto (GStrv) items = hbx_qt_ini_dup_list (ini, "General", "key");
  guint count = 0;

  for (const HbxJsonValue *item = means->type == HBX_JSON_TEXT ? means : means + 1;
       item < means + means->size; item++)
    g_assert_cmpstr (items[count++], ==, item->text);
  g_assert_null (items[count]);
}

static void
test_what_qt_reads (void)
{
  g_autofree char *path = hbx_test_corpus_path ("expected/mod-organizer-ini.jsonl");
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (path == NULL)
    return;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_assert_nonnull (lines[0]);
  for (GStrv line = lines; *line != NULL; line++) {
    HbxJson json = { 0 };

    g_assert_true (hbx_json_parse (&json, g_bytes_new (*line, strlen (*line)), NULL));
    for (int crlf = FALSE; crlf <= TRUE; crlf++)
      if (hbx_json_find_member (json.root + 1, "file") != NULL)
        check_file (json.root + 1, crlf ? "\r\n" : "\n");
      else
        check_value (json.root + 1, crlf ? "\r\n" : "\n");
    hbx_json_clear (&json);
  }
}

static void
test_an_ini_that_was_typed (void)
{
  g_autoptr (GKeyFile) ini = read_ini ("\xEF\xBB\xBF; mine\n\n[general]\n GAMENAME = Skyrim ; old\n"
                                       "gamePath=@ByteArray(S\\xc3\\xa9\\x62)\nnone=@Invalid()\n");
  g_autofree char *name = hbx_qt_ini_dup_text (ini, "General", "gameName");
  g_autofree char *path = hbx_qt_ini_dup_text (ini, "General", "gamePath");

  g_assert_cmpstr (name, ==, "Skyrim");
  g_assert_cmpstr (path, ==, "Séb");
  g_assert_null (hbx_qt_ini_dup_text (ini, "General", "none"));
}

static void
test_the_first_value_of_a_game_counts (void)
{
  g_autofree char *path = hbx_test_scratch_path ("Fallout.ini");
  g_autoptr (GHashTable) ini = hbx_game_ini_new ();

  g_assert_true (g_file_set_contents (
      path, "[ARCHIVE]\r\nSList = a\\b;c \r\nsList=d\r\n[Other]\nsList=e", -1, NULL));
  g_assert_true (hbx_game_ini_read (ini, path, HBX_ENCODING_1252, NULL));
  g_assert_cmpstr (hbx_game_ini_get (ini, "Archive", "sList"), ==, "a\\b;c");
  g_assert_cmpstr (hbx_game_ini_get (ini, "other", "slist"), ==, "e");
}

static void
test_what_a_folder_is (void)
{
  g_autofree char *root = hbx_test_scratch_path ("mo");
  g_autofree char *inside = g_build_filename (root, "profiles", "Mine", NULL);
  g_autofree char *description = NULL;
  g_autofree char *profile = NULL;
  g_autofree char *found = NULL;

  write_below (root, "Data/readme.txt", "");
  g_assert_null (hbx_install_describe (root));
  write_below (root, HBX_INSTANCE_INI, "[General]\ngameName=Morrowind\n");
  g_assert_null (hbx_install_describe (root));
  write_below (root, HBX_INSTANCE_INI, "[General]\ngameName=Enderal\n");
  write_below (inside, "modlist.txt", "");
  description = hbx_install_describe (inside);
  found = hbx_install_find_root (inside, &profile);
  g_assert_cmpstr (description, ==, "Skyrim (Mod Organizer 2)");
  g_assert_cmpstr (found, ==, root);
  g_assert_cmpstr (profile, ==, "Mine");
}

#ifdef G_OS_UNIX
static void
test_installs_are_found (void)
{
  g_autofree char *steam = g_build_filename (g_get_user_data_dir (), "Steam/steamapps", NULL);
  g_autofree char *gog = hbx_test_scratch_path ("gog");
  g_autofree char *installed =
      g_strdup_printf ("{\"installed\": [{\"appName\": \"1\", \"install_path\": \"%s\"}]}", gog);
  g_auto (GStrv) found = NULL;

  write_below (steam, "common/Fallout New Vegas/Data/FalloutNV.esm", "");
  write_below (steam,
               "compatdata/489830/pfx/drive_c/users/steamuser/AppData/Local/ModOrganizer/Mine/"
               "ModOrganizer.ini",
               "[General]\ngameName=Skyrim Special Edition\n");
  write_below (gog, "Data/Oblivion.esm", "");
  write_below (g_get_user_config_dir (), "heroic/gog_store/installed.json", installed);
  found = hbx_installs_find ();
  g_assert_cmpuint (g_strv_length (found), ==, 6);
  g_assert_cmpstr (found[1], ==, "Skyrim SE (Mod Organizer 2)");
  g_assert_cmpstr (found[3], ==, "Fallout: New Vegas");
  g_assert_cmpstr (found[4], ==, gog);
  g_assert_cmpstr (found[5], ==, "Oblivion");
}
#endif

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/setup-files/what-qt-reads", test_what_qt_reads);
  g_test_add_func ("/setup-files/an-ini-that-was-typed", test_an_ini_that_was_typed);
  g_test_add_func ("/setup-files/the-first-value-of-a-game-counts",
                   test_the_first_value_of_a_game_counts);
  g_test_add_func ("/setup-files/what-a-folder-is", test_what_a_folder_is);
#ifdef G_OS_UNIX
  g_test_add_func ("/setup-files/installs-are-found", test_installs_are_found);
#endif
  return g_test_run ();
}
