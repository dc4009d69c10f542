#include "hbx-body-fields.h"
#include "hbx-drifted-sample.h"
#include "hbx-filter-row.h"
#include "hbx-filter-selection.h"
#include "hbx-test.h"

typedef struct {
  HbxDocument *document;
  HbxFilterSelection *selection;
  /* The first body has drifted. */
  HbxFilterRow *rows[3];
  guint changes;
} Fixture;

static void
select_range (Fixture *f, guint first, guint count)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  for (guint i = first; i < first + count; i++)
    g_ptr_array_add (rows, f->rows[i]);
  hbx_filter_selection_set_rows (f->selection, rows);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  HbxMeshDocument *mesh;

  f->document = hbx_test_open_drifted ();
  mesh = HBX_MESH_DOCUMENT (f->document);
  f->selection = hbx_filter_selection_new (mesh);
  for (guint i = 0; i < G_N_ELEMENTS (f->rows); i++)
    f->rows[i] = g_list_model_get_item (hbx_mesh_document_get_rows (mesh), i);
  g_signal_connect_swapped (f->selection, "changed", G_CALLBACK (hbx_test_count_cb), &f->changes);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_assert_finalize_object (f->selection);
  for (guint i = 0; i < G_N_ELEMENTS (f->rows); i++)
    g_object_unref (f->rows[i]);
  g_assert_finalize_object (f->document);
}

static HbxGame
get_part_naming (Fixture *f)
{
  g_auto (HbxFieldState) state = { 0 };

  hbx_field_model_read (HBX_FIELD_MODEL (f->selection), hbx_body_find_field ("part"), &state);
  return state.naming;
}

static gboolean
is_mixed (Fixture *f, const char *key)
{
  g_auto (HbxFieldState) state = { 0 };

  hbx_field_model_read (HBX_FIELD_MODEL (f->selection), hbx_body_find_field (key), &state);
  return state.mixed;
}

/* Gives the second and third bodies these filters, and selects both. */
static void
select_pair (Fixture *f, HbxFilter second, HbxFilter third)
{
  select_range (f, 1, 1);
  g_object_set (f->selection, "value", second, NULL);
  select_range (f, 2, 1);
  g_object_set (f->selection, "value", third, NULL);
  select_range (f, 1, 2);
}

static void
assert_row (Fixture *f, guint index, HbxFilter filter, HbxFilter copy)
{
  g_assert_cmphex (hbx_filter_row_get_filter (f->rows[index]), ==, filter);
  g_assert_cmphex (hbx_filter_row_get_copy (f->rows[index]), ==, copy);
}

static void
test_mixed (Fixture *f, gconstpointer data)
{
  int value;

  select_pair (f, 0x0108, 0x4208);
  g_assert_cmphex (hbx_filter_selection_get_mixed_bits (f->selection), ==, 0x4300);
  g_assert_true (is_mixed (f, "part"));
  g_assert_false (is_mixed (f, "layer"));
  g_object_get (f->selection, "layer", &value, NULL);
  g_assert_cmpint (value, ==, HBX_LAYER_BIPED);
  g_assert_cmpint (get_part_naming (f), !=, HBX_GAME_DETECT);

  select_pair (f, 0x0108, 0x011D);
  g_assert_cmpint (get_part_naming (f), !=, HBX_GAME_DETECT);
  hbx_filter_selection_set_game (f->selection, HBX_GAME_OBLIVION);
  g_assert_cmpint (get_part_naming (f), ==, HBX_GAME_DETECT);
}

static void
test_only_the_touched_field (Fixture *f, gconstpointer data)
{
  select_pair (f, 0x00070108, 0x42C8);
  f->changes = 0;
  g_object_set (f->selection, "scaled", 1, NULL);
  assert_row (f, 1, 0x00072108, 0x00072108);
  assert_row (f, 2, 0x62C8, 0x62C8);
  g_assert_cmpuint (f->changes, ==, 1);

  hbx_document_undo (f->document);
  assert_row (f, 1, 0x00070108, 0x00070108);
  assert_row (f, 2, 0x42C8, 0x42C8);
  g_assert_cmpuint (f->changes, ==, 2);
}

static void
test_raw_value (Fixture *f, gconstpointer data)
{
  /* A whole value goes into both copies, as it does from the command line. */
  select_range (f, 0, 1);
  g_object_set (f->selection, "value", 0x9F08, NULL);
  assert_row (f, 0, 0x9F08, 0x9F08);

  select_pair (f, 0x0108, 0x00054204);
  g_object_set (f->selection, "value", 0x0108, NULL);
  assert_row (f, 2, 0x0108, 0x0108);
}

static void
test_repair (Fixture *f, gconstpointer data)
{
  HbxFilter filter = hbx_filter_row_get_filter (f->rows[0]);
  HbxFilter copy = hbx_filter_row_get_copy (f->rows[0]);
  HbxFilter other = hbx_filter_row_get_filter (f->rows[1]);
  HbxFilterRow *first;

  select_range (f, 0, 3);
  g_assert_cmpuint (hbx_filter_selection_count_drifted (f->selection, &first), ==, 1);
  g_assert_true (first == f->rows[0]);
  hbx_filter_selection_repair (f->selection, TRUE);
  assert_row (f, 0, copy, copy);
  assert_row (f, 1, other, other);

  hbx_document_undo (f->document);
  g_assert_false (hbx_document_get_modified (f->document));
  hbx_filter_selection_repair (f->selection, FALSE);
  assert_row (f, 0, filter, filter);
  g_assert_cmpuint (hbx_filter_selection_count_drifted (f->selection, &first), ==, 0);
}

static void
test_no_change (Fixture *f, gconstpointer data)
{
  g_assert_true (hbx_filter_selection_is_empty (f->selection));
  g_object_set (f->selection, "link", 1, NULL);
  select_range (f, 1, 2);
  select_range (f, 1, 2);
  g_object_set (f->selection, "layer", HBX_LAYER_BIPED, NULL);
  hbx_filter_selection_repair (f->selection, TRUE);
  g_assert_false (hbx_document_get_can_undo (f->document));
  g_assert_cmpuint (f->changes, ==, 1);
}

static void
test_free (void)
{
  g_autoptr (HbxFilterSelection) selection = hbx_filter_selection_new_free (HBX_GAME_OBLIVION, 10);
  guint changes = 0;

  g_signal_connect_swapped (selection, "changed", G_CALLBACK (hbx_test_count_cb), &changes);
  g_assert_false (hbx_filter_selection_is_empty (selection));
  g_object_set (selection, "link", 1, NULL);
  g_object_set (selection, "part", 3, NULL);
  g_object_set (selection, "value", 0x830A, NULL);
  g_assert_cmphex (hbx_filter_selection_get_filter (selection), ==, 0x830A);
  hbx_filter_selection_set_game (selection, HBX_GAME_SKYRIM);
  g_assert_cmpint (hbx_filter_selection_get_game (selection), ==, HBX_GAME_SKYRIM);
  g_assert_cmpuint (changes, ==, 3);
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add ("/selection/mixed", Fixture, NULL, set_up, test_mixed, tear_down);
  g_test_add ("/selection/field", Fixture, NULL, set_up, test_only_the_touched_field, tear_down);
  g_test_add ("/selection/raw-value", Fixture, NULL, set_up, test_raw_value, tear_down);
  g_test_add ("/selection/repair", Fixture, NULL, set_up, test_repair, tear_down);
  g_test_add ("/selection/no-change", Fixture, NULL, set_up, test_no_change, tear_down);
  g_test_add_func ("/selection/free", test_free);
  return g_test_run ();
}
