/* The field table, and typed text going in and out of it. */
#include "hbx-bptd-field.h"
#include "hbx-bytes.h"
#include "hbx-error.h"
#include "hbx-part-fields.h"
#include "hbx-part-names.h"
#include "hbx-test.h"
#include "plugin-bytes.h"

#define BPND_SIZE 84

static const HbxTextContext vegas = { HBX_GAME_FALLOUTNV, HBX_GAME_FALLOUTNV,
                                      .encoding = HBX_ENCODING_1252 };

static const guint8 *
get_bpnd (const HbxBptd *record)
{
  return g_bytes_get_data (hbx_bptd_get_subrecord (record, 0, "BPND"), NULL);
}

static HbxBptd *
new_with_bpnd (const guint8 *data)
{
  HbxBptd *record = decode_record (0, NAMED ("Head"));
  g_autoptr (GBytes) bytes = g_bytes_new (data, BPND_SIZE);

  hbx_bptd_set_subrecord (record, 0, "BPND", bytes);
  return record;
}

static void
assert_refused (HbxBptd *record, const char *key, const char *text, const char *reason)
{
  g_autoptr (HbxBptd) before = hbx_bptd_copy (record);
  g_autoptr (GError) error = NULL;

  g_assert_false (hbx_field_parse (hbx_bptd_find_field (key), record, 0, text, vegas, &error));
  g_assert_error (error, HBX_ERROR, HBX_ERROR_VALUE);
  hbx_test_assert_message (error, reason);
  g_assert_true (hbx_bptd_equal (record, before));
}

/* The fields in the order of their bytes, each with a value that is told apart there. */
static void
test_layout (void)
{
  /* clang-format off */
  static const char *const values[][3] = {
    { "damage_multiplier", "0.1", "CDCCCC3D" }, { "explodable", "true", "08" },
    { "part_type", "13 Brain", "0D" }, { "health_percent", "200", "C8" },
    { "actor_value", "-1 None", "FF" }, { "to_hit_chance", "7", "07" },
    { "explode_chance", "9", "09" }, { "explode_debris_count", "65534", "FEFF" },
    { "explode_debris", "FF000001", "010000FF" }, { "explode_explosion", "00000002", "02000000" },
    { "tracking_max_angle", "90", "0000B442" }, { "explode_debris_scale", "2", "00000040" },
    { "sever_debris_count", "-2", "FEFFFFFF" }, { "sever_debris", "00000003", "03000000" },
    { "sever_explosion", "00000004", "04000000" }, { "sever_debris_scale", "4", "00008040" },
    { "gore_translate_x", "8", "00000041" }, { "gore_translate_y", "16", "00008041" },
    { "gore_translate_z", "-32", "000000C2" }, { "gore_rotate_x", "90", "DB0FC93F" },
    { "gore_rotate_y", "180", "DB0F4940" }, { "gore_rotate_z", "-45", "DB0F49BF" },
    { "sever_impact_dataset", "00000005", "05000000" },
    { "explode_impact_dataset", "00000006", "06000000" },
    { "sever_decal_count", "10", "0A" }, { "explode_decal_count", "11", "0B" "0000" },
    { "limb_scale", "0.5", "0000003F" },
  };
  /* clang-format on */
  g_autoptr (HbxBptd) record = new_with_bpnd ((guint8[BPND_SIZE]){ 0 });
  g_autoptr (GString) hex = g_string_new ("!");
  g_autoptr (GByteArray) expected = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++) {
    set_field (record, 0, values[i][0], values[i][1]);
    g_string_append (hex, values[i][2]);
  }
  expected = make_subrecords (hex->str);
  g_assert_cmpmem (get_bpnd (record), BPND_SIZE, expected->data, expected->len);
  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    assert_field (record, 0, values[i][0], values[i][1]);
}

static void
test_flag_changes_one_bit (void)
{
  static const char *const keys[] = { "severable",      "ik_data",    "ik_biped",
                                      "explodable",     "ik_is_head", "ik_head_tracking",
                                      "absolute_chance" };

  for (guint flags = 0; flags < 256; flags++) {
    for (guint bit = 0; bit < G_N_ELEMENTS (keys); bit++) {
      guint8 data[BPND_SIZE] = { [4] = flags };
      g_autoptr (HbxBptd) record = new_with_bpnd (data);

      set_field (record, 0, keys[bit], (flags & 1U << bit) != 0 ? "no" : "yes");
      data[4] ^= 1U << bit;
      g_assert_cmpmem (get_bpnd (record), BPND_SIZE, data, sizeof data);
    }
  }
}

static HbxBptd *
new_random (GRand *rand)
{
  /* NaNs, infinities, -0, the extremes, and an angle one bit away from 90°. */
  static const guint32 odd[] = { 0x7FC00000, 0xFF800123, 0x7F800000, 0xFF800000,
                                 0x80000000, 0x00000001, 0x7F7FFFFF, 0x3FC90FDA };
  guint8 data[BPND_SIZE];

  for (gsize at = 0; at < sizeof data; at += 4)
    hbx_store_u32 (data + at, g_rand_boolean (rand) ? g_rand_int (rand)
                                                    : odd[g_rand_int (rand) % G_N_ELEMENTS (odd)]);
  return new_with_bpnd (data);
}

static void
test_shown_value_changes_nothing (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  gsize count;
  const HbxField *const *fields = hbx_test_list_fields (HBX_OWNER_PART, &count);

  for (int round = 0; round < 300; round++) {
    g_autoptr (HbxBptd) original = new_random (rand);
    g_autoptr (HbxBptd) record = hbx_bptd_copy (original);

    for (gsize i = 0; i < count; i++) {
      const HbxField *field = fields[i];
      g_autofree char *text = hbx_field_format (field, record, 0, vegas);

      set_field (record, 0, field->key, text);
      if (field->kind != HBX_FIELD_TEXT)
        g_assert_true (
            hbx_field_set_number (field, record, 0, hbx_field_get_number (field, record, 0), NULL));
    }
    g_assert_true (hbx_bptd_equal (record, original));
  }
}

static void
test_copy_is_exact (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  gsize count;
  const HbxField *const *fields = hbx_test_list_fields (HBX_OWNER_PART, &count);

  for (int round = 0; round < 100; round++) {
    g_autoptr (HbxBptd) from = new_random (rand);
    g_autoptr (HbxBptd) record = new_random (rand);
    guint8 expected[BPND_SIZE];

    /* The top flag and the two unused bytes belong to no field. */
    memcpy (expected, get_bpnd (from), sizeof expected);
    expected[4] = (expected[4] & 0x7F) | (get_bpnd (record)[4] & 0x80);
    memcpy (expected + 78, get_bpnd (record) + 78, 2);
    set_field (from, 0, "gore_bone", "Bip01 Tail");

    for (gsize i = 0; i < count; i++) {
      const HbxField *field = fields[i];
      g_assert_true (hbx_field_copy (field, record, 0, from, 0, NULL));
      g_assert_true (hbx_field_equal (field, record, 0, from, 0));
    }
    g_assert_cmpmem (get_bpnd (record), BPND_SIZE, expected, sizeof expected);
    assert_field (record, 0, "gore_bone", "Bip01 Tail");
  }
}

static void
test_typed_degrees_read_back (void)
{
  g_autoptr (HbxBptd) record = decode_record (0, NAMED ("Head"));

  for (int tenths = -3600; tenths <= 3600; tenths++) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    set_field (record, 0, "gore_rotate_z", hbx_format_float (text, (float) tenths / 10));
    assert_field (record, 0, "gore_rotate_z", text);
  }
}

static void
test_refusals (void)
{
  g_autoptr (HbxBptd) record = decode_record (0, NAMED ("Head"));

  assert_refused (record, "health_percent", "256", "out of range");
  assert_refused (record, "actor_value", "128", "out of range");
  assert_refused (record, "explode_debris_count", "-1", "out of range");
  assert_refused (record, "damage_multiplier", "nan", "not a number");
  assert_refused (record, "limb_scale", "1e39", "out of range");
  assert_refused (record, "part_type", "Brian", "Brain");
  assert_refused (record, "sever_debris", "123456789", "form ID");
  assert_refused (record, "name", "Голова", "Г");
  assert_refused (record, "node", NULL, "cannot be removed");
  assert_refused (record, "form_id", "1", "cannot be changed");
  g_assert_false (
      hbx_field_set_number (hbx_bptd_find_field ("to-hit-chance"), record, 0, 1.5, NULL));
  g_assert_false (hbx_field_set_number (hbx_bptd_find_field ("sever_debris"), record, 0, -1, NULL));
  g_assert_false (hbx_field_set_number (hbx_bptd_find_field ("limb_scale"), record, 0, 1e39, NULL));
}

static void
test_read_only (void)
{
  g_autoptr (HbxBptd) odd = decode_record (0, "BPTN=Head|BPND#0000803F");
  g_autoptr (HbxBptd) bare = decode_record (0, "BPTN=Arm");
  g_autoptr (HbxBptd) deleted = decode_record (HBX_RECORD_DELETED, NAMED ("Head"));

  assert_field (odd, 0, "damage_multiplier", NULL);
  assert_refused (odd, "damage_multiplier", "2", "4 instead of 84");
  set_field (odd, 0, "name", "Tail");
  assert_record (odd, 0, "BPTN=Tail|BPND#0000803F");

  assert_refused (bare, "severable", "true", "no BPND");
  assert_refused (deleted, "name", "Tail", "deleted");

  bare->localized = TRUE;
  assert_field (bare, 0, "name", "[string 006D7241]");
  assert_refused (bare, "name", "Leg", "localized");
  set_field (bare, 0, "name", "[string 006D7241]");
  assert_record (bare, 0, "BPTN=Arm");
}

static void
test_encodings (void)
{
  g_autoptr (HbxBptd) record = decode_record (0, "BPTN=");

  set_field (record, 0, "name", "Tête");
  assert_record (record, 0, "BPTN#54EA746500");
  g_assert_true (hbx_field_parse (hbx_bptd_find_field ("name"), record, 0, "Tê",
                                  hbx_text_context_for_game (HBX_GAME_SKYRIMSE), NULL));
  assert_record (record, 0, "BPTN#54C3AA00");
}

static void
test_names_follow_the_game (void)
{
  g_assert_cmpstr (hbx_part_type_get_name (HBX_GAME_FALLOUT3, 14), ==, "Weapon");
  g_assert_cmpstr (hbx_part_type_get_name (HBX_GAME_SKYRIMSE, 5), ==, "Saddle");
  g_assert_null (hbx_part_type_get_name (HBX_GAME_SKYRIM, 6));
  g_assert_cmpstr (hbx_actor_value_get_name (HBX_GAME_FALLOUT3, 41), ==, "Small Guns");
  g_assert_cmpstr (hbx_actor_value_get_name (HBX_GAME_FALLOUTNV, 41), ==, "Guns");
  g_assert_cmpstr (hbx_actor_value_get_name (HBX_GAME_FALLOUTNV, 76), ==, "Damage Threshold");
  g_assert_null (hbx_actor_value_get_name (HBX_GAME_FALLOUT3, 73));
  g_assert_cmpstr (hbx_actor_value_get_name (HBX_GAME_SKYRIM, 127), ==,
                   "Conjuration Skill Advance");
  g_assert_null (hbx_actor_value_get_name (HBX_GAME_SKYRIM, 46));
  g_assert_null (hbx_actor_value_get_name (HBX_GAME_SKYRIM, -2));
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/bpnd/layout", test_layout);
  g_test_add_func ("/bpnd/flag-changes-one-bit", test_flag_changes_one_bit);
  g_test_add_func ("/bpnd/shown-value-changes-nothing", test_shown_value_changes_nothing);
  g_test_add_func ("/bpnd/copy-is-exact", test_copy_is_exact);
  g_test_add_func ("/bpnd/typed-degrees-read-back", test_typed_degrees_read_back);
  g_test_add_func ("/bpnd/refusals", test_refusals);
  g_test_add_func ("/bpnd/read-only", test_read_only);
  g_test_add_func ("/bpnd/encodings", test_encodings);
  g_test_add_func ("/bpnd/names-follow-the-game", test_names_follow_the_game);
  return g_test_run ();
}
