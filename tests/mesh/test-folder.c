#include <glib/gstdio.h>

#include "hbx-csv.h"
#include "hbx-folder-scan.h"
#include "hbx-test-mod.h"

static HbxFolder *
scan_mod (void)
{
  g_autofree char *path = hbx_test_write_mod ();
  HbxFolder *folder = hbx_folder_new (path, HBX_GAME_DETECT);

  hbx_test_wait_for_folder (folder);
  return folder;
}

static HbxFolderListing *
ask (HbxFolder *folder, HbxQuery query)
{
  hbx_folder_set_query (folder, &query);
  return hbx_test_wait_for_folder (folder);
}

static const HbxBodyRow *
get_row (const HbxFolderListing *listing, guint index)
{
  g_assert_cmpuint (index, <, listing->rows->len);
  return listing->rows->pdata[index];
}

static void
test_lists_every_body (void)
{
  g_autoptr (HbxFolder) folder = scan_mod ();
  HbxFolderListing *listing = hbx_folder_get_listing (folder);
  guint bodies =
      hbx_test_count_bodies (HBX_SAMPLE_SCENE) + hbx_test_count_bodies (HBX_SAMPLE_SKELETON);
  guint on_layers = 0;

  g_assert_cmpuint (listing->n_files, ==, 3);
  g_assert_cmpuint (listing->n_bodies, ==, bodies);
  g_assert_cmpuint (listing->rows->len, ==, bodies + 1);
  g_assert_cmpstr (get_row (listing, 0)->file->name, ==, "cut.nif");
  g_assert_true (hbx_body_row_has (get_row (listing, 0), HBX_MARK_UNREADABLE));
  g_assert_true (hbx_body_row_has (get_row (listing, 1), HBX_RULE_COPIES_DIFFER));
  for (int key = 0; key < HBX_N_LAYER_KEYS; key++)
    on_layers += listing->layers[key];
  g_assert_cmpuint (on_layers, ==, bodies);
  g_assert_false (hbx_folder_is_partial (folder));
}

static void
test_filters (void)
{
  g_autoptr (HbxFolder) folder = scan_mod ();
  HbxQuery query = HBX_QUERY_ALL;
  HbxFolderListing *listing;

  query.mark = HBX_RULE_COPIES_DIFFER;
  g_assert_cmpuint (ask (folder, query)->rows->len, ==, 1);
  query.game = HBX_GAME_OBLIVION;
  listing = ask (folder, query);
  g_assert_cmpuint (listing->rows->len, ==, 0);
  g_assert_cmpuint (listing->games[HBX_GAME_FALLOUT3], ==, 1);

  query = HBX_QUERY_ALL;
  query.search = "HEAD  drifted.nif";
  listing = ask (folder, query);
  g_assert_cmpuint (listing->rows->len, ==, 1);
  g_assert_cmpstr (get_row (listing, 0)->node, ==, "Bip01 Head");

  query = HBX_QUERY_ALL;
  query.layer_key = (int) hbx_layer_key (NULL, HBX_GAME_SKYRIM, HBX_LAYER_STATIC);
  listing = ask (folder, query);
  g_assert_cmpuint (listing->rows->len, >, 0);
  g_assert_cmpuint (listing->rows->len, ==, listing->layers[query.layer_key]);
  for (guint i = 0; i < listing->rows->len; i++)
    g_assert_cmpuint (hbx_filter_get (get_row (listing, i)->filter, HBX_FILTER_LAYER), ==, 1);
  g_assert_cmpuint (hbx_layer_key (NULL, HBX_GAME_OBLIVION, 33), !=,
                    hbx_layer_key (NULL, HBX_GAME_SKYRIM, 33));
}

static void
test_sorts (void)
{
  g_autoptr (HbxFolder) folder = scan_mod ();
  HbxQuery query = HBX_QUERY_ALL;
  HbxFolderListing *listing;

  query.column = HBX_COLUMN_BITS;
  query.descending = TRUE;
  listing = ask (folder, query);
  for (guint i = 2; i < listing->rows->len; i++)
    g_assert_cmpuint (get_row (listing, i - 1)->filter, >=, get_row (listing, i)->filter);
  query.column = HBX_COLUMN_NODE;
  query.descending = FALSE;
  listing = ask (folder, query);
  for (guint i = 1; i < listing->n_bodies; i++)
    g_assert_cmpint (
        g_ascii_strcasecmp (get_row (listing, i - 1)->node, get_row (listing, i)->node), <=, 0);
  query.column = HBX_COLUMN_PROBLEMS;
  listing = ask (folder, query);
  for (guint i = 1; i < listing->rows->len; i++)
    g_assert_cmpint (get_row (listing, i - 1)->severity, <=, get_row (listing, i)->severity);
}

static void
test_refresh_reads_only_what_is_named (void)
{
  g_autoptr (HbxFolder) folder = scan_mod ();
  g_autofree char *mended = hbx_test_scratch_path ("mod/../mod/Drifted.NIF");
  g_autofree char *added = hbx_test_scratch_path ("mod/new.nif");
  g_autofree char *removed = hbx_test_scratch_path ("mod/cut.nif");
  HbxFolderListing *listing;

  hbx_test_put ("mod/Drifted.NIF", hbx_sample_build (HBX_SAMPLE_SKELETON));
  hbx_test_put ("mod/new.nif", hbx_sample_build (HBX_SAMPLE_SCENE));
  hbx_test_put ("mod/scene.nif", hbx_test_build_drifted ());
  g_assert_cmpint (g_remove (removed), ==, 0);
  hbx_folder_refresh (folder, (const char *[]){ mended, removed, NULL });
  hbx_folder_refresh (folder, (const char *[]){ added, NULL });
  listing = hbx_test_wait_for_folder (folder);
  g_assert_cmpuint (listing->n_files, ==, 3);
  g_assert_cmpuint (listing->n_unreadable, ==, 0);
  g_assert_cmpuint (listing->marks[HBX_RULE_COPIES_DIFFER], ==, 0);
  hbx_folder_rescan (folder);
  g_assert_cmpuint (hbx_test_wait_for_folder (folder)->marks[HBX_RULE_COPIES_DIFFER], ==, 1);
}

static void
test_stopped_scan_says_so (void)
{
  g_autofree char *path = hbx_test_write_mod ();
  HbxFolderScan *scan = hbx_folder_scan_new (NULL, path, HBX_GAME_DETECT);
  g_autoptr (GPtrArray) files = hbx_folder_files_new ();

  hbx_folder_scan_stop (scan);
  hbx_folder_scan_run (scan);
  g_assert_true (hbx_folder_scan_was_cut_short (scan));
  g_assert_false (hbx_folder_scan_take (scan, files));
  hbx_folder_scan_unref (scan);
}

static void
test_missing_folder (void)
{
  g_autofree char *path = hbx_test_scratch_path ("gone");
  g_autoptr (HbxFolder) folder = hbx_folder_new (path, HBX_GAME_DETECT);

  g_assert_nonnull (strstr (get_row (hbx_test_wait_for_folder (folder), 0)->messages, "no longer"));
}

static void
test_csv (void)
{
  static const char *const cases[][2] = {
    { "rock.nif", "rock.nif" },
    { "a-b=c", "a-b=c" },
    { "é,\"x\"", "\"é,\"\"x\"\"\"" },
    { "=1+1", "'=1+1" },
    { "+1", "'+1" },
    { "-1", "'-1" },
    { "@A1", "'@A1" },
    { "  =1", "'  =1" },
    { "\u00A0=1", "'\u00A0=1" },
    { "\tx", "\"'\tx\"" },
    { "\rx", "\"'\rx\"" },
    { "＝1", "'＝1" },
    { "a;=1", "\"a;'=1\"" },
    { "a\r\nb", "\"a\r\nb\"" },
    { "\xFF", "\uFFFD" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GString) out = hbx_csv_new ();
    g_autofree char *expected = g_strconcat ("\uFEFF,", cases[i][1], "\r\n", NULL);

    hbx_csv_add_record (out, (const char *[]){ "", cases[i][0], NULL });
    g_assert_cmpstr (out->str, ==, expected);
  }
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/folder/lists-every-body", test_lists_every_body);
  g_test_add_func ("/folder/filters", test_filters);
  g_test_add_func ("/folder/sorts", test_sorts);
  g_test_add_func ("/folder/refresh", test_refresh_reads_only_what_is_named);
  g_test_add_func ("/folder/stopped", test_stopped_scan_says_so);
  g_test_add_func ("/folder/missing", test_missing_folder);
  g_test_add_func ("/folder/csv", test_csv);
  return g_test_run ();
}
