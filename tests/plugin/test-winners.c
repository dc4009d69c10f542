#include "hbx-odd-plugin.h"
#include "hbx-open-setup.h"
#include "hbx-samples.h"
#include "hbx-test.h"

/* The records of the sample setup. */
enum {
  PLAYER,
  PEOPLE,
  DUMMY,
  N_RECORDS,
};

typedef struct {
  char *folder;
  HbxOpenSetup *open;
  HbxPluginDocument *patch, *view;
} Fixture;

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Fixture *f = user_data;

  f->open = hbx_open_setup_load_finish (result, NULL);
  g_assert_nonnull (f->open);
  f->patch = hbx_open_setup_get_patch (f->open);
  f->view = hbx_winners_get_view (hbx_open_setup_get_winners (f->open));
}

static void
load (Fixture *f)
{
  g_clear_object (&f->open);
  hbx_open_setup_load_async (&HBX_SETUP_OPTIONS (f->folder), NULL, loaded_cb, f);
  while (f->open == NULL)
    g_main_context_iteration (NULL, TRUE);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  g_autofree char *scratch = hbx_test_scratch_path (".");

  f->folder = hbx_sample_setup_write (HBX_SAMPLE_SETUP_FALLOUT, scratch, NULL);
  load (f);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_object_unref (f->open);
  g_free (f->folder);
}

static void
write_file (Fixture *f, const char *name, const void *data, gssize size)
{
  g_autofree char *path = g_build_filename (f->folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (parent, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, data, size, NULL));
}

static void
refresh (Fixture *f, const char *signal)
{
  guint count = 0;
  gulong handler =
      g_signal_connect_swapped (f->open, signal, G_CALLBACK (hbx_test_count_cb), &count);

  hbx_open_setup_refresh (f->open);
  while (count == 0)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (f->open, handler);
}

static guint
count_records (HbxPluginDocument *document)
{
  return g_list_model_get_n_items (hbx_plugin_document_get_records (document));
}

static void
assert_head (HbxPluginDocument *document, guint record, const char *damage)
{
  hbx_test_assert_field (hbx_test_get_part (hbx_test_get_record (document, record), 0),
                         "damage_multiplier", damage);
}

static GPtrArray *
get_listed (Fixture *f)
{
  return hbx_winners_get_records (hbx_open_setup_get_winners (f->open));
}

static void
merged_cb (GObject *open, GAsyncResult *result, gpointer merge)
{
  *(HbxMerge **) merge = hbx_open_setup_merge_finish (HBX_OPEN_SETUP (open), result, NULL);
  g_assert_nonnull (*(HbxMerge **) merge);
}

/* The sample has one clash, over the head's damage. Unless @meanwhile is NULL, that is set on the
 * head while the merge is worked out. */
static void
merge (Fixture *f, int choice, const char *meanwhile)
{
  g_autoptr (HbxMerge) merge = NULL;

  hbx_open_setup_merge_async (f->open, merged_cb, &merge);
  if (meanwhile != NULL)
    g_assert_cmpint (hbx_test_edit (f->view, "explode_chance=80", meanwhile, NULL), ==, 1);
  while (merge == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpuint (merge->clashes->len, ==, 1);
  ((HbxClash *) merge->clashes->pdata[0])->choice = choice;
  g_assert_true (hbx_merge_apply (merge, f->patch, NULL));
  for (guint i = 0; i < N_RECORDS; i++)
    g_assert_false (hbx_listed_record_has_conflict (get_listed (f)->pdata[i]));
}

static void
test_an_edit_is_one_step_of_the_patch (Fixture *f, gconstpointer data)
{
  g_assert_cmpint (
      hbx_test_edit (f->view, "name=Head;editor_id!=Player*", "damage_multiplier*=2", NULL), ==, 2);
  g_assert_cmpuint (count_records (f->patch), ==, 2);
  assert_head (f->patch, 0, "5");
  assert_head (f->patch, 1, "3");
  hbx_document_undo (HBX_DOCUMENT (f->patch));
  g_assert_cmpuint (count_records (f->patch), ==, 0);
  g_assert_false (hbx_document_get_modified (HBX_DOCUMENT (f->patch)));
  assert_head (f->view, PEOPLE, "2.5");
  hbx_document_redo (HBX_DOCUMENT (f->patch));
  assert_head (f->view, PEOPLE, "5");
  assert_head (f->view, PLAYER, "2");
}

static void
test_a_merge_keeps_an_edit_made_meanwhile (Fixture *f, gconstpointer data)
{
  merge (f, 2, "damage_multiplier=9");
  assert_head (f->view, PEOPLE, "9");
  assert_head (f->view, DUMMY, "2.5");
  hbx_test_assert_field (hbx_test_get_part (hbx_test_get_record (f->view, PEOPLE), 2),
                         "health_percent", "50");
}

static void
test_deleting_takes_a_record_out_of_the_patch (Fixture *f, gconstpointer data)
{
  guint refusals = 0;

  g_signal_connect_swapped (hbx_open_setup_get_winners (f->open), "refused",
                            G_CALLBACK (hbx_test_count_cb), &refusals);
  merge (f, 0, NULL);
  assert_head (f->view, PEOPLE, "3");
  hbx_plugin_document_delete_record (f->view, hbx_test_get_record (f->view, DUMMY));
  g_assert_cmpuint (count_records (f->patch), ==, 1);
  assert_head (f->view, DUMMY, "1.5");
  hbx_plugin_document_delete_record (f->view, hbx_test_get_record (f->view, PLAYER));
  g_assert_cmpuint (refusals, ==, 1);
  g_assert_cmpuint (count_records (f->view), ==, N_RECORDS);
}

static void
test_a_saved_patch_is_not_its_own_source (Fixture *f, gconstpointer data)
{
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *advice = NULL;

  merge (f, 0, NULL);
  bytes = hbx_document_dup_bytes (HBX_DOCUMENT (f->patch), NULL);
  write_file (f, "mods/Hitbox Patch/Hitbox Patch.esp", g_bytes_get_data (bytes, NULL),
              (gssize) g_bytes_get_size (bytes));
  load (f);
  advice = hbx_open_setup_dup_advice (f->open, FALSE);
  g_assert_nonnull (strstr (advice, "tick the mod “Hitbox Patch”"));
  g_assert_nonnull (strstr (advice, "tick the plugin “Hitbox Patch.esp”"));

  write_file (f, "profiles/Default/modlist.txt",
              "+Hitbox Patch\n+More Gore\n+Tough Limbs\n+Deadly Headshots", -1);
  write_file (f, "profiles/Default/plugins.txt",
              "Headshots.esp\nLimbs.esp\nGore.esp\nHitbox Patch.esp", -1);
  refresh (f, "changed");
  g_assert_null (hbx_open_setup_dup_advice (f->open, FALSE));
  g_assert_cmpuint (hbx_open_setup_get_setup (f->open)->order->files->len, ==, 4);
  g_assert_cmpuint (hbx_listed_record_get_versions (get_listed (f)->pdata[PEOPLE])->len, ==, 5);
  g_assert_false (hbx_listed_record_has_conflict (get_listed (f)->pdata[PEOPLE]));
  assert_head (f->view, PEOPLE, "3");
}

static void
test_a_damaged_patch_is_a_finding (Fixture *f, gconstpointer data)
{
  g_autoptr (GArray) findings = NULL;

  write_file (f, "mods/Hitbox Patch/Hitbox Patch.esp", "TES4", -1);
  load (f);
  findings = hbx_open_setup_dup_findings (f->open);
  g_assert_cmpuint (findings->len, ==, 1);
  g_assert_cmpuint (count_records (f->view), ==, N_RECORDS);
}

static void
test_the_lists_change (Fixture *f, gconstpointer data)
{
  g_assert_cmpint (hbx_test_edit (f->view, "editor_id=Player*", "health_percent=1", NULL), >, 0);
  write_file (f, "profiles/Default/plugins.txt", "Headshots.esp", -1);
  refresh (f, "changed");
  assert_head (f->view, PEOPLE, "3");
  g_assert_cmpuint (count_records (f->patch), ==, 1);

  write_file (f, "profiles/Default/plugins.txt", "", -1);
  write_file (f, "ModOrganizer.ini", "[General]\ngameName=Morrowind", -1);
  refresh (f, "failed");
  assert_head (f->view, PEOPLE, "3");
}

int
main (int argc, char **argv)
{
  static const struct {
    const char *path;
    void (*run) (Fixture *f, gconstpointer data);
  } cases[] = {
    { "/winners/an-edit-is-one-step-of-the-patch", test_an_edit_is_one_step_of_the_patch },
    { "/winners/a-merge-keeps-an-edit-made-meanwhile", test_a_merge_keeps_an_edit_made_meanwhile },
    { "/winners/deleting", test_deleting_takes_a_record_out_of_the_patch },
    { "/winners/a-saved-patch-is-not-its-own-source", test_a_saved_patch_is_not_its_own_source },
    { "/winners/a-damaged-patch-is-a-finding", test_a_damaged_patch_is_a_finding },
    { "/winners/the-lists-change", test_the_lists_change },
  };

  hbx_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add (cases[i].path, Fixture, NULL, set_up, cases[i].run, tear_down);
  return g_test_run ();
}
