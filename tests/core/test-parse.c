#include "hbx-error.h"
#include "hbx-file-kind.h"
#include "hbx-layers.h"
#include "hbx-parse.h"
#include "hbx-test.h"

static void
test_integers (void)
{
  static const struct {
    const char *text;
    gint64 value;
  } good[] = { { "2", 2 }, { " 0x1F ", 31 }, { "010", 10 }, { "-1", -1 }, { "+7", 7 } };
  static const char *const bad[] = { "",    "256", "-2", "0x100", "1.5",
                                     "1e2", "0x",  "1F", "two",   "99999999999999999999999" };
  gint64 value;

  for (gsize i = 0; i < G_N_ELEMENTS (good); i++) {
    g_assert_true (hbx_parse_integer (good[i].text, -1, 255, &value, NULL));
    g_assert_cmpint (value, ==, good[i].value);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_false (hbx_parse_integer (bad[i], -1, 255, &value, &error));
    g_assert_error (error, HBX_ERROR, HBX_ERROR_VALUE);
  }
}

static void
test_reals (void)
{
  static const char *const good[] = { "1.5", "1,5", " 15e-1 " };
  static const char *const bad[] = { "", "nan", "inf", "1e39", "1e-60", "1,5,0", "1.5x", "-" };
  double value;

  for (gsize i = 0; i < G_N_ELEMENTS (good); i++) {
    g_assert_true (hbx_parse_real (good[i], &value, NULL));
    g_assert_cmpfloat (value, ==, 1.5);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (hbx_parse_real (bad[i], &value, NULL));
}

static void
test_floats_read_back (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_assert_cmpstr (hbx_format_float (text, 0.1F), ==, "0.1");
  g_assert_cmpstr (hbx_format_float (text, 100), ==, "100");
  for (int i = 0; i < 20000; i++) {
    union {
      guint32 bits;
      float value;
    } number = { g_rand_int (rand) % 0x7F800000 };
    double value;

    g_assert_true (hbx_parse_real (hbx_format_float (text, number.value), &value, NULL));
    g_assert_cmpfloat ((float) value, ==, number.value);
  }
}

static void
test_form_ids (void)
{
  static const char *const good[] = { "0001B2BF", "1b2bf", "0x1B2BF", "Gore [DEBR:0001B2BF]",
                                      "Gore \"a [b]\" [DEBR:0001B2BF]" };
  guint32 value;

  for (gsize i = 0; i < G_N_ELEMENTS (good); i++) {
    g_assert_true (hbx_parse_form_id (good[i], &value, NULL));
    g_assert_cmphex (value, ==, 0x1B2BF);
  }
  g_assert_true (hbx_parse_form_id ("NULL - Null Reference [00000000]", &value, NULL));
  g_assert_cmphex (value, ==, 0);
  g_assert_false (hbx_parse_form_id ("123456789", &value, NULL));
  g_assert_false (hbx_parse_form_id ("Gore", &value, NULL));
}

static void
test_names (void)
{
  static const char *const same[] = { "2",           "0x02",           "AnimStatic",
                                      "anim static", "OL_ANIM_STATIC", "2 AnimStatic" };
  g_autoptr (GError) error = NULL;
  gint64 value;

  for (gsize i = 0; i < G_N_ELEMENTS (same); i++) {
    g_assert_true (
        hbx_parse_named (same[i], hbx_layer_get_name, HBX_GAME_OBLIVION, 0, 255, &value, NULL));
    g_assert_cmpint (value, ==, 2);
  }
  g_assert_false (hbx_parse_named ("3 AnimStatic", hbx_layer_get_name, HBX_GAME_OBLIVION, 0, 255,
                                   &value, NULL));
  g_assert_false (
      hbx_parse_named ("Cluter", hbx_layer_get_name, HBX_GAME_OBLIVION, 0, 255, &value, &error));
  hbx_test_assert_message (error, "did you mean “Clutter”");
}

static void
test_complete_name (void)
{
  static const struct {
    HbxFileKind kind;
    const char *path, *former, *expected;
  } cases[] = {
    { HBX_FILE_MESH, "a.b/rock", "old.esm", "a.b/rock.nif" },
    { HBX_FILE_MESH, "rock.", "old.nif", "rock.nif" },
    { HBX_FILE_MESH, "rock.NIF", "old.nif", "rock.NIF" },
    { HBX_FILE_MESH, "rock.bak", "old.nif", "rock.bak" },
    { HBX_FILE_PLUGIN, "Patch v1.2", "Untitled", "Patch v1.2.esp" },
    { HBX_FILE_PLUGIN, "Mr. House", "Old.ESM", "Mr. House.esm" },
    { HBX_FILE_PLUGIN, "\xff", "Old.esl", "\xff.esl" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path =
        hbx_file_kind_complete_name (cases[i].kind, cases[i].path, cases[i].former);

    g_assert_cmpstr (path, ==, cases[i].expected);
  }
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/parse/integers", test_integers);
  g_test_add_func ("/parse/reals", test_reals);
  g_test_add_func ("/parse/floats-read-back", test_floats_read_back);
  g_test_add_func ("/parse/form-ids", test_form_ids);
  g_test_add_func ("/parse/names", test_names);
  g_test_add_func ("/parse/complete-name", test_complete_name);
  return g_test_run ();
}
