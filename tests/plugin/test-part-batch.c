#include "hbx-odd-plugin.h"
#include "hbx-part-fields.h"
#include "hbx-plugin-sample.h"
#include "hbx-test.h"

static GPtrArray *
list_parts (HbxPluginDocument *document)
{
  GPtrArray *parts = g_ptr_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (hbx_plugin_document_get_records (document));
       i++) {
    HbxPluginRecord *record = hbx_test_get_record (document, i);

    for (guint j = 0; j < g_list_model_get_n_items (hbx_plugin_record_get_parts (record)); j++)
      g_ptr_array_add (parts, hbx_test_get_part (record, j));
  }
  return parts;
}

/* What the batch bar does with its selection. @term is one of --set. */
static gboolean
edit_parts (HbxPluginDocument *document, GPtrArray *parts, const char *term, gboolean trial,
            guint *count, GError **error)
{
  g_autoptr (HbxEdit) edit = hbx_edit_parse (NULL, (const char *[]){ term, NULL }, NULL);

  return hbx_plugin_document_edit_parts (document, edit, parts, trial, count, error);
}

static void
test_flag (void)
{
  g_autoptr (GBytes) bytes = hbx_sample_build_plugin ();
  g_autoptr (HbxPluginDocument) document = hbx_test_open_plugin (bytes);
  g_autoptr (GPtrArray) parts = list_parts (document);
  gsize size = g_bytes_get_size (bytes);
  guint8 *data = g_memdup2 (g_bytes_get_data (bytes, NULL), size);
  g_autoptr (GBytes) expected = g_bytes_new_take (data, size);
  const HbxPlace *place = hbx_schema_find_place (hbx_schema_get (HBX_GAME_FALLOUTNV),
                                                 hbx_bptd_find_field ("explodable"));
  guint count;

  /* A subrecord has six bytes of header. test-bpnd.c checks the place itself. */
  for (gsize i = 0; i + 10 < size; i++)
    if (hbx_signature_is (data + i, "BPND"))
      data[i + 6 + place->offset] |= place->bit;

  g_assert_true (edit_parts (document, parts, "explodable=true", TRUE, &count, NULL));
  g_assert_cmpuint (count, ==, 4);
  hbx_test_assert_plugin_holds (document, bytes);
  g_assert_true (edit_parts (document, parts, "explodable=true", FALSE, &count, NULL));
  g_assert_cmpuint (count, ==, 4);
  hbx_test_assert_plugin_holds (document, expected);
  g_assert_true (edit_parts (document, parts, "explodable=true", FALSE, &count, NULL));
  g_assert_cmpuint (count, ==, 0);
  hbx_document_undo (HBX_DOCUMENT (document));
  hbx_test_assert_plugin_holds (document, bytes);
}

static void
test_products (void)
{
  static const struct {
    const char *key, *old, *factor, *product; /* NULL when refused */
  } cases[] = {
    { "damage_multiplier", "0.7", "10", "7" },     { "damage_multiplier", "3", "0,5", "1.5" },
    { "damage_multiplier", "0", "-1", "0" },       { "damage_multiplier", "-2", "0", "0" },
    { "damage_multiplier", "1e30", "1e30", NULL }, { "damage_multiplier", "1e-30", "1e-30", NULL },
    { "gore_rotate_y", "90", "0.5", "45" },        { "health_percent", "25", "0.5", "13" },
    { "health_percent", "45", "0.7", "32" },       { "health_percent", "85", "3", "255" },
    { "health_percent", "128", "2", NULL },        { "health_percent", "1", "-1", NULL },
    { "sever_debris_count", "-25", "0.5", "-13" }, { "part_type", "1", "2", NULL },
    { "explode_debris", "00000001", "2", NULL },
  };
  g_autoptr (GBytes) bytes = hbx_sample_build_plugin ();
  g_autoptr (HbxPluginDocument) document = hbx_test_open_plugin (bytes);
  g_autoptr (GPtrArray) parts = list_parts (document);

  g_ptr_array_set_size (parts, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *term = g_strconcat (cases[i].key, "*=", cases[i].factor, NULL);
    const char *product = cases[i].product;
    guint count;

    g_assert_true (hbx_field_model_set_text (
        HBX_FIELD_MODEL (parts->pdata[0]), hbx_bptd_find_field (cases[i].key), cases[i].old, NULL));
    g_assert_cmpint (edit_parts (document, parts, term, FALSE, &count, NULL), ==, product != NULL);
    if (product != NULL)
      hbx_test_assert_field (parts->pdata[0], cases[i].key, product);
  }
}

/* Takes @bytes. */
static void
assert_refused (GBytes *bytes, const char *term, const char *reason)
{
  g_autoptr (HbxPluginDocument) document = hbx_test_open_plugin (bytes);
  g_autoptr (GPtrArray) parts = list_parts (document);
  g_autoptr (GError) error = NULL;
  guint count;

  g_assert_false (edit_parts (document, parts, term, FALSE, &count, &error));
  hbx_test_assert_message (error, reason);
  hbx_test_assert_plugin_holds (document, bytes);
  g_assert_false (hbx_document_get_can_undo (HBX_DOCUMENT (document)));
  g_bytes_unref (bytes);
}

static void
test_refusals (void)
{
  g_autofree char *short_one =
      g_strdup_printf ("“Leg” in Odd: BPND has a size of %u", hbx_test_get_bpnd_size () - 4);

  assert_refused (hbx_sample_build_plugin (), "health_percent*=3",
                  "“Torso” in SampleTrainingDummy: 100 would become 300");
  assert_refused (hbx_odd_plugin_build (FALSE, 0), "health_percent=3", short_one);
  assert_refused (hbx_odd_plugin_build (FALSE, 0), "damage_multiplier*=2",
                  "“Arm” in Odd: its value, nan,");
  assert_refused (hbx_odd_plugin_build (TRUE, 0), "name=Tail", "localized");
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/part-batch/flag", test_flag);
  g_test_add_func ("/part-batch/products", test_products);
  g_test_add_func ("/part-batch/refusals", test_refusals);
  return g_test_run ();
}
