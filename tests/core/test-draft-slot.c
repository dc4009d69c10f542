#include <glib/gstdio.h>

#include "hbx-draft.h"
#include "hbx-temporary.h"
#include "hbx-test.h"

static char *
touch (const char *path, const char *suffix)
{
  char *whole = g_strconcat (path, suffix, NULL);

  g_assert_true (g_file_set_contents (whole, "", 0, NULL));
  return whole;
}

static guint
count_orphans (void)
{
  g_autoptr (GPtrArray) orphans = hbx_draft_slot_claim_orphans ();

  return orphans->len;
}

static void
test_one_holder_at_a_time (void)
{
  g_autoptr (HbxDraftSlot) slot = hbx_draft_slot_new ();
  g_autofree char *draft = touch (slot->path, "");
  g_autoptr (GPtrArray) orphans = NULL;

  g_assert_cmpuint (count_orphans (), ==, 0);

  g_clear_pointer (&slot, hbx_draft_slot_free);
  orphans = hbx_draft_slot_claim_orphans ();
  g_assert_cmpuint (orphans->len, ==, 1);
  g_assert_cmpstr (((HbxDraftSlot *) orphans->pdata[0])->path, ==, draft);
  g_assert_cmpuint (count_orphans (), ==, 0);
  g_assert_cmpint (g_unlink (draft), ==, 0);
}

static void
test_nothing_is_left_behind (void)
{
  g_autoptr (HbxDraftSlot) slot = hbx_draft_slot_new ();
  g_autofree char *folder = g_path_get_dirname (slot->path);
  g_autofree char *stale_lock = touch (folder, G_DIR_SEPARATOR_S "killed.draft.lock");

  g_assert_cmpuint (count_orphans (), ==, 0);
  g_assert_false (g_file_test (stale_lock, G_FILE_TEST_EXISTS));
  g_clear_pointer (&slot, hbx_draft_slot_free);
  g_assert_cmpint (g_rmdir (folder), ==, 0);
}

static void
test_half_written (void)
{
  g_autoptr (HbxDraftSlot) slot = hbx_draft_slot_new ();
  g_autofree char *folder = g_path_get_dirname (slot->path);
  g_auto (HbxTemporary) in_use = HBX_TEMPORARY_INIT;
  g_autofree char *abandoned = NULL;

  g_assert_true (hbx_temporary_create (&in_use, folder, NULL));
  abandoned = touch (folder, G_DIR_SEPARATOR_S ".hitbox-A1B2C3.tmp");
  g_assert_cmpuint (count_orphans (), ==, 0);
  g_assert_true (g_file_test (in_use.path, G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (abandoned, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/draft-slot/one-holder", test_one_holder_at_a_time);
  g_test_add_func ("/draft-slot/no-litter", test_nothing_is_left_behind);
  g_test_add_func ("/draft-slot/half-written", test_half_written);
  return g_test_run ();
}
