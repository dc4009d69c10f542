/* The container: detection, damage, layout and form IDs. */
#include "hbx-bytes.h"
#include "hbx-error.h"
#include "hbx-listing.h"
#include "hbx-plugin-layout.h"
#include "hbx-plugin-sample.h"
#include "hbx-test.h"
#include "plugin-bytes.h"

#define BPTD(form_id) make_record ("BPTD", form_id, 0, "EDID=E|" NAMED ("Head"))
#define OTHER(label, form_id) make_group (label, make_record (label, form_id, 0, "EDID=Other"))

/* A plugin being edited, and its file as last saved. */
typedef struct {
  GBytes *bytes;
  HbxSource *source;
  HbxPlugin *plugin;
  GPtrArray *records;
} Edit;

static void
edit_clear (Edit *self)
{
  g_bytes_unref (self->bytes);
  hbx_source_unref (self->source);
  hbx_plugin_free (self->plugin);
  g_ptr_array_unref (self->records);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Edit, edit_clear)

static void
edit_revert (Edit *self)
{
  g_ptr_array_set_size (self->records, 0);
  for (guint i = 0; i < self->plugin->records->len; i++)
    g_ptr_array_add (self->records, hbx_bptd_copy (self->plugin->records->pdata[i]));
}

/* Takes @bytes, as do the helpers below. */
static Edit
edit_open (GBytes *bytes)
{
  Edit self = { bytes, hbx_source_new_for_bytes (bytes), NULL,
                g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_bptd_unref) };
  g_autoptr (GError) error = NULL;

  self.plugin = hbx_plugin_read (self.source, &error);
  g_assert_no_error (error);
  edit_revert (&self);
  return self;
}

static void
edit_save (Edit *self)
{
  g_autoptr (GArray) layout = hbx_plugin_lay_out (self->plugin, self->records);

  g_bytes_unref (self->bytes);
  self->bytes = hbx_plugin_encode (self->plugin, self->records, self->source, NULL);
  hbx_source_unref (self->source);
  self->source = hbx_source_new_for_bytes (self->bytes);
  hbx_plugin_rebase (self->plugin, layout);
}

static void
assert_saves_as (Edit *self, GBytes *expected)
{
  edit_save (self);
  hbx_test_assert_same_bytes (self->bytes, expected);
  g_bytes_unref (expected);
}

/* Adds the record that BPTD() makes, and returns its form ID. */
static guint32
edit_add (Edit *self, guint position)
{
  HbxBptd *record = decode_record (0, "EDID=E|" NAMED ("Head"));

  g_assert_true (hbx_plugin_allocate_form_id (self->plugin, self->source, self->records,
                                              &record->header.form_id, NULL));
  g_ptr_array_insert (self->records, (int) position, record);
  return record->header.form_id;
}

static void
assert_refused (GBytes *bytes, HbxError code, const char *message)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_bytes (bytes);
  g_autoptr (GError) error = NULL;

  g_assert_null (hbx_plugin_read (source, &error));
  g_assert_error (error, HBX_ERROR, (int) code);
  hbx_test_assert_message (error, message);
  g_bytes_unref (bytes);
}

static void
test_detection (void)
{
  static const struct {
    float version;
    guint16 form_version;
    const char *masters;
    HbxGame game;
    const char *unsupported;
  } cases[] = {
    { 0.94F, 15, "MAST=Fallout3.esm|MAST=falloutnv.ESM", HBX_GAME_FALLOUTNV },
    { 1.34F, 15, "MAST=Fallout3.esm", HBX_GAME_FALLOUT3 },
    { 0.94F, 15, "", HBX_GAME_FALLOUT3 },
    { 1.32F, 15, "", HBX_GAME_FALLOUTNV },
    { 0.85F, 0, "", HBX_GAME_FALLOUT3 },
    { 0.94F, 40, "", HBX_GAME_SKYRIM },
    { 0.94F, 0, "", HBX_GAME_SKYRIM },
    { 1.70F, 43, "MAST=Skyrim.esm", HBX_GAME_SKYRIM },
    { 0.94F, 44, "MAST=Skyrim.esm", HBX_GAME_SKYRIMSE },
    { 1.71F, 0, "", HBX_GAME_SKYRIMSE },
    { 7.0F, 0, "", HBX_GAME_SKYRIM },
    { 0.94F, 0, "MAST=Fallout4.esm", HBX_GAME_FALLOUT4 },
    { 1.0F, 131, "", HBX_GAME_FALLOUT4 },
    { 0.95F, 0, "", HBX_GAME_FALLOUT4 },
    { 208.0F, 202, "", .unsupported = "Fallout 76" },
    { 0.96F, 555, "", .unsupported = "Starfield" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    GBytes *bytes =
        FILE_OF (make_header (cases[i].version, cases[i].form_version, 0, 0, 0, cases[i].masters));

    if (cases[i].unsupported != NULL) {
      assert_refused (bytes, HBX_ERROR_UNSUPPORTED, cases[i].unsupported);
    } else {
      g_auto (Edit) edit = edit_open (bytes);

      g_assert_cmpint (edit.plugin->game, ==, cases[i].game);
    }
  }
  assert_refused (g_bytes_new ("TES3", 4), HBX_ERROR_IRRELEVANT, "Morrowind");
  assert_refused (g_bytes_new ("TES4................HEDR", 24), HBX_ERROR_IRRELEVANT, "Oblivion");
}

static void
test_new_plugin (void)
{
  for (HbxGame game = HBX_GAME_FALLOUT3; game < HBX_N_GAMES; game++) {
    g_autoptr (HbxPlugin) plugin = hbx_plugin_new (game);
    g_auto (Edit) edit = edit_open (hbx_plugin_encode (plugin, plugin->records, NULL, NULL));

    g_assert_cmpint (edit.plugin->game, ==, game);
    g_assert_cmphex (edit_add (&edit, 0), ==, 0x01000800);
  }
}

/* A one-record file of which the u32 at @offset is @value. The record starts at 100. */
static GBytes *
make_altered (guint32 flags, gsize offset, guint32 value)
{
  GByteArray *file = JOIN (make_vegas_header (2, 0x800),
                           make_group ("BPTD", make_record ("BPTD", 0x1D, flags, "EDID=Name")));

  hbx_store_u32 (file->data + offset, value);
  return g_byte_array_free_to_bytes (file);
}

static void
test_damage_is_located (void)
{
  assert_refused (make_altered (0, 4, 9999), HBX_ERROR_DAMAGED, "file header, offset 0: cut");
  assert_refused (make_altered (0, 24, 0), HBX_ERROR_DAMAGED, "offset 24: HEDR");
  assert_refused (make_altered (0, 76, 0), HBX_ERROR_DAMAGED, "group header, offset 76: a group");
  assert_refused (make_altered (0, 80, 0), HBX_ERROR_DAMAGED, "offset 76: the group is smaller");
  assert_refused (make_altered (0, 80, 9999), HBX_ERROR_DAMAGED, "BPTD group, offset 76: cut");
  assert_refused (make_altered (0, 104, 99), HBX_ERROR_DAMAGED, "record 0000001D, offset 124");
  assert_refused (make_altered (0, 128, 99), HBX_ERROR_DAMAGED, "record 0000001D, offset 130");
  assert_refused (make_altered (HBX_RECORD_COMPRESSED, 124, 12), HBX_ERROR_DAMAGED, "compressed");
  assert_refused (make_altered (HBX_RECORD_COMPRESSED, 124, G_MAXUINT32), HBX_ERROR_LIMIT, "4 MiB");
}

static void
test_cut_and_altered (void)
{
  g_autoptr (GBytes) sample = hbx_sample_build_plugin ();
  gsize size = g_bytes_get_size (sample);
  guint whole = 0;

  for (gsize at = 0; at < size; at++) {
    guint8 *data = g_memdup2 (g_bytes_get_data (sample, NULL), size);
    g_autoptr (GBytes) altered = (data[at] ^= 0xFF, g_bytes_new_take (data, size));
    g_autoptr (GBytes) cut = g_bytes_new (data, at);
    g_autoptr (HbxSource) cut_source = hbx_source_new_for_bytes (cut);
    g_autoptr (HbxSource) source = hbx_source_new_for_bytes (altered);
    g_autoptr (HbxPlugin) shorter = hbx_plugin_read (cut_source, NULL);
    g_autoptr (HbxPlugin) plugin = hbx_plugin_read (source, NULL);

    whole += shorter != NULL;
    if (plugin != NULL) {
      g_autoptr (GBytes) saved = hbx_plugin_encode (plugin, plugin->records, source, NULL);

      hbx_test_assert_same_bytes (saved, altered);
    }
  }
  /* The header alone is a plugin. */
  g_assert_cmpuint (whole, ==, 1);
}

static void
test_other_groups_are_not_read (void)
{
  g_auto (Edit) edit = edit_open (FILE_OF (make_vegas_header (9, 0x800),
                                           make_group ("LAND", make_subrecords ("!FF")),
                                           OTHER ("CELL", 1), make_group ("BPTD", BPTD (2))));
  g_autoptr (GArray) layout = hbx_plugin_lay_out (edit.plugin, edit.records);

  g_assert_cmpuint (layout->len, ==, 3);
  g_assert_null (g_array_index (layout, HbxExtent, 1).bytes);
}

static void
test_new_group_and_undo (void)
{
  g_autoptr (GBytes) original = FILE_OF (make_vegas_header (77, 0x900), OTHER ("WEAP", 1),
                                         OTHER ("AVIF", 2), OTHER ("ADDN", 3));
  g_auto (Edit) edit = edit_open (g_bytes_ref (original));
  g_auto (Edit) plain = edit_open (FILE_OF (make_vegas_header (2, 0x800), OTHER ("WEAP", 1)));
  GByteArray *groups[] = { make_group ("BPTD", BPTD (0x01000900)),
                           make_group ("BPTD", BPTD (0x01000800)) };

  memset (groups[0]->data + 16, 0, 8);
  memset (groups[1]->data + 16, 0, 8);
  edit_add (&edit, 0);
  assert_saves_as (&edit, FILE_OF (make_vegas_header (79, 0x901), OTHER ("WEAP", 1), groups[0],
                                   OTHER ("AVIF", 2), OTHER ("ADDN", 3)));
  edit_revert (&edit);
  assert_saves_as (&edit, g_bytes_ref (original));

  edit_add (&plain, 0);
  assert_saves_as (&plain, FILE_OF (make_vegas_header (4, 0x801), OTHER ("WEAP", 1), groups[1]));
}

static void
test_repeated_groups (void)
{
  g_auto (Edit) edit = edit_open (
      FILE_OF (make_vegas_header (9, 0x800), make_group ("BPTD", BPTD (1)),
               make_group ("BPTD", NULL), OTHER ("WEAP", 2),
               make_group ("BPTD", JOIN (BPTD (3), OTHER ("MISC", 0x01000A00), BPTD (4)))));

  g_ptr_array_remove_index (edit.records, 0);
  edit_add (&edit, 2);
  assert_saves_as (&edit, FILE_OF (make_vegas_header (9, 0xA02), make_group ("BPTD", NULL),
                                   make_group ("BPTD", NULL), OTHER ("WEAP", 2),
                                   make_group ("BPTD", JOIN (BPTD (3), OTHER ("MISC", 0x01000A00),
                                                             BPTD (4), BPTD (0x01000A01)))));
}

static void
test_form_ids_step_past_those_in_use (void)
{
  /* Any index from the number of masters up is the file's own. */
  g_auto (Edit) edit = edit_open (FILE_OF (
      make_vegas_header (9, 0x10), OTHER ("WEAP", 0x00FFFFFF),
      make_group ("WRLD",
                  make_group ("CELL", JOIN (OTHER ("REFR", 1), OTHER ("REFR", 0x03001234))))));

  g_assert_cmphex (edit_add (&edit, 0), ==, 0x01001235);
  g_assert_cmphex (edit_add (&edit, 0), ==, 0x01001236);
}

static void
test_light_form_ids_run_out (void)
{
  GByteArray *records = g_byte_array_new ();
  g_autoptr (GError) error = NULL;
  guint32 form_id;

  for (guint32 id = 0x800; id <= 0xFFF; id++)
    if (id != 0x9AB)
      JOIN (records, make_record ("MISC", id, 0, "EDID=AnIdentifierToFillTheWindow"));
  {
    g_auto (Edit) edit = edit_open (
        FILE_OF (make_header (1.7F, 44, 0x200, 0, 0x1000, ""), make_group ("MISC", records)));

    g_assert_cmphex (edit_add (&edit, 0), ==, 0x9AB);
    g_assert_false (
        hbx_plugin_allocate_form_id (edit.plugin, edit.source, edit.records, &form_id, &error));
    g_assert_error (error, HBX_ERROR, HBX_ERROR_LIMIT);
  }
}

static void
test_json_nulls (void)
{
  static const char *const expected[] = {
    "\"editor_id\":null,\"model\":\"\",\"ragdoll\":null,\"parts\":[{\"name\":null,\"name_id\":298,",
    "\"damage_multiplier\":null,\"severable\":null,",
    "\"deleted\":true,\"parts\":[]",
  };
  g_auto (Edit) edit = edit_open (
      FILE_OF (make_header (1.7F, 43, 0x80, 3, 0x800, ""),
               make_group ("BPTD", JOIN (make_record ("BPTD", 1, 0, "MODL=|BPTN#2A010000|BPND#00"),
                                         make_record ("BPTD", 2, HBX_RECORD_DELETED, "")))));
  g_autoptr (GString) out = g_string_new (NULL);
  g_auto (HbxContents) contents = { .context = hbx_text_context_for_game (edit.plugin->game) };

  contents.plugin = hbx_plugin_file_new (edit.plugin, edit.plugin->records, NULL, contents.context);
  hbx_listing_append (out, "a.esp", &contents, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_nonnull (strstr (out->str, expected[i]));
}

static GByteArray *
make_random_group (GRand *rand)
{
  static const char *const labels[] = { "BPTD", "BPTD", "WEAP", "AVIF" };
  static const char *const items[] = { "EDID=E", "MODL#41", "MODT#01", "RAGA#01000000", "ZZZZ#00",
                                       "BPTN=N", "PNAM=",   "BPNN=B",  "BPND",          "BPND#00" };
  const char *label = labels[g_rand_int (rand) % G_N_ELEMENTS (labels)];
  GByteArray *records = g_byte_array_new ();

  for (int i = g_rand_int_range (rand, 0, 4); i > 0; i--) {
    g_autoptr (GString) description = g_string_new (NULL);
    guint32 flags = g_rand_boolean (rand) ? HBX_RECORD_COMPRESSED : 0;

    for (int j = g_rand_int_range (rand, 0, 12); j > 0; j--)
      g_string_append_printf (description, "%s|", items[g_rand_int (rand) % G_N_ELEMENTS (items)]);
    JOIN (records,
          make_record (label, 0x01FFF000 + g_rand_int (rand) % 999, flags, description->str));
  }
  return make_group (label, records);
}

static void
edit_at_random (Edit *self, GRand *rand)
{
  guint index = g_rand_int (rand) % (self->records->len + 1);

  if (index == self->records->len || g_rand_int_range (rand, 0, 4) == 0)
    edit_add (self, index);
  else if (g_rand_boolean (rand))
    g_ptr_array_remove_index (self->records, index);
  else
    set_field (self->records->pdata[index], HBX_NO_PART, "editor_id", "Changed");
}

/* Each save reads back as the records that went in, and the first list gives the first bytes. */
static void
assert_round_trips (GBytes *original, GRand *rand)
{
  g_auto (Edit) edit = edit_open (g_bytes_ref (original));

  assert_saves_as (&edit, g_bytes_ref (original));
  for (int step = 0; step < 4; step++) {
    g_auto (Edit) reread =
        (edit_at_random (&edit, rand), edit_save (&edit), edit_open (g_bytes_ref (edit.bytes)));

    g_assert_cmpuint (reread.records->len, ==, edit.records->len);
    for (guint i = 0; i < edit.records->len; i++)
      g_assert_true (hbx_bptd_equal (reread.records->pdata[i], edit.records->pdata[i]));
  }
  edit_revert (&edit);
  assert_saves_as (&edit, original);
}

static void
test_generated_round_trips (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (int round = 0; round < 200; round++) {
    GByteArray *file = make_vegas_header (g_rand_int (rand) % 3, g_rand_int (rand));

    for (int i = g_rand_int_range (rand, 0, 6); i > 0; i--)
      JOIN (file, make_random_group (rand));
    assert_round_trips (g_byte_array_free_to_bytes (file), rand);
  }
}

static void
test_corpus_round_trips (void)
{
  g_autoptr (GPtrArray) paths = hbx_test_corpus_files ("plugins");
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (guint i = 0; i < paths->len; i++)
    assert_round_trips (hbx_test_read (g_ptr_array_index (paths, i)), rand);
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/plugin/detection", test_detection);
  g_test_add_func ("/plugin/new", test_new_plugin);
  g_test_add_func ("/plugin/damage-is-located", test_damage_is_located);
  g_test_add_func ("/plugin/cut-and-altered", test_cut_and_altered);
  g_test_add_func ("/plugin/other-groups-are-not-read", test_other_groups_are_not_read);
  g_test_add_func ("/plugin/new-group-and-undo", test_new_group_and_undo);
  g_test_add_func ("/plugin/repeated-groups", test_repeated_groups);
  g_test_add_func ("/plugin/form-ids/step-past", test_form_ids_step_past_those_in_use);
  g_test_add_func ("/plugin/form-ids/light", test_light_form_ids_run_out);
  g_test_add_func ("/plugin/json-nulls", test_json_nulls);
  g_test_add_func ("/plugin/round-trips/generated", test_generated_round_trips);
  g_test_add_func ("/plugin/round-trips/corpus", test_corpus_round_trips);
  return g_test_run ();
}
