#include "hbx-folder-list.h"
#include "hbx-folder-page.h"
#include "hbx-folder-text.h"
#include "hbx-settings.h"
#include "hbx-test-mod.h"
#include "hbx-view-test.h"
#include "hbx-viewport.h"

/* The last column but one. */
#define GAME_POSITION (HBX_N_COLUMNS - 2)

typedef struct {
  GtkWindow *window;
  HbxPage *page;
  HbxFolder *folder;
  GtkColumnView *table;
  HbxFolderList *list;
} Fixture;

static guint
count_rows (Fixture *f)
{
  hbx_test_wait_for_folder (f->folder);
  hbx_view_test_settle ();
  return g_list_model_get_n_items (G_LIST_MODEL (f->list));
}

static void
set_up (Fixture *f, gconstpointer data)
{
  g_autofree char *path = hbx_test_write_mod ();

  f->page = hbx_folder_page_new (path, HBX_GAME_DETECT);
  f->window = hbx_view_test_show (f->page);
  f->folder = hbx_folder_page_get_folder (HBX_FOLDER_PAGE (f->page));
  f->table = hbx_view_test_find (f->page, "table");
  f->list = HBX_FOLDER_LIST (gtk_column_view_get_model (f->table));
  count_rows (f);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (f->window);
  hbx_view_test_settle ();
}

static void
search (Fixture *f, const char *text)
{
  gtk_editable_set_text (hbx_view_test_find (f->page, "search"), text);
}

static GtkWidget *
find_cell (GtkWidget *widget, const char *text)
{
  GtkWidget *found = NULL;

  if (GTK_IS_INSCRIPTION (widget) &&
      g_strcmp0 (gtk_inscription_get_text (GTK_INSCRIPTION (widget)), text) == 0)
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_cell (child, text);
  return found;
}

static void
test_filters (Fixture *f, gconstpointer data)
{
  guint all = count_rows (f);
  GtkWidget *chip = gtk_flow_box_child_get_child (
      gtk_flow_box_get_child_at_index (hbx_view_test_find (f->page, "layers"), 0));
  g_autofree char *expected = NULL;

  g_assert_nonnull (find_cell (GTK_WIDGET (f->table), "cut.nif"));
  g_signal_emit_by_name (chip, "clicked");
  g_assert_cmpuint (count_rows (f), <, all);
  expected = g_strdup_printf ("1 Static|%u|", count_rows (f));
  g_assert_true (hbx_view_test_shows (chip, expected));
  g_assert_null (find_cell (GTK_WIDGET (f->table), "cut.nif"));

  hbx_view_test_pick (hbx_view_test_find (f->page, "problem"), "unreadable");
  g_assert_cmpuint (count_rows (f), ==, 0);
  g_assert_true (hbx_view_test_shows (f->page, "No rows match"));
  g_signal_emit_by_name (chip, "clicked");
  g_assert_cmpuint (count_rows (f), ==, 1);
  g_assert_nonnull (find_cell (GTK_WIDGET (f->table), "Unreadable"));
  gtk_widget_activate_action (GTK_WIDGET (f->page), "folder.show-all", NULL);
  g_assert_cmpuint (count_rows (f), ==, all);
}

static void
test_selection_follows_its_bodies (Fixture *f, gconstpointer data)
{
  g_autoptr (GtkColumnViewColumn) column =
      g_list_model_get_item (gtk_column_view_get_columns (f->table), GAME_POSITION);
  g_autoptr (GPtrArray) selected = NULL;
  g_autofree char *path = hbx_test_scratch_path ("mod/scene.nif");

  search (f, "scene.nif");
  count_rows (f);
  gtk_widget_activate_action (GTK_WIDGET (f->page), "folder.select-all", NULL);
  search (f, "");
  gtk_column_view_sort_by_column (f->table, column, GTK_SORT_DESCENDING);
  hbx_folder_refresh (f->folder, (const char *[]){ path, NULL });
  count_rows (f);
  g_assert_cmpint (hbx_folder_list_get_row (f->list, 1)->file->game, ==, HBX_GAME_FALLOUT3);
  selected = hbx_folder_list_dup_selected (f->list);
  g_assert_cmpuint (selected->len, ==, hbx_test_count_bodies (HBX_SAMPLE_SCENE));
  for (guint i = 0; i < selected->len; i++)
    g_assert_cmpstr (((HbxBodyRow *) selected->pdata[i])->file->name, ==, "scene.nif");

  gtk_column_view_sort_by_column (f->table, column, GTK_SORT_ASCENDING);
  count_rows (f);
  g_assert_true (gtk_selection_model_is_selected (GTK_SELECTION_MODEL (f->list), 0));
}

static void
test_preview_lights_the_body (Fixture *f, gconstpointer data)
{
  HbxStage *stage = hbx_viewport_get_stage (hbx_view_test_find (f->page, "viewport"));
  guint32 block = hbx_folder_list_get_row (f->list, 3)->block;
  guint lit = 0;
  GArray *pieces;

  gtk_selection_model_select_item (GTK_SELECTION_MODEL (f->list), 3, TRUE);
  while (hbx_stage_get_scene (stage) == NULL)
    g_main_context_iteration (NULL, TRUE);
  pieces = hbx_stage_get_scene (stage)->pieces;
  for (guint i = 0; i < pieces->len; i++) {
    const HbxPiece *piece = &g_array_index (pieces, HbxPiece, i);

    if (hbx_stage_piece_is_lit (stage, piece)) {
      g_assert_cmpuint (piece->body->block, ==, block);
      lit++;
    }
  }
  g_assert_cmpuint (lit, >, 0);
}

static void
exported_cb (GObject *source, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

static gboolean
export_to (Fixture *f, const char *path)
{
  g_autoptr (GAsyncResult) result = NULL;

  hbx_folder_listing_export_async (hbx_test_wait_for_folder (f->folder), path, exported_cb,
                                   &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  return hbx_folder_listing_export_finish (result, NULL);
}

static void
test_export (Fixture *f, gconstpointer data)
{
  g_autofree char *path = hbx_test_scratch_path ("mod.csv");
  g_autofree char *mesh = hbx_test_scratch_path ("mod/scene.nif");
  g_autoptr (GBytes) scene = hbx_test_read (mesh);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  hbx_test_put ("mod/=sum.nif", hbx_sample_build (HBX_SAMPLE_SKELETON));
  hbx_folder_rescan (f->folder);
  search (f, "=sum head");
  g_assert_true (export_to (f, path));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  lines = g_strsplit (text, "\r\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, 3);
  g_assert_cmpstr (
      lines[0], ==,
      "\uFEFFFile,Node,Shape,Layer,Part,Bits,Game,Problems,Block,Details,Mass,Motion,Material");
  g_assert_true (g_str_has_prefix (lines[1], "'=sum.nif,Bip01 Head,"));
  g_assert_nonnull (strstr (lines[1], ",8 Biped,1 Head,0x0108,Fallout 3,,"));
  g_assert_false (export_to (f, mesh));
  hbx_test_assert_file_holds (mesh, scene);
}

int
main (int argc, char **argv)
{
  hbx_view_test_init (&argc, &argv);
  hbx_settings_install (g_settings_new (HBX_APP_ID));
  g_test_add ("/folder-page/filters", Fixture, NULL, set_up, test_filters, tear_down);
  g_test_add ("/folder-page/selection", Fixture, NULL, set_up, test_selection_follows_its_bodies,
              tear_down);
  g_test_add ("/folder-page/preview", Fixture, NULL, set_up, test_preview_lights_the_body,
              tear_down);
  g_test_add ("/folder-page/export", Fixture, NULL, set_up, test_export, tear_down);
  return g_test_run ();
}
