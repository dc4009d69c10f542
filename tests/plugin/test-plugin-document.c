#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-odd-plugin.h"
#include "hbx-open.h"
#include "hbx-part-fields.h"
#include "hbx-plugin-layout.h"
#include "hbx-test.h"

#define N_RANDOM_EDITS 60

typedef struct {
  GBytes *bytes;
  HbxPluginDocument *plugin;
  HbxDocument *document;
  HbxPluginRecord *record;
  gpointer arm, tail, leg;
} Fixture;

static void
set_up (Fixture *f, gconstpointer data)
{
  f->bytes = hbx_odd_plugin_build (FALSE, 16);
  f->plugin = hbx_test_open_plugin (f->bytes);
  f->document = HBX_DOCUMENT (f->plugin);
  f->record = hbx_test_get_record (f->plugin, 0);
  f->arm = hbx_test_get_part (f->record, 0);
  f->tail = hbx_test_get_part (f->record, 1);
  f->leg = hbx_test_get_part (f->record, 2);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  if (f->plugin != NULL)
    g_assert_finalize_object (f->plugin);
  g_bytes_unref (f->bytes);
}

static void
set (gpointer item, const char *key, const char *text)
{
  g_autoptr (GError) error = NULL;
  gboolean done =
      hbx_field_model_set_text (HBX_FIELD_MODEL (item), hbx_bptd_find_field (key), text, &error);

  g_assert_no_error (error);
  g_assert_true (done);
}

static void
assert_refused (gpointer item, const char *key, const char *text)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (
      hbx_field_model_set_text (HBX_FIELD_MODEL (item), hbx_bptd_find_field (key), text, &error));
  g_assert_error (error, HBX_ERROR, HBX_ERROR_VALUE);
}

static void
save (HbxDocument *document, const char *path)
{
  g_autoptr (GError) error = NULL;
  gboolean done = hbx_document_save (document, path, HBX_SAVE_NONE, &error);

  g_assert_no_error (error);
  g_assert_true (done);
}

static HbxDocument *
open_path (const char *path)
{
  g_autoptr (GError) error = NULL;
  HbxDocument *document = hbx_test_open (path, HBX_GAME_DETECT, NULL, &error);

  g_assert_no_error (error);
  return document;
}

static void
count (gpointer object, const char *signal, guint *counter)
{
  g_signal_connect_swapped (object, signal, G_CALLBACK (hbx_test_count_cb), counter);
}

static void
undo_all (HbxDocument *document)
{
  while (hbx_document_get_can_undo (document))
    hbx_document_undo (document);
}

static void
test_properties (Fixture *f, gconstpointer data)
{
  g_autofree char *name = NULL;
  g_autofree char *target = NULL;
  gboolean severable;
  int actor_value;
  double scale;
  guint form_id;

  set (f->arm, "limb_scale", "0.5");
  g_object_get (f->arm, "name", &name, "vats-target", &target, "severable", &severable,
                "actor-value", &actor_value, "limb-scale", &scale, NULL);
  g_object_get (f->record, "form-id", &form_id, NULL);
  g_assert_cmpstr (name, ==, "Arm");
  g_assert_null (target);
  g_assert_true (severable);
  g_assert_cmpint (actor_value, ==, -100);
  g_assert_cmpfloat (scale, ==, 0.5);
  g_assert_cmphex (form_id, ==, 0x01000800);
}

static void
test_notifications (Fixture *f, gconstpointer data)
{
  guint any = 0, health = 0, others = 0;

  count (f->arm, "notify", &any);
  count (f->arm, "notify::health-percent", &health);
  count (f->tail, "notify", &others);
  count (f->record, "notify", &others);
  count (hbx_plugin_record_get_parts (f->record), "items-changed", &others);

  set (f->arm, "health_percent", "0xFF");
  assert_refused (f->arm, "health_percent", "256");
  g_assert_false (hbx_document_get_can_undo (f->document));
  set (f->arm, "health_percent", "7");
  hbx_document_undo (f->document);
  hbx_document_redo (f->document);
  g_assert_cmpuint (health, ==, 3);
  g_assert_cmpuint (any, ==, 3);
  g_assert_cmpuint (others, ==, 0);

  hbx_document_set_text_choice (HBX_DOCUMENT (f->document),
                                (HbxTextChoice){ HBX_ENCODING_UTF8, HBX_LANGUAGE_ANY });
  hbx_test_assert_field (f->arm, "node", "Café");
  g_assert_cmpuint (any, ==, 4);
  g_assert_cmpuint (others, ==, 0);
}

static void
test_one_flag (Fixture *f, gconstpointer data)
{
  const guint8 *bpnd;

  set (f->arm, "explodable", "true");
  bpnd = g_bytes_get_data (hbx_bptd_get_subrecord (hbx_plugin_item_get_bptd (f->arm), 0, "BPND"),
                           NULL);
  g_assert_cmphex (bpnd[4], ==, 0x89);
  set (f->arm, "explodable", "false");
  hbx_test_assert_plugin_holds (f->plugin, f->bytes);
}

static void
test_parts (Fixture *f, gconstpointer data)
{
  gpointer copy = hbx_plugin_record_duplicate_part (f->record, f->tail);
  gpointer added = hbx_plugin_record_add_part (f->record);

  /* A named part follows the copy. */
  hbx_test_assert_field (copy, "name", "");
  hbx_test_assert_field (copy, "vats_target", "");
  hbx_test_assert_field (added, "part_type", "1 Head 1");
  hbx_plugin_record_move_part (f->record, f->arm, 3);
  hbx_plugin_record_delete_part (f->record, f->tail);
  assert_refused (f->tail, "node", "Gone");
  g_assert_true (hbx_test_get_part (f->record, 0) == copy);
  g_assert_true (hbx_test_get_part (f->record, 2) == f->arm);
  hbx_test_assert_field (f->arm, "name", "Arm");
  hbx_test_assert_field (f->leg, "name", "Leg");

  for (int i = 0; i < 4; i++)
    hbx_document_undo (f->document);
  g_assert_true (hbx_test_get_part (f->record, 1) == f->tail);
  hbx_test_assert_plugin_holds (f->plugin, f->bytes);
  hbx_document_redo (f->document);
  g_assert_true (hbx_test_get_part (f->record, 2) == copy);
}

static void
test_records (Fixture *f, gconstpointer data)
{
  HbxPluginRecord *copy = hbx_plugin_document_duplicate_record (f->plugin, f->record, NULL);
  HbxPluginRecord *second;

  hbx_test_assert_field (copy, "form_id", "01000804");
  hbx_test_assert_field (copy, "editor_id", "OddCopy");
  hbx_test_assert_field (hbx_test_get_part (copy, 1), "name", NULL);
  hbx_test_assert_field (hbx_test_get_part (copy, 2), "name", "Leg");
  set (copy, "editor_id", "ODDCOPY");
  second = hbx_plugin_document_duplicate_record (f->plugin, f->record, NULL);
  hbx_test_assert_field (second, "form_id", "01000805");
  hbx_test_assert_field (second, "editor_id", "OddCopy2");

  hbx_plugin_document_delete_record (f->plugin, f->record);
  assert_refused (f->arm, "node", "Gone");
  undo_all (f->document);
  g_assert_true (hbx_test_get_record (f->plugin, 0) == f->record);
  hbx_test_assert_plugin_holds (f->plugin, f->bytes);
}

static void
test_finalisation (Fixture *f, gconstpointer data)
{
  gpointer record = g_object_ref (f->record);

  g_object_ref (f->arm);
  g_object_ref (f->tail);
  set (f->arm, "node", "Hand");
  hbx_plugin_record_delete_part (record, f->tail);
  g_assert_finalize_object (g_steal_pointer (&f->plugin));
  assert_refused (record, "editor_id", "Late");
  g_assert_finalize_object (record);
  hbx_test_assert_field (f->arm, "node", NULL);
  g_assert_finalize_object (f->arm);
  g_assert_finalize_object (f->tail);
}

static void
test_new_plugin (void)
{
  for (HbxGame game = HBX_GAME_FALLOUT3; game < HBX_N_GAMES; game++) {
    g_autoptr (HbxPluginDocument) plugin = hbx_plugin_document_new_empty (game);
    g_autofree char *path = hbx_test_scratch_path (hbx_game_get_id (game));
    HbxPluginRecord *record = hbx_plugin_document_add_record (plugin, NULL);
    g_autoptr (HbxDocument) read = NULL;

    set (hbx_plugin_record_add_part (record), "name", "Head");
    save (HBX_DOCUMENT (plugin), path);
    read = open_path (path);
    record = hbx_test_get_record (HBX_PLUGIN_DOCUMENT (read), 0);
    g_assert_cmpint (hbx_document_get_game (read), ==, game);
    hbx_test_assert_field (record, "form_id", "01000800");
    hbx_test_assert_field (hbx_test_get_part (record, 0), "name", "Head");
  }
}

static int
pick (GRand *rand, GListModel *list)
{
  return g_rand_int_range (rand, 0, MAX (1, (int) g_list_model_get_n_items (list)));
}

static void
edit_at_random (HbxPluginDocument *plugin, GRand *rand)
{
  HbxPluginRecord *record =
      hbx_test_get_record (plugin, pick (rand, hbx_plugin_document_get_records (plugin)));
  int choice = g_rand_int_range (rand, 0, 8);
  GListModel *parts;
  HbxPart *part;

  if (record == NULL || choice == 0 || !hbx_plugin_record_check_editable (record, NULL)) {
    g_assert_nonnull (hbx_plugin_document_add_record (plugin, NULL));
    return;
  }
  parts = hbx_plugin_record_get_parts (record);
  part = hbx_test_get_part (record, pick (rand, parts));
  if (choice == 1)
    g_assert_nonnull (hbx_plugin_document_duplicate_record (plugin, record, NULL));
  else if (choice == 2)
    hbx_plugin_document_delete_record (plugin, record);
  else if (choice == 3 || part == NULL)
    hbx_plugin_record_add_part (record);
  else if (choice == 4)
    hbx_plugin_record_duplicate_part (record, part);
  else if (choice == 5)
    hbx_plugin_record_delete_part (record, part);
  else if (choice == 6)
    hbx_plugin_record_move_part (record, part, pick (rand, parts));
  else
    set (part, "node", "Another bone");
}

static guint64
get_time (GFile *file)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_TIME_MODIFIED, 0, NULL, NULL);

  return g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED);
}

/* Edits a copy of @bytes on disk, with saves in between, and takes it all back. */
static void
check_round_trip (GBytes *bytes, int n_saves)
{
  const guint64 long_ago = 1000000000;
  g_autofree char *path = hbx_test_write ("Trip.esp", bytes);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (HbxDocument) document = open_path (path);
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_bytes_get_size (bytes));
  g_autoptr (GBytes) edited = NULL;

  g_assert_true (
      g_file_set_attribute_uint64 (file, G_FILE_ATTRIBUTE_TIME_MODIFIED, long_ago, 0, NULL, NULL));
  hbx_test_assert_plugin_holds (HBX_PLUGIN_DOCUMENT (document), bytes);
  for (int i = 1; i <= N_RANDOM_EDITS; i++) {
    edit_at_random (HBX_PLUGIN_DOCUMENT (document), rand);
    if (i % (N_RANDOM_EDITS / n_saves) == 0)
      save (document, NULL);
  }
  edited = hbx_test_read (path);
  g_assert_false (g_bytes_equal (edited, bytes));

  undo_all (document);
  save (document, NULL);
  hbx_test_assert_file_holds (path, bytes);
  g_assert_cmpuint (get_time (file), ==, long_ago);

  while (hbx_document_get_can_redo (document))
    hbx_document_redo (document);
  hbx_test_assert_plugin_holds (HBX_PLUGIN_DOCUMENT (document), edited);
  g_assert_true (g_file_delete (file, NULL, NULL));
}

static void
test_round_trip (void)
{
  for (gsize seed = 0; seed < 10; seed++) {
    g_autoptr (GBytes) bytes = hbx_odd_plugin_build (seed % 2, seed);

    check_round_trip (bytes, 3);
  }
}

static void
test_streamed (void)
{
  g_autoptr (GBytes) bytes = hbx_odd_plugin_build (FALSE, HBX_MAX_HELD_SIZE);

  check_round_trip (bytes, 2);
}

static void
test_corpus (gconstpointer folder)
{
  g_autoptr (GPtrArray) paths = hbx_test_corpus_files (folder);

  for (guint i = 0; i < paths->len; i++) {
    g_autoptr (GBytes) bytes = hbx_test_read (paths->pdata[i]);

    check_round_trip (bytes, 2);
  }
}

static void
test_parts_never_merge (void)
{
  g_autoptr (HbxPlugin) plugin = hbx_plugin_new (HBX_GAME_FALLOUT3);
  HbxBptd *bptd = hbx_bptd_new (HBX_GAME_FALLOUT3, FALSE, 0x800);
  g_autofree char *path = hbx_test_scratch_path ("odd.esp");
  g_autoptr (HbxPluginDocument) document = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = NULL;
  HbxPluginRecord *record;

  hbx_bptd_insert_part (bptd, 0);
  hbx_bptd_insert_part (bptd, 1);
  hbx_bptd_set_subrecord (bptd, 0, "BPTN", NULL);
  hbx_bptd_set_subrecord (bptd, 0, "BPNN", NULL);
  g_ptr_array_add (plugin->records, bptd);
  bytes = hbx_plugin_encode (plugin, plugin->records, NULL, NULL);
  document = hbx_test_open_plugin (bytes);
  record = hbx_test_get_record (document, 0);

  hbx_plugin_record_move_part (record, hbx_test_get_part (record, 0), 1);
  g_assert_false (hbx_document_save (HBX_DOCUMENT (document), path, HBX_SAVE_NONE, &error));
  hbx_test_assert_message (error, "part 1");
  set (hbx_test_get_part (record, 1), "name", "Tail");
  save (HBX_DOCUMENT (document), path);
}

#define ADD(name, test)                                                                            \
  g_test_add ("/plugin-document/" name, Fixture, NULL, set_up, test, tear_down)

static void
test_new_part_is_the_games_own (void)
{
  static const char *const keys[] = { "damage_multiplier", "health_percent", "to_hit_chance" };
  static const struct {
    const char *numbers[G_N_ELEMENTS (keys)], *key, *actor_value;
  } torsos[] = {
    [HBX_FAMILY_FALLOUT] = { { "1", "60", "60" }, "actor_value", "26 Endurance Condition" },
    [HBX_FAMILY_SKYRIM] = { { "1", "5", "100" }, "actor_value", "-1 None" },
    [HBX_FAMILY_FALLOUT4] = { { "1", "35", "50" }, "actor_value_form", "0000036D" },
  };

  for (HbxGame game = HBX_GAME_FALLOUT3; game < HBX_N_GAMES; game++) {
    g_autoptr (HbxPluginDocument) document = hbx_plugin_document_new_empty (game);
    HbxPart *part = hbx_plugin_record_add_part (hbx_plugin_document_add_record (document, NULL));
    HbxFamily family = hbx_game_get_family (game);

    for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
      hbx_test_assert_field (part, keys[i], torsos[family].numbers[i]);
    hbx_test_assert_field (part, torsos[family].key, torsos[family].actor_value);
  }
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  ADD ("properties", test_properties);
  ADD ("notifications", test_notifications);
  /* This one spells out the bytes of the real schema. */
  if (hbx_test_get_bpnd_size () == 84)
    ADD ("one-flag-keeps-the-others", test_one_flag);
  ADD ("parts", test_parts);
  ADD ("records", test_records);
  ADD ("finalisation", test_finalisation);
  g_test_add_func ("/plugin-document/new-plugin", test_new_plugin);
  g_test_add_func ("/plugin-document/parts-never-merge", test_parts_never_merge);
  g_test_add_func ("/plugin-document/round-trip", test_round_trip);
  g_test_add_func ("/plugin-document/streamed", test_streamed);
  g_test_add_data_func ("/plugin-document/corpus", "plugins", test_corpus);
  g_test_add_func ("/plugin-document/new-part-is-the-games-own", test_new_part_is_the_games_own);
  return g_test_run ();
}
