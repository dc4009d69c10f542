/* One record: its parts, and all that an edit must leave alone. */
#include "hbx-bptd-field.h"
#include "hbx-part-fields.h"
#include "hbx-test.h"
#include "plugin-bytes.h"

#define MIXED "EDID=Dog|" NAMED ("Head") "|" UNNAMED ("Spine") "|" NAMED ("Tail") "|RAGA#01000000"

static void
test_named_and_unnamed (void)
{
  g_autoptr (HbxBptd) record = decode_record (0, MIXED);
  g_autoptr (HbxBptd) posed = decode_record (0, "BPTN=A|PNAM=a|BPNN=1|PNAM=b|BPNN=2|BPNN=3");

  g_assert_cmpint (record->n_parts, ==, 3);
  assert_field (record, 0, "name", "Head");
  assert_field (record, 1, "name", NULL);
  assert_field (record, 1, "node", "Spine");
  assert_field (record, 2, "name", "Tail");

  g_assert_cmpint (posed->n_parts, ==, 3);
  assert_field (posed, 1, "pose_matching", "b");
  assert_field (posed, 1, "node", "2");
  assert_field (posed, 2, "pose_matching", NULL);
}

static void
test_duplicate_keeps_every_part (void)
{
  g_autoptr (HbxBptd) record = decode_record (0, MIXED);
  g_autoptr (HbxBptd) copy = hbx_bptd_duplicate (record, 0x01000800);

  assert_field (copy, HBX_NO_PART, "form_id", "01000800");
  g_assert_cmpuint (copy->header.revision, ==, 0);
  copy->header = record->header;
  assert_record (copy, 0, MIXED);
  set_field (copy, 1, "node", "Neck");
  assert_record (record, 0, MIXED);
}

static void
test_absent_empty_and_filled (void)
{
  g_autoptr (HbxBptd) record = decode_record (0, "BPNN=A|BPNT=|BPNN=B|BPNN=C|BPNT#");

  assert_field (record, 0, "vats_target", "");
  assert_field (record, 1, "vats_target", NULL);
  assert_field (record, 2, "vats_target", "");
  g_assert_false (hbx_field_equal (hbx_bptd_find_field ("vats_target"), record, 0, record, 1));
  for (int part = 0; part < 3; part++) {
    set_field (record, part, "vats_target", "");
    set_field (record, part, "node", "D");
  }
  assert_record (record, 0, "BPNN=D|BPNT=|BPNN=D|BPNN=D|BPNT#");
}

/* Unknown and repeated subrecords, a missing terminator, bytes after one, and a needless XXXX. */
#define ODD(name)                                                                                  \
  "ZZZZ#01|RAGA#00000000|BPTN=" name "|BPNN#4142|NAM4#41004243|BPND|BPND#00|QQQQ#|"                \
  "XXXX#02000000|!42504E5407004100|EDID=Late"

static void
test_oddities_are_kept (void)
{
  g_autoptr (HbxBptd) record = decode_record (0, ODD ("Head"));

  g_assert_cmpint (record->n_parts, ==, 1);
  assert_field (record, 0, "node", "AB");
  assert_field (record, 0, "gore_bone", "A");
  assert_field (record, 0, "vats_target", "A");
  assert_field (record, 0, "editor_id", "Late");
  set_field (record, 0, "node", "AB");
  set_field (record, 0, "gore_bone", "A");
  set_field (record, 0, "ragdoll", "none");
  set_field (record, 0, "name", "Skull");
  assert_record (record, 0, ODD ("Skull"));
}

static void
test_long_text_gets_xxxx (void)
{
  g_autoptr (HbxBptd) record = decode_record (0, "BPTN=A");
  g_autoptr (GByteArray) start = make_subrecords ("XXXX#00000100|BPTN#");
  g_autoptr (GByteArray) out = g_byte_array_new ();
  g_autofree char *text = g_strnfill (65535, 'x');

  set_field (record, 0, "name", text);
  hbx_bptd_encode (record, out);
  g_assert_cmpuint (out->len, ==, 24 + start->len + 65536);
  g_assert_cmpmem (out->data + 24, start->len, start->data, start->len);
  set_field (record, 0, "name", "B");
  assert_record (record, 0, "BPTN=B");
}

static void
test_compressed (void)
{
  g_autoptr (HbxBptd) record = decode_record (HBX_RECORD_COMPRESSED, MIXED);
  g_autoptr (GByteArray) out = g_byte_array_new ();
  g_autoptr (HbxBptd) reread = NULL;
  g_autoptr (GBytes) stored = NULL;
  HbxRecordHeader header;

  set_field (record, 2, "name", "Stump");
  hbx_bptd_encode (record, out);
  header = hbx_record_header_load (out->data);
  g_assert_cmphex (header.flags, ==, HBX_RECORD_COMPRESSED);
  stored = g_bytes_new (out->data + 24, header.size);
  reread = hbx_bptd_decode (&header, stored, 0, HBX_GAME_FALLOUTNV, FALSE, NULL);
  assert_field (reread, 2, "name", "Stump");

  set_field (record, 2, "name", "Tail");
  assert_record (record, HBX_RECORD_COMPRESSED, MIXED);
}

static void
test_subrecords_go_to_their_usual_place (void)
{
  g_autoptr (HbxBptd) record = decode_record (0, "BPNN=A|BPND|BPNN=B|BPND");

  set_field (record, 1, "gore_bone", "G");
  set_field (record, 1, "pose_matching", "P");
  set_field (record, 1, "name", "N");
  set_field (record, 0, "vats_target", "V");
  set_field (record, 0, "ragdoll", "1F");
  set_field (record, 0, "model", "M");
  set_field (record, 0, "editor_id", "E");
  assert_record (record, 0,
                 "EDID=E|MODL=M|BPNN=A|BPNT=V|BPND|BPTN=N|PNAM=P|BPNN=B|BPND|NAM4=G|RAGA#1F000000");
  set_field (record, 0, "ragdoll", "none");
  set_field (record, 1, "pose_matching", NULL);
  assert_record (record, 0, "EDID=E|MODL=M|BPNN=A|BPNT=V|BPND|BPTN=N|BPNN=B|BPND|NAM4=G");
}

static void
test_texture_hashes (void)
{
  g_autoptr (HbxBptd) record =
      decode_record (0, "MODL=a|MODT#01|BPNN=|NAM1=x|NAM5#0102|BPNN=|NAM1=x|NAM5#03|BPNN=|NAM1=x");

  set_field (record, 0, "model", "b");
  set_field (record, 0, "limb_model", "y");
  set_field (record, 1, "limb_model", "x");
  set_field (record, 2, "limb_model", "y");
  assert_record (record, 0, "MODL=b|MODT#01|BPNN=|NAM1=y|NAM5#|BPNN=|NAM1=x|NAM5#03|BPNN=|NAM1=y");
}

#define ZERO "00000000"
#define ONE "0000803F"
#define NEW_PART                                                                                   \
  "|BPNN=|BPNT=|BPNI=|BPND#" ONE "000005FF64000000" ZERO ZERO ZERO ONE ZERO ZERO ZERO ONE ZERO     \
      ZERO ZERO ZERO ZERO ZERO ZERO ZERO ZERO ONE "|NAM1=|NAM4=|NAM5#"

static void
test_new_part (void)
{
  g_autoptr (HbxBptd) empty = decode_record (0, "EDID=E|RAGA#01000000");
  g_autoptr (HbxBptd) record = decode_record (0, "BPTN=A|BPNN=a|BPNN=b");

  hbx_bptd_add_part (empty, 0);
  assert_record (empty, 0, "EDID=E|BPTN=" NEW_PART "|RAGA#01000000");

  record->localized = TRUE;
  hbx_bptd_add_part (record, hbx_bptd_get_new_part_index (record));
  assert_record (record, 0, "BPTN=A|BPNN=a|BPTN#" ZERO NEW_PART "|BPNN=b");

  hbx_bptd_insert_part_copy (empty, 1, record, 0);
  assert_field (empty, 1, "name", "");
  assert_field (empty, 1, "node", "a");
}

static void
test_rearranging (void)
{
  g_autoptr (HbxBptd) record = decode_record (0, "EDID=E|BPTN=A|BPNN=a|ZZZZ#|BPNN=b|RAGA#01000000");

  hbx_bptd_move_part (record, 0, 1);
  assert_record (record, 0, "EDID=E|BPNN=b|BPTN=A|BPNN=a|ZZZZ#|RAGA#01000000");
  hbx_bptd_insert_part_copy (record, 2, record, 0);
  assert_record (record, 0, "EDID=E|BPNN=b|BPTN=A|BPNN=a|ZZZZ#|BPNN=b|RAGA#01000000");
  hbx_bptd_remove_part (record, 1);
  assert_record (record, 0, "EDID=E|BPNN=b|BPNN=b|RAGA#01000000");
  g_assert_cmpint (record->n_parts, ==, 2);
}

/* Against a list of each part's description. */
static void
test_random_rearranging (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (HbxBptd) record = decode_record (0, MIXED);
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  g_ptr_array_add (parts, (gpointer) NAMED ("Head"));
  g_ptr_array_add (parts, (gpointer) UNNAMED ("Spine"));
  g_ptr_array_add (parts, (gpointer) NAMED ("Tail"));
  for (int round = 0; round < 300; round++) {
    int from = g_rand_int_range (rand, 0, record->n_parts);
    int to = g_rand_int_range (rand, 0, record->n_parts);
    int action = g_rand_int_range (rand, 0, 3);
    g_autoptr (GString) expected = g_string_new ("EDID=Dog|");

    if (action == 0) {
      hbx_bptd_move_part (record, from, to);
      g_ptr_array_insert (parts, to, g_ptr_array_remove_index (parts, from));
    } else if (action == 1 && record->n_parts > 8) {
      hbx_bptd_remove_part (record, from);
      g_ptr_array_remove_index (parts, from);
    } else {
      hbx_bptd_insert_part_copy (record, to + 1, record, from);
      g_ptr_array_insert (parts, to + 1, g_ptr_array_index (parts, from));
    }
    for (guint i = 0; i < parts->len; i++)
      g_string_append_printf (expected, "%s|", (const char *) g_ptr_array_index (parts, i));
    assert_record (record, 0, g_string_append (expected, "RAGA#01000000")->str);
  }
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/bptd/named-and-unnamed", test_named_and_unnamed);
  g_test_add_func ("/bptd/duplicate-keeps-every-part", test_duplicate_keeps_every_part);
  g_test_add_func ("/bptd/absent-empty-and-filled", test_absent_empty_and_filled);
  g_test_add_func ("/bptd/oddities-are-kept", test_oddities_are_kept);
  g_test_add_func ("/bptd/long-text-gets-xxxx", test_long_text_gets_xxxx);
  g_test_add_func ("/bptd/compressed", test_compressed);
  g_test_add_func ("/bptd/usual-place", test_subrecords_go_to_their_usual_place);
  g_test_add_func ("/bptd/texture-hashes", test_texture_hashes);
  /* This one spells out the bytes of the real schema. */
  if (hbx_test_get_bpnd_size () == 84)
    g_test_add_func ("/bptd/new-part", test_new_part);
  g_test_add_func ("/bptd/rearranging", test_rearranging);
  g_test_add_func ("/bptd/random-rearranging", test_random_rearranging);
  return g_test_run ();
}
