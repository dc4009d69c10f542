#include "hbx-body-fields.h"
#include "hbx-filter.h"
#include "hbx-layers.h"
#include "hbx-test.h"

static void
test_known_values (void)
{
  static const struct {
    HbxFilter filter;
    guint fields[HBX_N_FILTER_FIELDS]; /* layer, link, no collision, scaled, part, group */
  } cases[] = {
    { 0x0108, { 8, 0, 0, 0, 1, 0 } },
    { 0x830A, { 10, 1, 0, 0, 3, 0 } },
    { 0x4000, { 0, 0, 1, 0, 0, 0 } },
    { 0xABCD3FFF, { 255, 0, 0, 1, 31, 0xABCD } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (HbxFilterField field = 0; field < HBX_N_FILTER_FIELDS; field++)
      g_assert_cmpuint (hbx_filter_get (cases[i].filter, field), ==, cases[i].fields[field]);
}

static gboolean
parse (const char *key, HbxGame game, const char *text, guint *value)
{
  double number;

  if (!hbx_field_parse_number (hbx_body_find_field (key), text, game, &number, NULL))
    return FALSE;
  *value = (guint) number;
  return TRUE;
}

static void
test_every_value_round_trips (void)
{
  for (guint32 low = 0; low <= G_MAXUINT16; low++) {
    HbxFilter filter = low | (low % 3 == 0 ? 0 : low * 40503U << 16), parsed = 0;
    g_autofree char *text = hbx_filter_format (filter);
    HbxFilter rebuilt = ~filter;

    for (HbxFilterField field = 0; field < HBX_N_FILTER_FIELDS; field++)
      rebuilt = hbx_filter_set (rebuilt, field, hbx_filter_get (filter, field));
    g_assert_cmphex (rebuilt, ==, filter);
    g_assert_true (parse ("value", HBX_GAME_OBLIVION, text, &parsed));
    g_assert_cmphex (parsed, ==, filter);
  }
}

static void
test_each_game_has_its_own_tables (void)
{
  g_assert_cmpstr (hbx_layer_get_name (HBX_GAME_OBLIVION, 19), ==, "Stairs");
  g_assert_cmpstr (hbx_layer_get_name (HBX_GAME_FALLOUTNV, 19), ==, "DebrisSmall");
  g_assert_cmpstr (hbx_layer_get_name (HBX_GAME_OBLIVION, 33), ==, "Head");
  g_assert_cmpstr (hbx_layer_get_name (HBX_GAME_FALLOUT3, 33), ==, "CameraSphere");
  g_assert_null (hbx_layer_get_name (HBX_GAME_FALLOUT3, 44));
  g_assert_cmpstr (hbx_layer_get_name (HBX_GAME_SKYRIM, 46), ==, "DroppingPick");
  g_assert_cmpstr (hbx_biped_part_get_name (HBX_GAME_OBLIVION, 18), ==, "SideWeapon");
  g_assert_cmpstr (hbx_biped_part_get_name (HBX_GAME_SKYRIM, 18), ==, "Shield");
  g_assert_false (hbx_biped_part_is_inferred (HBX_GAME_OBLIVION, 18));
  g_assert_true (hbx_biped_part_is_inferred (HBX_GAME_OBLIVION, 19));

  for (int layer = 0; layer < HBX_N_LAYERS; layer++) {
    g_assert_cmpint (hbx_layer_is_biped (HBX_GAME_OBLIVION, layer), ==, layer == 8);
    g_assert_cmpint (hbx_layer_is_biped (HBX_GAME_FALLOUT3, layer), ==, layer == 8 || layer == 29);
    g_assert_cmpint (hbx_layer_is_biped (HBX_GAME_SKYRIMSE, layer), ==,
                     layer == 8 || layer == 32 || layer == 33);
  }
  for (HbxGame game = 0; game < HBX_N_GAMES; game++) {
    g_assert_cmphex (hbx_layer_get_colour (game, 1)->rgb, ==, 0xFF0000);
    g_assert_cmphex (hbx_layer_get_colour (game, 9)->rgb, ==, 0xC49A6C);
    g_assert_null (hbx_layer_get_colour (game, 17));
  }
}

static void
test_names_parse_to_their_numbers (void)
{
  for (HbxGame game = 0; game < HBX_N_GAMES; game++) {
    for (int i = 0; i < HBX_N_LAYERS; i++) {
      const char *layer = hbx_layer_get_name (game, i), *part = hbx_biped_part_get_name (game, i);
      guint value = i;

      g_assert_true (layer == NULL || parse ("layer", game, layer, &value));
      /* Every layer of Oblivion's from 57 on is called Null. */
      g_assert_cmpuint (value, ==, game == HBX_GAME_OBLIVION ? MIN (i, 57) : i);
      value = i;
      g_assert_true (part == NULL || parse ("part", game, part, &value));
      g_assert_cmpuint (value, ==, i);
    }
  }
}

static void
check_documented_row (int number, const char *name, const char *note, gboolean is_part)
{
  const HbxColour *colour = hbx_layer_get_colour (HBX_GAME_OBLIVION, number);

  if (is_part) {
    g_assert_cmpint (g_ascii_strcasecmp (hbx_biped_part_get_name (HBX_GAME_OBLIVION, number), name),
                     ==, 0);
    return;
  }
  if (g_str_equal (name, "?"))
    g_assert_null (hbx_layer_get_name (HBX_GAME_OBLIVION, number));
  else
    g_assert_true (g_str_has_prefix (hbx_layer_get_name (HBX_GAME_OBLIVION, number), name));
  g_assert_cmpstr (colour != NULL ? colour->name : "", ==, g_str_equal (note, "none") ? "" : note);
}

static void
test_documented_rows (void)
{
  g_autofree char *path = hbx_test_corpus_path ("../spec/collision-layer.txt");
  g_autoptr (GRegex) row =
      g_regex_new ("^\\| (\\d+)\\+? \\| (\\S+) (?:\\(([a-z ]+)\\))?", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *text = NULL;
  int count = 0;

  if (path == NULL)
    return;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  for (g_regex_match (row, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_auto (GStrv) cells = g_match_info_fetch_all (match);

    check_documented_row ((int) g_ascii_strtoll (cells[1], NULL, 10), cells[2],
                          cells[3] != NULL ? cells[3] : "", count++ >= 58);
  }
  g_assert_cmpint (count, ==, 58 + 17);
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/filter/known-values", test_known_values);
  g_test_add_func ("/filter/every-value-round-trips", test_every_value_round_trips);
  g_test_add_func ("/filter/each-game-has-its-own-tables", test_each_game_has_its_own_tables);
  g_test_add_func ("/filter/names-parse-to-their-numbers", test_names_parse_to_their_numbers);
  g_test_add_func ("/filter/documented-rows", test_documented_rows);
  return g_test_run ();
}
