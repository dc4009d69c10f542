#include "hbx-merge.h"
#include "hbx-odd-plugin.h"
#include "hbx-test.h"
#include "plugin-bytes.h"

/* Each side changes fields at random, and the expected record is edited alongside. */
static void
test_random_edits (void)
{
  static const char *const keys[] = { "node", "health_percent", "sever_debris", "limb_scale" };
  static const char *const values[] = { "7", "8", "9" };
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autoptr (HbxPluginDocument) document = hbx_plugin_document_new_empty (HBX_GAME_FALLOUTNV);
  g_autoptr (HbxPluginFile) plugin = hbx_plugin_document_dup_file (document);

  for (int round = 0; round < 50; round++) {
    g_autoptr (HbxBptd) base = hbx_bptd_new (HBX_GAME_FALLOUTNV, FALSE, 0x1D);
    g_autoptr (HbxMerge) merge = hbx_merge_new (NULL, plugin->context);
    g_autoptr (HbxPluginDocument) patch = NULL;
    g_autoptr (GBytes) extra = g_bytes_new ("x", 1);
    HbxBptd *records[3];
    guint clashes = 0;

    for (int part = 0; part < 3; part++) {
      hbx_bptd_insert_part (base, part);
      set_field (base, part, "part_type", values[part]);
    }
    for (int i = 0; i < 3; i++)
      records[i] = hbx_bptd_copy (base);
    for (int i = 0; i < 8; i++) {
      int mine = g_rand_int_range (random, -2, 2), theirs = g_rand_int_range (random, -2, 2);
      int picks[] = { mine, theirs, theirs >= 0 ? theirs : mine };

      for (int j = 0; j < 3; j++)
        if (picks[j] >= 0)
          set_field (records[j], i / 4, keys[i % 4], values[picks[j]]);
      clashes += mine >= 0 && theirs >= 0 && mine != theirs;
    }
    /* One side deletes a part, and the other adds an unknown subrecord. */
    hbx_bptd_remove_part (records[round % 2], 2);
    hbx_bptd_remove_part (records[2], 2);
    hbx_bptd_set_subrecord (records[1 - round % 2], 0, "ZZZZ", extra);
    hbx_bptd_set_subrecord (records[2], 0, "ZZZZ", extra);

    g_assert_true (hbx_merge_add (merge, (HbxVersion){ plugin, base },
                                  (HbxVersion[]){ { plugin, records[0] }, { plugin, records[1] } },
                                  2, NULL));
    g_assert_cmpuint (merge->clashes->len, ==, clashes);
    for (guint i = 0; i < clashes; i++)
      ((HbxClash *) merge->clashes->pdata[i])->choice = 1;
    patch = hbx_merge_finish (merge, NULL);
    g_assert_true (
        hbx_bptd_equal (hbx_plugin_item_get_bptd (hbx_test_get_record (patch, 0)), records[2]));
    for (int i = 0; i < 3; i++)
      hbx_bptd_unref (records[i]);
  }
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/merge/random-edits", test_random_edits);
  return g_test_run ();
}
