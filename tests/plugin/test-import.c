/* Carrying records, parts and fields between plugins. */
#include "hbx-odd-plugin.h"
#include "hbx-open.h"
#include "hbx-part-fields.h"
#include "hbx-record-copy.h"
#include "hbx-test.h"
#include "plugin-bytes.h"

#define ROUNDS 150
#define N_IDS 9 /* in a random record */
#define PLAIN "EDID=Plain|" NAMED ("Head")

/* In load order. */
static const char *const pool[] = { "FalloutNV.esm", "A.esm", "B.esm", "C.esm",
                                    "D.esp",         "E.esp", "F.esp", "Source.esp" };
static const char *const references[] = { "explode_debris",       "explode_explosion",
                                          "sever_debris",         "sever_explosion",
                                          "sever_impact_dataset", "explode_impact_dataset" };

static guint
get_offset (const char *key)
{
  return hbx_schema_find_place (hbx_schema_get (HBX_GAME_FALLOUTNV), hbx_bptd_find_field (key))
      ->offset;
}

/* A bare BPND counts up from 1, which gives each form ID in it its object. */
static void
assert_reference (gpointer record, int part, const char *key, guint owner)
{
  guint at = get_offset (key);
  g_autofree char *text = g_strdup_printf ("%02X%02X%02X%02X", owner, at + 3, at + 2, at + 1);

  assert_field (hbx_plugin_item_get_bptd (record), part, key, text);
}
/* @masters is names between spaces. Takes @body. */
static HbxPluginDocument *
open_plugin (const char *name, guint16 version, guint32 flags, const char *masters,
             GByteArray *body)
{
  g_auto (GStrv) names = g_strsplit (masters, " ", -1);
  g_autoptr (GString) header = g_string_new ("CNAM=me");
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *path = NULL;
  HbxDocument *document;

  for (GStrv master = names; *master != NULL; master++)
    g_string_append_printf (header, "|MAST=%s|DATA#0100000000000000", *master);
  g_string_append (header, "|INTV#01000000");
  bytes = FILE_OF (make_header (1.34F, version, flags, 2, 0x800, header->str), body);
  path = hbx_test_write (name, bytes);
  document = hbx_test_open (path, HBX_GAME_DETECT, NULL, NULL);
  g_assert_nonnull (document);
  return HBX_PLUGIN_DOCUMENT (document);
}

static GByteArray *
one_record (guint32 form_id, const char *description)
{
  return make_group ("BPTD", make_record ("BPTD", form_id, 0, description));
}

static HbxPluginDocument *
open_vegas (const char *name, const char *masters, guint32 form_id, const char *description)
{
  return open_plugin (name, 15, 0, masters, one_record (form_id, description));
}

static gpointer
get_item (GListModel *list, guint position)
{
  g_autoptr (GObject) item = g_list_model_get_item (list, position);

  return item;
}

static gpointer
get_record (HbxPluginDocument *document, guint position)
{
  return get_item (hbx_plugin_document_get_records (document), position);
}

static gboolean
override_first (HbxPluginDocument *target, HbxPluginDocument *source, GError **error)
{
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (source);
  HbxVersion version = { file, hbx_plugin_item_get_bptd (get_record (source, 0)) };

  return hbx_copy_override (target, &version, 1, error);
}

static GBytes *
dup_bytes (HbxPluginDocument *document)
{
  return hbx_document_dup_bytes (HBX_DOCUMENT (document), NULL);
}

static void
assert_bytes (HbxPluginDocument *document, GBytes *expected)
{
  g_autoptr (GBytes) bytes = dup_bytes (document);

  hbx_test_assert_same_bytes (bytes, expected);
}

static HbxPlugin *
reread (HbxPluginDocument *document)
{
  g_autoptr (GBytes) bytes = dup_bytes (document);
  g_autoptr (HbxSource) source = hbx_source_new_for_bytes (bytes);

  return hbx_plugin_read (source, NULL);
}

static char *
random_masters (GRand *random, gsize choices)
{
  GString *masters = g_string_new (pool[0]);

  for (gsize i = 1; i < choices; i++)
    if (g_rand_boolean (random))
      g_string_append_printf (masters, " %s", pool[i]);
  return g_string_free (masters, FALSE);
}

/* Top bytes run past the number of masters, and some references are none. */
static HbxPluginDocument *
open_random (GRand *random, const char *name, gsize choices, guint32 object)
{
  g_autofree char *masters = random_masters (random, choices);
  guint32 ids[N_IDS];
  g_autofree char *bpnd = g_strnfill ((gsize) 2 * hbx_test_get_bpnd_size (), '1');
  g_autofree char *description = NULL;

  for (int i = 0; i < N_IDS; i++) {
    guint32 owner = g_rand_int_range (random, 0, 10);

    ids[i] = owner == 9 ? 0 : GUINT32_SWAP_LE_BE (owner << 24 | (0x900 + i));
  }
  for (gsize i = 0; i < G_N_ELEMENTS (references); i++) {
    char digits[9];

    g_snprintf (digits, sizeof digits, "%08X", ids[1 + i]);
    memcpy (bpnd + (gsize) 2 * get_offset (references[i]), digits, 8);
  }
  description = g_strdup_printf (
      "EDID=R%X|MODS#0100000002000000AABB%08X07000000|BPTN=Head|BPNN=Neck|BPND#%s|RAGA#%08X",
      object, ids[0], bpnd, ids[7]);

  return open_vegas (name, masters, (guint32) g_rand_int_range (random, 0, 9) << 24 | object,
                     description);
}

/* Each of a record's references as "file:object", read straight from its bytes. */
static char *
describe (const HbxPlugin *plugin, const char *name, guint position)
{
  const HbxBptd *record = plugin->records->pdata[position];
  const guint8 *mods = g_bytes_get_data (hbx_bptd_get_subrecord (record, -1, "MODS"), NULL);
  const guint8 *raga = g_bytes_get_data (hbx_bptd_get_subrecord (record, -1, "RAGA"), NULL);
  const guint8 *bpnd = g_bytes_get_data (hbx_bptd_get_subrecord (record, 0, "BPND"), NULL);
  guint32 ids[N_IDS] = { record->header.form_id, hbx_load_u32 (mods + 10), hbx_load_u32 (raga) };
  GString *out = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (references); i++)
    ids[3 + i] = hbx_load_u32 (bpnd + get_offset (references[i]));
  for (int i = 0; i < N_IDS; i++) {
    guint owner = ids[i] >> 24;

    g_string_append_printf (
        out, "%s:%X ", owner < plugin->masters->len ? (char *) plugin->masters->pdata[owner] : name,
        ids[i] & 0xFFFFFF);
  }
  return g_string_free (out, FALSE);
}

static void
assert_same_meaning (const HbxPlugin *after, guint position, HbxPluginDocument *before)
{
  g_autofree char *actual = describe (after, "Target.esp", position);
  g_autofree char *expected = describe (hbx_plugin_document_get_plugin (before),
                                        hbx_document_get_title (HBX_DOCUMENT (before)), 0);

  g_assert_cmpstr (actual, ==, expected);
}

/* The files that @earlier also lists are in the same order in @masters. */
static void
assert_order_kept (GPtrArray *masters, HbxPluginDocument *earlier)
{
  const GPtrArray *list = hbx_plugin_document_get_plugin (earlier)->masters;
  guint next = 0, index;

  for (guint i = 0; i < list->len; i++) {
    if (g_ptr_array_find_with_equal_func (masters, list->pdata[i], g_str_equal, &index)) {
      g_assert_cmpuint (index, >=, next);
      next = index + 1;
    }
  }
}

static void
test_random_masters (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr (HbxPluginDocument) source = open_random (random, "Source.esp", 7, 0x800);
    g_autoptr (HbxPluginDocument) target = open_random (random, "Target.esp", 8, 0x801);
    g_autoptr (GBytes) before = dup_bytes (target);
    g_autoptr (GBytes) changed = NULL;
    g_autoptr (HbxPlugin) after = NULL;

    g_assert_true (override_first (target, source, NULL));
    changed = dup_bytes (target);
    after = reread (target);
    g_assert_true (override_first (target, source, NULL));
    hbx_document_undo (HBX_DOCUMENT (target));
    assert_bytes (target, before);
    g_assert_false (hbx_document_get_can_undo (HBX_DOCUMENT (target)));

    g_assert_cmpuint (after->records->len, ==, 2);
    assert_same_meaning (after, 0, target);
    assert_same_meaning (after, 1, source);
    assert_order_kept (after->masters, target);
    assert_order_kept (after->masters, source);
    hbx_document_redo (HBX_DOCUMENT (target));
    assert_bytes (target, changed);
  }
}

static void
assert_refused (HbxPluginDocument *target, HbxPluginDocument *source, gboolean needs_patch,
                const char *message)
{
  g_autoptr (GBytes) before = dup_bytes (target);
  g_autoptr (GError) error = NULL;

  g_assert_false (override_first (target, source, &error));
  hbx_test_assert_message (error, message);
  g_assert_cmpint (error->domain == HBX_COPY_ERROR, ==, needs_patch);
  g_assert_false (hbx_document_get_can_undo (HBX_DOCUMENT (target)));
  assert_bytes (target, before);
  g_object_unref (target);
}

static void
test_refusals (void)
{
  g_autoptr (HbxPluginDocument) mod = open_vegas ("Mod.esp", "FalloutNV.esm base.ESM", 0x1D, PLAIN);
  g_autoptr (HbxPluginDocument) odd = open_vegas ("Odd.esp", "A.esm", 0x1D, "BPNN=a|BPND#01");
  g_autoptr (HbxPluginDocument) unsaved = hbx_plugin_document_new_empty (HBX_GAME_FALLOUTNV);
  g_autoptr (HbxPluginDocument) light =
      open_plugin ("Light.esp", 44, 0x200, "Skyrim.esm", one_record (0x1D, PLAIN));
  g_autoptr (HbxPluginDocument) localized =
      open_plugin ("Loc.esp", 44, 0x80, "Skyrim.esm", one_record (0x1D, "BPTN#07000000|BPND"));
  g_autoptr (GString) many = g_string_new ("FalloutNV.esm");
  GByteArray *weapons = make_group ("WEAP", make_record ("WEAP", 0x01000800, 0, "EDID=Gun"));

  for (int i = 1; i < 254; i++)
    g_string_append_printf (many, " %d.esm", i);
  g_assert_nonnull (hbx_plugin_document_add_record (unsaved, NULL));

  assert_refused (open_plugin ("Guns.esp", 15, 0, "FalloutNV.esm", weapons), mod, TRUE, "other");
  assert_refused (open_vegas ("Base.esm", "FalloutNV.esm", 0x1E, PLAIN), mod, TRUE, "load before");
  assert_refused (g_object_ref (odd), mod, TRUE, "unknown layout");
  assert_refused (open_plugin ("L.esp", 44, 0x80, "Skyrim.esm", make_group ("BPTD", NULL)), light,
                  TRUE, "string tables");
  assert_refused (g_object_ref (mod), odd, FALSE, "unknown layout");
  assert_refused (g_object_ref (mod), unsaved, FALSE, "no file yet");
  assert_refused (g_object_ref (mod), light, FALSE, "does not fit");
  assert_refused (g_object_ref (light), localized, FALSE, "string table");
  assert_refused (hbx_plugin_document_new_empty (HBX_GAME_SKYRIM), light, FALSE, "light plugin");
  assert_refused (open_vegas ("Full.esp", many->str, 0x1E, PLAIN), mod, FALSE, "254 masters");
}

static void
test_text (void)
{
  g_autoptr (HbxPluginDocument) source = open_vegas ("Mod.esp", "FalloutNV.esm", 0x1D, "BPTN#C300");
  g_autoptr (HbxPluginDocument) patch = NULL;
  GBytes *name;

  hbx_document_set_text_choice (HBX_DOCUMENT (source),
                                (HbxTextChoice){ HBX_ENCODING_1251, HBX_LANGUAGE_ANY });
  assert_refused (hbx_plugin_document_new_empty (HBX_GAME_FALLOUTNV), source, FALSE, "Г");
  patch = hbx_copy_new_patch (
      hbx_text_context_new (HBX_GAME_FALLOUTNV, HBX_GAME_FALLOUTNV,
                            (HbxTextChoice){ HBX_ENCODING_UTF8, HBX_LANGUAGE_ANY }, NULL));
  g_assert_true (override_first (patch, source, NULL));
  name = hbx_bptd_get_subrecord (hbx_plugin_item_get_bptd (get_record (patch, 0)), 0, "BPTN");
  g_assert_cmpmem (g_bytes_get_data (name, NULL), g_bytes_get_size (name), "Г", sizeof "Г");
}

static void
test_parts_and_fields (void)
{
  const HbxField *debris = hbx_bptd_find_field ("sever_debris");
  g_autoptr (HbxPluginDocument) source = open_vegas ("Mod.esp", "FalloutNV.esm", 0x1D, PLAIN);
  g_autoptr (HbxPluginDocument) target =
      open_vegas ("Mine.esp", "FalloutNV.esm", 0x01000800, "EDID=Mine|" NAMED ("Arm"));
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (source);
  g_autoptr (GBytes) before = dup_bytes (target);
  HbxVersion from = { file, hbx_plugin_item_get_bptd (get_record (source, 0)) };
  gpointer record = get_record (target, 0);
  gpointer arm = get_item (hbx_plugin_record_get_parts (record), 0);
  gpointer added;

  g_assert_true (hbx_copy_field (target, arm, debris, from, 0, NULL));
  assert_reference (record, 0, "sever_debris", 1);
  assert_reference (record, 0, "sever_explosion", 2);
  assert_field (hbx_plugin_item_get_bptd (record), 0, "form_id", "02000800");
  added = hbx_plugin_document_add_record (target, NULL);
  assert_field (hbx_plugin_item_get_bptd (added), 0, "form_id", "02000801");
  hbx_document_undo (HBX_DOCUMENT (target));
  hbx_document_undo (HBX_DOCUMENT (target));
  assert_bytes (target, before);

  g_assert_nonnull (hbx_copy_insert_part (target, record, from, 0, NULL));
  assert_reference (record, 1, "sever_explosion", 1);
  g_assert_true (hbx_copy_replace_part (target, arm, from, 0, NULL));
  assert_field (hbx_plugin_item_get_bptd (arm), 0, "name", "Head");
  hbx_document_undo (HBX_DOCUMENT (target));
  hbx_document_undo (HBX_DOCUMENT (target));
  assert_bytes (target, before);
}

static void
test_replace (void)
{
  g_autoptr (HbxPluginDocument) source = open_vegas ("Mod.esp", "FalloutNV.esm", 0x1D, PLAIN);
  g_autoptr (HbxPluginDocument) target =
      open_vegas ("Mine.esp", "FalloutNV.esm", 0x1D, NAMED ("Arm") "|" NAMED ("Leg"));
  GListModel *parts = hbx_plugin_record_get_parts (get_record (target, 0));
  g_autoptr (GError) error = NULL;

  g_assert_true (override_first (target, source, NULL));
  g_assert_null (get_record (target, 1));
  g_assert_cmpuint (g_list_model_get_n_items (parts), ==, 1);
  assert_field (hbx_plugin_item_get_bptd (get_item (parts, 0)), 0, "name", "Head");
  g_assert_false (hbx_document_save (HBX_DOCUMENT (target),
                                     hbx_document_get_path (HBX_DOCUMENT (source)), 0, &error));
  hbx_test_assert_message (error, "its own master");
  hbx_document_undo (HBX_DOCUMENT (target));
  assert_field (hbx_plugin_item_get_bptd (get_item (parts, 1)), 1, "name", "Leg");
}

static void
test_unused_master_is_removed (void)
{
  g_autoptr (HbxPluginDocument) document =
      open_vegas ("Mod.esp", "FalloutNV.esm A.esm B.esm C.esm", 0x04000800, "EDID=A|RAGA#00090002");
  g_autoptr (HbxPluginDocument) without =
      open_vegas ("Less.esp", "FalloutNV.esm B.esm C.esm", 0x03000800, "EDID=A|RAGA#00090001");
  g_autoptr (GBytes) before = hbx_document_dup_bytes (HBX_DOCUMENT (document), NULL);
  g_autoptr (GBytes) after = hbx_document_dup_bytes (HBX_DOCUMENT (without), NULL);
  g_autoptr (GArray) unused = hbx_plugin_document_find_unused_masters (document);

  g_assert_cmpmem (unused->data, unused->len * sizeof (guint), ((guint[]){ 1, 3 }),
                   2 * sizeof (guint));
  g_assert_true (hbx_plugin_document_remove_master (document, 1, NULL));
  hbx_test_assert_plugin_holds (document, after);
  hbx_document_undo (HBX_DOCUMENT (document));
  hbx_test_assert_plugin_holds (document, before);
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/import/random-masters", test_random_masters);
  g_test_add_func ("/import/refusals", test_refusals);
  g_test_add_func ("/import/text", test_text);
  g_test_add_func ("/import/parts-and-fields", test_parts_and_fields);
  g_test_add_func ("/import/replace", test_replace);
  g_test_add_func ("/import/unused-master-is-removed", test_unused_master_is_removed);
  return g_test_run ();
}
