#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-platform.h"
#include "hbx-restore.h"
#include "hbx-safe-write.h"
#include "hbx-test.h"

#define NEWEST(versions) (&g_array_index (versions, HbxBackup, 0))

static void
assert_holds (const char *path, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  hbx_test_assert_file_holds (path, bytes);
}

/* Saves "old" and then "new". */
static GArray *
save_twice (const char *path)
{
  g_autoptr (HbxBackupStore) store = hbx_backup_store_new ();
  HbxSafetyNet net = { store };

  for (int i = 0; i < 2; i++) {
    g_autoptr (HbxSafeWrite) write = hbx_safe_write_new (path, &net, NULL);

    g_assert_true (hbx_safe_write_append (write, i == 0 ? "old" : "new", 3, NULL));
    g_assert_true (hbx_safe_write_commit (write, NULL));
  }
  return hbx_restore_list (path);
}

static gboolean
restore (const char *path, const HbxBackup *version, GError **error)
{
  g_autoptr (HbxBackupStore) store = hbx_backup_store_new ();

  return hbx_restore (path, version, &(HbxSafetyNet){ store }, error);
}

static void
test_restore_can_be_taken_back (void)
{
  g_autofree char *path = hbx_test_scratch_path ("a.nif");
  g_autoptr (GArray) before = save_twice (path);
  g_autoptr (GArray) after = NULL;

  g_assert_true (restore (path, NEWEST (before), NULL));
  assert_holds (path, "old");
  after = hbx_restore_list (path);
  g_assert_cmpuint (after->len, ==, 2);
  g_assert_cmpint (g_unlink (path), ==, 0);
  g_assert_true (restore (path, NEWEST (after), NULL));
  assert_holds (path, "new");
}

static void
test_damaged_or_missing_version_is_refused (void)
{
  g_autofree char *path = hbx_test_scratch_path ("a.nif");
  g_autoptr (GArray) versions = save_twice (path);
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (NEWEST (versions)->path, "odd", 3, NULL));
  g_assert_false (restore (path, NEWEST (versions), &error));
  g_assert_error (error, HBX_ERROR, HBX_ERROR_DAMAGED);
  g_unlink (NEWEST (versions)->path);
  g_assert_false (restore (path, NEWEST (versions), NULL));
  assert_holds (path, "new");
}

static void
test_link_left_by_a_killed_save_is_not_offered (void)
{
  g_autofree char *path = hbx_test_scratch_path ("a.nif");
  g_autoptr (GArray) before = save_twice (path);
  g_autofree char *shelf = g_path_get_dirname (NEWEST (before)->path);
  g_autofree char *link = hbx_backups_name_version (shelf, 1, NEWEST (before)->fingerprint);
  g_autoptr (GArray) after = NULL;

  g_assert_true (hbx_platform_link (path, link));
  after = hbx_restore_list (path);
  g_assert_cmpuint (after->len, ==, 1);
  assert_holds (NEWEST (after)->path, "old");
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/restore/taken-back", test_restore_can_be_taken_back);
  g_test_add_func ("/restore/damaged", test_damaged_or_missing_version_is_refused);
  g_test_add_func ("/restore/live-link", test_link_left_by_a_killed_save_is_not_offered);
  return g_test_run ();
}
