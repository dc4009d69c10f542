/* What saving and recovery rely on, which each system gives in its own way. */
#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-platform.h"
#include "hbx-test.h"

static char *
write_text (const char *name, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return hbx_test_write (name, bytes);
}

static void
assert_holds (const char *path, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  hbx_test_assert_file_holds (path, bytes);
}

static void
test_bytes_are_not_text (void)
{
  static const char data[] = "a\nb\r\n\x1A end";
  g_autofree char *path = hbx_test_scratch_path ("Меш-XXXXXX.tmp");
  int fd = hbx_platform_create_unique (path);
  char read[2 * sizeof data];
  guint64 size;

  g_assert_null (strstr (path, "XXXXXX"));
  g_assert_true (hbx_platform_write_all (fd, data, strlen (data)));
  g_assert_true (g_close (fd, NULL));
  fd = hbx_platform_open (path, &size);
  g_assert_cmpuint (size, ==, strlen (data));
  g_assert_cmpmem (read, (int) hbx_platform_read_at (fd, read, sizeof read, 1), data + 1,
                   (int) size - 1);
  g_assert_cmpint (hbx_platform_read_at (fd, read, 1, (guint64) 1 << 32), ==, 0);
  g_assert_true (g_close (fd, NULL));
}

static void
test_failures_set_errno (void)
{
  g_autofree char *absent = hbx_test_scratch_path ("absent");
  g_autofree char *folder = g_path_get_dirname (absent);
  g_autofree char *below = g_build_filename (absent, "file", NULL);
  guint64 size;

  g_assert_true (hbx_platform_open (absent, &size) < 0 && errno == ENOENT);
  g_assert_true (hbx_platform_open (folder, &size) < 0 && errno == EISDIR);
  g_assert_true (hbx_platform_list_folder (absent) == NULL && errno == ENOENT);
  g_assert_true (hbx_platform_resolve (below) == NULL && errno == ENOENT);
  g_assert_cmpuint (hbx_platform_stamp (absent).n_names, ==, 0);
}

static void
test_locked_file_replaces_another (void)
{
  g_autofree char *target = write_text ("target", "old");
  g_autofree char *path = hbx_test_scratch_path ("XXXXXX");
  int fd = hbx_platform_create_unique (path);
  int lock = hbx_platform_lock (fd, TRUE);
  guint64 size;

  g_assert_cmpint (lock, >=, 0);
  g_assert_true (hbx_platform_write_all (fd, "new", 3) && g_close (fd, NULL));
  fd = hbx_platform_open (path, &size);
  g_assert_true (hbx_platform_lock (fd, FALSE) < 0 && errno == EAGAIN);
  g_assert_true (g_close (fd, NULL));
  g_assert_true (hbx_platform_replace (path, target));
  g_assert_true (g_close (lock, NULL));
  assert_holds (target, "new");
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_one_file_has_one_path (void)
{
  g_autofree char *path = write_text ("é/file", "");
  g_autofree char *detour = hbx_test_scratch_path ("é/../é/./file");
  g_autofree char *future = hbx_test_scratch_path ("é/../é/new");
  g_autofree char *resolved = hbx_platform_resolve (path);
  g_autofree char *same = hbx_platform_resolve (detour);
  g_autofree char *folder = g_path_get_dirname (resolved);
  g_autofree char *expected = g_build_filename (folder, "new", NULL);
  g_autofree char *found = hbx_platform_resolve (future);

  g_assert_true (g_str_has_suffix (resolved, G_DIR_SEPARATOR_S "é" G_DIR_SEPARATOR_S "file"));
  g_assert_cmpstr (same, ==, resolved);
  g_assert_cmpstr (found, ==, expected);
#ifdef G_OS_WIN32
  {
    g_autofree char *shouted = hbx_test_scratch_path ("É/FILE");
    g_autofree char *spelt = hbx_platform_resolve (shouted);

    g_assert_cmpstr (spelt, ==, resolved);
    g_assert_true (resolved[1] == ':');
  }
#endif
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/platform/bytes", test_bytes_are_not_text);
  g_test_add_func ("/platform/errno", test_failures_set_errno);
  g_test_add_func ("/platform/replace", test_locked_file_replaces_another);
  g_test_add_func ("/platform/resolve", test_one_file_has_one_path);
  return g_test_run ();
}
