/* One index of an archive for all who use it. */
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

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/archive/shared-until-it-changes", test_shared_until_it_changes);
  return g_test_run ();
}
