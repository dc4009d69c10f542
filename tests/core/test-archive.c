/* One index of an archive for all who use it, and members that no command prints. */
#include "hbx-archive.h"
#include "hbx-bytes.h"
#include "hbx-error.h"
#include "hbx-test.h"

/* An archive whose one member, m/a, holds @text. */
static char *
write_archive (const char *text)
{
  static const char directory[] =
      "BSA\0\x68\0\0\0\x24\0\0\0\3\0\0\0\1\0\0\0\1\0\0\0\2\0\0\0\2\0\0\0\0\0\0\0"
      "hashhash\1\0\0\0\0\0\0\0\2m\0hashhash";
  GByteArray *out =
      g_byte_array_append (g_byte_array_new (), (const guint8 *) directory, sizeof directory - 1);
  g_autoptr (GBytes) bytes = NULL;

  hbx_append_u32 (out, strlen (text));
  hbx_append_u32 (out, out->len + sizeof (guint32) + sizeof "a");
  g_byte_array_append (out, (const guint8 *) "a", sizeof "a");
  g_byte_array_append (out, (const guint8 *) text, strlen (text));
  bytes = g_byte_array_free_to_bytes (out);
  return hbx_test_write ("a.bsa", bytes);
}

static guint64
measure_member (HbxArchive *archive, GError **error)
{
  g_autoptr (HbxSource) member = hbx_archive_open_member (archive, 0, error);

  return member != NULL ? hbx_source_get_size (member) : 0;
}

static void
test_shared_until_it_changes (void)
{
  g_autofree char *path = write_archive ("old");
  g_autoptr (HbxArchive) first = hbx_archive_open (path, NULL);
  g_autoptr (HbxArchive) second = hbx_archive_open (path, NULL);
  g_autoptr (HbxArchive) third = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (first != NULL && first == second);
  g_assert_cmpuint (measure_member (first, NULL), ==, 3);
  g_free (write_archive ("newer"));
  g_assert_cmpuint (measure_member (first, &error), ==, 0);
  g_assert_error (error, HBX_ERROR, HBX_ERROR_CHANGED);
  third = hbx_archive_open (path, NULL);
  g_assert_cmpuint (measure_member (third, NULL), ==, 5);
}

/* @line is one of the expected listings. Returns how many members it names. */
static guint
check_members (const char *line)
{
  g_auto (GStrv) head = g_regex_split_simple ("\"path\":\"(.*?)\"", line, 0, 0);
  g_auto (GStrv) rest =
      g_regex_split_simple ("\"name\":\"(.*?)\",\"size\":\\d+,\"sha256\":\"(\\w+)\"", line, 0, 0);
  g_autofree char *path = hbx_test_corpus_path (head[1]);
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxArchive) archive = hbx_archive_open (path, &error);
  guint count = 0;

  if (strstr (line, "\"name\":null") != NULL) {
    hbx_test_assert_message (error, "names");
    return 0;
  }
  g_assert_no_error (error);
  for (char **at = rest + 1; *at != NULL; at += 3, count++) {
    g_autofree char *name = g_strcompress (at[0]);
    int index = hbx_archive_find (archive, name);
    g_autoptr (HbxSource) member = NULL;
    g_autoptr (GBytes) bytes = NULL;
    g_autofree char *sum = NULL;

    g_assert_cmpint (index, >=, 0);
    g_assert_cmpstr (hbx_archive_get_name (archive, index), ==, g_strdelimit (name, "\\", '/'));
    member = hbx_archive_open_member (archive, index, NULL);
    bytes = hbx_source_read_bytes (member, 0, hbx_source_get_size (member), NULL);
    sum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
    g_assert_cmpstr (sum, ==, at[1]);
  }
  g_assert_cmpuint (hbx_archive_get_n_members (archive), ==, count);
  return count;
}

static void
test_corpus_ba2 (void)
{
  g_autofree char *path = hbx_test_corpus_path ("expected/fallout4/archives.jsonl");
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;
  guint count = 0;

  if (path == NULL)
    return;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  lines = g_strsplit (g_strchomp (text), "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    count += check_members (*line);
  g_assert_cmpuint (count, >, 0);
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/archive/shared-until-it-changes", test_shared_until_it_changes);
  g_test_add_func ("/archive/corpus-ba2", test_corpus_ba2);
  return g_test_run ();
}
