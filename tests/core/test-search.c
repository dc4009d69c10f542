/* What every search box does with its words. */
#include "hbx-search.h"
#include "hbx-test.h"

static void
test_words (void)
{
  static const struct {
    const char *typed;
    gboolean matches;
  } cases[] = {
    { "", TRUE },          { "  ", TRUE },         { "arm", TRUE },
    { "ARM left", TRUE },  { "leftarm", TRUE },    { "arm leg", FALSE },
    { "-leg", TRUE },      { "-arm", FALSE },      { "left -ARM", FALSE },
    { "left -leg", TRUE }, { "-leg -tail", TRUE }, { "-leg -bip", FALSE },
    { "-", TRUE },         { "meshes/dog", TRUE }, { "-meshes\\dog", FALSE },
    { "übel", TRUE },      { "armbip", FALSE },    { "dog-1", TRUE },
  };
  g_autoptr (GString) row = g_string_new (NULL);

  hbx_search_take_text (row, g_strdup ("Left Arm"));
  hbx_search_take_text (row, NULL);
  hbx_search_take_text (row, g_strdup ("Bip01 ÜBEL"));
  hbx_search_take_text (row, g_strdup ("Meshes\\Dog-1.nif"));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (HbxSearch) search = hbx_search_new (cases[i].typed);

    g_test_message ("“%s”", cases[i].typed);
    g_assert_cmpint (hbx_search_matches (search, row->str, NULL), ==, cases[i].matches);
  }
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/search/words", test_words);
  return g_test_run ();
}
