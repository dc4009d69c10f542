#include "hbx-body-cell.h"
#include "hbx-body-table.h"
#include "hbx-chooser.h"
#include "hbx-drifted-sample.h"
#include "hbx-mesh-page.h"
#include "hbx-value-entry.h"
#include "hbx-view-test.h"

typedef struct {
  HbxDocument *document;
  GtkWindow *window;
  HbxBodyTable *table;
  GtkWidget *inspector;
  GPtrArray *bodies;
} Fixture;

static void
show (Fixture *f, HbxDocument *document)
{
  GListModel *rows = hbx_mesh_document_get_rows (HBX_MESH_DOCUMENT (document));

  f->document = document;
  f->window = hbx_view_test_show (g_object_new (HBX_TYPE_MESH_PAGE, "document", document, NULL));
  f->table = hbx_view_test_find (f->window, "table");
  f->inspector = hbx_view_test_find (f->window, "inspector");
  f->bodies = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < g_list_model_get_n_items (rows); i++)
    g_ptr_array_add (f->bodies, g_list_model_get_item (rows, i));
}

/* Closing the tab lets go of the document. */
static void
tear_down (Fixture *f, gconstpointer data)
{
  if (f->document == NULL)
    return;
  g_ptr_array_unref (f->bodies);
  g_object_add_weak_pointer (G_OBJECT (f->document), (gpointer *) &f->document);
  g_object_unref (f->document);
  gtk_window_destroy (f->window);
  while (f->document != NULL)
    g_main_context_iteration (NULL, TRUE);
}

static gpointer
control (Fixture *f, const char *id)
{
  return hbx_view_test_find (f->inspector, id);
}

static guint
get_field (Fixture *f, guint body, HbxFilterField field)
{
  return hbx_filter_get (hbx_filter_row_get_filter (f->bodies->pdata[body]), field);
}

static void
select_row (Fixture *f, HbxFilterRow *row)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  g_ptr_array_add (rows, row);
  hbx_body_table_select (f->table, rows);
}

static void
assert_selected (Fixture *f, HbxFilterRow *row)
{
  g_autoptr (GPtrArray) rows = hbx_body_table_dup_selected (f->table);

  g_assert_cmpuint (rows->len, ==, 1);
  g_assert_true (rows->pdata[0] == row);
}

static void
search (Fixture *f, const char *text)
{
  gtk_editable_set_text (hbx_view_test_find (f->table, "search"), text);
}

static void
test_edit_and_undo (Fixture *f, gconstpointer data)
{
  show (f, hbx_sample_open (HBX_SAMPLE_SKELETON));
  assert_selected (f, f->bodies->pdata[0]);
  g_assert_false (hbx_document_get_can_undo (f->document));

  hbx_view_test_pick (control (f, "layer"), "deadbip");
  g_assert_cmpuint (get_field (f, 0, HBX_FILTER_LAYER), ==, 29);
  g_assert_false (hbx_filter_row_get_drifted (f->bodies->pdata[0]));
  g_assert_true (hbx_view_test_shows (f->table, "29 DeadBip|"));

  hbx_document_set_game (f->document, HBX_GAME_OBLIVION);
  g_assert_true (hbx_view_test_shows (f->table, "29 CustomPick2|"));
  g_assert_true (hbx_view_test_shows (f->inspector, "29 CustomPick2|"));

  hbx_document_undo (f->document);
  g_assert_false (hbx_document_get_modified (f->document));
  g_assert_true (hbx_document_get_can_redo (f->document));
  g_assert_cmpstr (hbx_view_test_get_choice (control (f, "layer")), ==, "8 Biped");
}

static void
test_several (Fixture *f, gconstpointer data)
{
  g_autofree HbxFilter *before = NULL;

  show (f, hbx_sample_open (HBX_SAMPLE_SKELETON));
  gtk_check_button_set_active (control (f, "scaled"), TRUE);
  before = g_new0 (HbxFilter, f->bodies->len);
  for (guint i = 0; i < f->bodies->len; i++)
    before[i] = hbx_filter_row_get_filter (f->bodies->pdata[i]);

  hbx_body_table_select (f->table, f->bodies);
  g_assert_true (hbx_view_test_is_mixed (control (f, "part")));
  g_assert_false (hbx_view_test_is_mixed (control (f, "layer")));
  g_assert_true (gtk_check_button_get_inconsistent (control (f, "scaled")));
  g_assert_true (hbx_view_test_shows (control (f, "diagram"), "0|0|?|"));

  gtk_widget_activate (control (f, "scaled"));
  g_assert_false (gtk_check_button_get_inconsistent (control (f, "scaled")));
  for (guint i = 0; i < f->bodies->len; i++)
    g_assert_cmphex (hbx_filter_row_get_filter (f->bodies->pdata[i]), ==, before[i] | 0x2000);
}

static void
test_typing_stays_with_its_row (Fixture *f, gconstpointer data)
{
  show (f, hbx_sample_open (HBX_SAMPLE_SKELETON));
  gtk_editable_set_text (hbx_value_entry_get_editable (control (f, "group")), "77");
  select_row (f, f->bodies->pdata[1]);
  hbx_value_entry_commit (control (f, "group"));
  g_assert_cmpuint (get_field (f, 0, HBX_FILTER_GROUP), ==, 77);
  g_assert_cmpuint (get_field (f, 1, HBX_FILTER_GROUP), ==, 0);
}

static void
test_drift (Fixture *f, gconstpointer data)
{
  show (f, hbx_test_open_drifted ());
  g_assert_true (hbx_view_test_shows (control (f, "drift"), "8 Biped (0x"));
  g_assert_true (hbx_view_test_shows (control (f, "drift"), "4 Clutter (0x"));
  g_signal_emit_by_name (control (f, "keep_second"), "clicked");
  g_assert_cmpuint (get_field (f, 0, HBX_FILTER_LAYER), ==, HBX_LAYER_CLUTTER);
  g_assert_false (gtk_widget_get_visible (control (f, "drift")));

  /* Picking the layer that is already shown repairs it too. */
  hbx_document_undo (f->document);
  g_assert_true (gtk_widget_get_visible (control (f, "drift")));
  hbx_view_test_pick (control (f, "layer"), "");
  g_assert_cmpuint (get_field (f, 0, HBX_FILTER_LAYER), ==, HBX_LAYER_BIPED);
  g_assert_false (hbx_filter_row_get_drifted (f->bodies->pdata[0]));
}

static void
test_search (Fixture *f, gconstpointer data)
{
  g_autoptr (GPtrArray) rows = NULL;

  show (f, hbx_sample_open (HBX_SAMPLE_SKELETON));
  hbx_page_find (HBX_PAGE (gtk_window_get_child (f->window)));
  g_assert_true (gtk_widget_is_ancestor (gtk_window_get_focus (f->window),
                                         hbx_view_test_find (f->table, "search")));
  search (f, "LFOOT");
  rows = hbx_body_table_dup_selected (f->table);
  g_assert_cmpuint (rows->len, ==, 1);
  g_assert_true (hbx_view_test_shows (f->inspector, "10 LFoot|"));
  g_assert_false (hbx_view_test_shows (f->table, "RFoot"));

  search (f, "nothing like it");
  g_assert_true (hbx_view_test_shows (f->table, "No Bodies Match"));
  g_assert_true (hbx_view_test_shows (f->inspector, "Nothing selected"));
  select_row (f, f->bodies->pdata[2]);
  assert_selected (f, f->bodies->pdata[2]);
}

static void
test_sort (Fixture *f, gconstpointer data)
{
  g_autoptr (GtkColumnViewColumn) column = NULL;
  g_autoptr (GPtrArray) rows = NULL;
  GtkColumnView *view;

  show (f, hbx_sample_open (HBX_SAMPLE_SKELETON));
  view = hbx_view_test_find (f->table, "view");
  column = g_list_model_get_item (gtk_column_view_get_columns (view), HBX_BODY_COLUMN_PART);
  gtk_column_view_sort_by_column (view, column, GTK_SORT_DESCENDING);
  assert_selected (f, f->bodies->pdata[0]);

  hbx_body_table_select (f->table, f->bodies);
  rows = hbx_body_table_dup_selected (f->table);
  g_assert_cmpuint (rows->len, ==, f->bodies->len);
  for (guint i = 1; i < rows->len; i++)
    g_assert_cmpuint (
        hbx_filter_get (hbx_filter_row_get_filter (rows->pdata[i - 1]), HBX_FILTER_PART), >=,
        hbx_filter_get (hbx_filter_row_get_filter (rows->pdata[i]), HBX_FILTER_PART));
}

static void
test_pieces (Fixture *f, gconstpointer data)
{
  g_autoptr (HbxFilterRow) piece = NULL;
  guint body = 0;

  show (f, hbx_sample_open (HBX_SAMPLE_SCENE));
  while (hbx_filter_row_get_children (f->bodies->pdata[body]) == NULL)
    g_assert_cmpuint (++body, <, f->bodies->len);
  piece = g_list_model_get_item (hbx_filter_row_get_children (f->bodies->pdata[body]), 0);
  select_row (f, piece);
  assert_selected (f, piece);
  hbx_view_test_pick (control (f, "layer"), "avoid");
  g_assert_cmpuint (hbx_filter_get (hbx_filter_row_get_filter (piece), HBX_FILTER_LAYER), ==, 21);
  g_assert_cmpuint (get_field (f, body, HBX_FILTER_LAYER), !=, 21);

  search (f, "avoidbox");
  g_assert_true (
      hbx_view_test_shows (f->table, hbx_filter_row_get_body (f->bodies->pdata[body])->node));
  g_assert_true (hbx_view_test_shows (f->table, "Piece 0|"));
  assert_selected (f, piece);
}

/* The corpus file @data names, followed by what its page must say. */
static void
test_corpus (Fixture *f, gconstpointer data)
{
  const char *const *words = data;
  g_autofree char *path = hbx_test_corpus_path (words[0]);

  if (path == NULL)
    return;
  show (f, hbx_test_open (path, HBX_GAME_DETECT, NULL, NULL));
  if (f->bodies->len > 0 && hbx_filter_row_get_children (f->bodies->pdata[0]) != NULL)
    search (f, "piece");
  g_assert_true (hbx_view_test_shows (f->window, words[1]));
}

int
main (int argc, char **argv)
{
  static const char *const bare[] = { "meshes/oblivion/base_wire0.nif", "Has No Collision" };
  static const char *const list[] = { "meshes/oblivion/DummyStool.nif", "as the body" };

  hbx_view_test_init (&argc, &argv);
  g_test_add ("/mesh-page/edit-and-undo", Fixture, NULL, NULL, test_edit_and_undo, tear_down);
  g_test_add ("/mesh-page/several", Fixture, NULL, NULL, test_several, tear_down);
  g_test_add ("/mesh-page/typing", Fixture, NULL, NULL, test_typing_stays_with_its_row, tear_down);
  g_test_add ("/mesh-page/drift", Fixture, NULL, NULL, test_drift, tear_down);
  g_test_add ("/mesh-page/search", Fixture, NULL, NULL, test_search, tear_down);
  g_test_add ("/mesh-page/sort", Fixture, NULL, NULL, test_sort, tear_down);
  g_test_add ("/mesh-page/pieces", Fixture, NULL, NULL, test_pieces, tear_down);
  g_test_add ("/mesh-page/no-collision", Fixture, bare, NULL, test_corpus, tear_down);
  g_test_add ("/mesh-page/inheriting", Fixture, list, NULL, test_corpus, tear_down);
  return g_test_run ();
}
