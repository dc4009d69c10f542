#include "hbx-body-fields.h"
#include "hbx-filter-row.h"
#include "hbx-filter-selection.h"
#include "hbx-layers.h"
#include "hbx-mesh-document.h"
#include "hbx-open.h"
#include "hbx-samples.h"
#include "hbx-test.h"

/* Not a new reference. */
static HbxFilterRow *
get_row (GListModel *rows, guint index)
{
  g_autoptr (HbxFilterRow) row = g_list_model_get_item (rows, index);

  return row;
}

static HbxFilterRow *
get_body (HbxDocument *document, guint index)
{
  return get_row (hbx_mesh_document_get_rows (HBX_MESH_DOCUMENT (document)), index);
}

static void
set_field (HbxDocument *document, HbxFilterRow *row, HbxFilterField field, guint value)
{
  g_autoptr (HbxFilterSelection) selection =
      hbx_filter_selection_new (HBX_MESH_DOCUMENT (document));
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  g_ptr_array_add (rows, row);
  hbx_filter_selection_set_rows (selection, rows);
  g_assert_true (hbx_field_model_set_number (HBX_FIELD_MODEL (selection),
                                             hbx_filter_get_field (field), value, NULL));
}

static void
test_only_the_edited_field_changes (void)
{
  g_autoptr (HbxDocument) document = hbx_sample_open (HBX_SAMPLE_SKELETON);
  HbxFilterRow *head = get_body (document, 0);

  set_field (document, head, HBX_FILTER_LAYER, 213);
  set_field (document, head, HBX_FILTER_SCALED, 1);
  g_assert_cmphex (hbx_filter_row_get_filter (head), ==, 0x21D5);
  g_assert_cmphex (hbx_filter_row_get_copy (head), ==, 0x21D5);
  g_assert_cmphex (hbx_filter_row_get_filter (get_body (document, 1)), ==, 0x0708);
}

static void
test_drifted_copy (void)
{
  g_autoptr (HbxDocument) sound = hbx_sample_open (HBX_SAMPLE_SKELETON);
  g_autoptr (GBytes) bytes = hbx_sample_build (HBX_SAMPLE_SKELETON);
  g_autoptr (HbxDocument) document = NULL;
  HbxFilterRow *head;

  hbx_store_u32 ((guint8 *) g_bytes_get_data (bytes, NULL) +
                     hbx_filter_row_get_body (get_body (sound, 0))->copy->offset,
                 0x0104);
  document = hbx_document_open_bytes (bytes, "drifted", HBX_GAME_DETECT, NULL);
  head = get_body (document, 0);

  set_field (document, head, HBX_FILTER_LINK, 1);
  g_assert_cmphex (hbx_filter_row_get_copy (head), ==, 0x8104);
  g_assert_true (hbx_filter_row_get_drifted (head));
  set_field (document, head, HBX_FILTER_LAYER, HBX_LAYER_BIPED);
  g_assert_cmphex (hbx_filter_row_get_copy (head), ==, 0x8108);
  g_assert_false (hbx_filter_row_get_drifted (head));
}

static void
test_shapes_follow_the_layer (void)
{
  g_autoptr (HbxDocument) document = hbx_sample_open (HBX_SAMPLE_SCENE);
  GListModel *pieces = hbx_filter_row_get_children (get_body (document, 0));
  GListModel *list = hbx_filter_row_get_children (get_body (document, 1));

  set_field (document, get_row (pieces, 1), HBX_FILTER_LAYER, 19);
  set_field (document, get_body (document, 0), HBX_FILTER_LINK, 1);
  set_field (document, get_body (document, 0), HBX_FILTER_LAYER, 2);
  g_assert_cmphex (hbx_filter_row_get_filter (get_row (pieces, 0)), ==, 2);
  g_assert_cmphex (hbx_filter_row_get_filter (get_row (pieces, 1)), ==, 19);

  set_field (document, get_body (document, 1), HBX_FILTER_LAYER, 0);
  set_field (document, get_body (document, 1), HBX_FILTER_LAYER, 4);
  g_assert_true (hbx_filter_row_get_inherits (get_row (list, 0)));
}

static void
test_inheriting_piece (void)
{
  g_autoptr (HbxDocument) document = hbx_sample_open (HBX_SAMPLE_SCENE);
  HbxFilterRow *body = get_body (document, 1);
  HbxFilterRow *piece = get_row (hbx_filter_row_get_children (body), 0);

  set_field (document, body, HBX_FILTER_LAYER, 5);
  set_field (document, piece, HBX_FILTER_LAYER, 5);
  g_assert_true (hbx_filter_row_get_inherits (piece));
  g_assert_cmphex (hbx_filter_row_get_effective (piece), ==, 0x0005);
  set_field (document, piece, HBX_FILTER_LINK, 1);
  g_assert_cmphex (hbx_filter_row_get_filter (piece), ==, 0x8005);
  hbx_document_undo (document);
  g_assert_true (hbx_filter_row_get_inherits (piece));
}

static void
test_undo_history (void)
{
  HbxDocument *document = hbx_sample_open (HBX_SAMPLE_SCENE);
  g_autofree char *path = hbx_test_scratch_path ("scene.nif");
  HbxFilterRow *row = get_body (document, 0);

  set_field (document, row, HBX_FILTER_LAYER, 1);
  g_assert_false (hbx_document_get_can_undo (document));
  for (guint i = 1; i <= 1000; i++)
    set_field (document, row, HBX_FILTER_GROUP, i);
  for (guint i = 0; i < 999; i++)
    hbx_document_undo (document);
  g_assert_cmphex (hbx_filter_row_get_filter (row), ==, 0x10001);

  g_assert_true (hbx_document_save (document, path, HBX_SAVE_NONE, NULL));
  g_assert_false (hbx_document_get_modified (document));
  hbx_document_undo (document);
  g_assert_true (hbx_document_get_modified (document));
  hbx_document_redo (document);
  g_assert_false (hbx_document_get_modified (document));

  /* The same depth by another way is not the saved state. */
  hbx_document_undo (document);
  set_field (document, row, HBX_FILTER_PART, 3);
  g_assert_true (hbx_document_get_modified (document));
  g_assert_false (hbx_document_get_can_redo (document));

  hbx_document_begin_step (document);
  set_field (document, row, HBX_FILTER_PART, 4);
  hbx_document_finish_step (document, FALSE);
  g_assert_cmphex (hbx_filter_row_get_filter (row), ==, 0x0301);
  g_assert_finalize_object (document);
}

static void
assert_round_trips (const char *source)
{
  g_autoptr (GBytes) original = hbx_test_read (source);
  g_autofree char *path = hbx_test_write ("mesh.nif", original);
  g_autoptr (HbxDocument) document = hbx_test_open (path, HBX_GAME_DETECT, NULL, NULL);
  HbxFilterRow *row = get_body (document, 0);

  g_assert_true (hbx_document_save (document, NULL, HBX_SAVE_NONE, NULL));
  hbx_test_assert_file_holds (path, original);
  if (row == NULL)
    return;
  set_field (document, row, HBX_FILTER_LAYER, (hbx_filter_row_get_filter (row) + 1) & 0xFF);
  g_assert_true (hbx_document_get_modified (document));
  hbx_document_undo (document);
  g_assert_true (hbx_document_save (document, NULL, HBX_SAVE_NONE, NULL));
  hbx_test_assert_file_holds (path, original);
}

static void
test_corpus_round_trips (gconstpointer folder)
{
  g_autoptr (GPtrArray) files = hbx_test_corpus_files (folder);

  for (guint i = 0; i < files->len; i++)
    assert_round_trips (files->pdata[i]);
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/mesh/only-the-edited-field-changes", test_only_the_edited_field_changes);
  g_test_add_func ("/mesh/drifted-copy", test_drifted_copy);
  g_test_add_func ("/mesh/shapes-follow-the-layer", test_shapes_follow_the_layer);
  g_test_add_func ("/mesh/inheriting-piece", test_inheriting_piece);
  g_test_add_func ("/mesh/undo-history", test_undo_history);
  g_test_add_data_func ("/mesh/round-trips/real", "meshes", test_corpus_round_trips);
  g_test_add_data_func ("/mesh/round-trips/made", "made", test_corpus_round_trips);
  g_test_add_data_func ("/mesh/round-trips/data-folder", "data-folder", test_corpus_round_trips);
  return g_test_run ();
}
