/* The longest turn of the main loop while a folder tab of 50,000 rows scans, sorts and filters. */
#include <glib/gstdio.h>

#include "hbx-folder-page.h"
#include "hbx-settings.h"
#include "hbx-test-mod.h"
#include "hbx-view-test.h"
#include "stalls.h"

#define ROWS 50000

static HbxFolder *folder;
static GListModel *rows;

static gboolean
is_busy (void)
{
  return hbx_folder_is_busy (folder) ||
         g_list_model_get_n_items (rows) != hbx_folder_get_listing (folder)->rows->len;
}

static void
report (const char *what)
{
  stalls_run (is_busy);
  stalls_report (what, hbx_folder_get_listing (folder)->rows->len);
}

static void
work_the_page (GtkWidget *page)
{
  static const char *const searches[] = { "head", "rock12", "no such word", "" };
  GtkColumnView *table = hbx_view_test_find (page, "table");

  hbx_folder_rescan (folder);
  report ("scanning");
  g_assert_cmpuint (hbx_folder_get_listing (folder)->rows->len, >=, ROWS);
  for (guint i = 0; i < 2 * HBX_N_COLUMNS; i++) {
    g_autoptr (GtkColumnViewColumn) column =
        g_list_model_get_item (gtk_column_view_get_columns (table), i / 2);

    gtk_column_view_sort_by_column (table, column,
                                    i % 2 ? GTK_SORT_ASCENDING : GTK_SORT_DESCENDING);
    stalls_run (is_busy);
  }
  report ("sorting by each column");
  for (gsize i = 0; i < G_N_ELEMENTS (searches); i++) {
    gtk_editable_set_text (hbx_view_test_find (page, "search"), searches[i]);
    stalls_run (is_busy);
  }
  report ("filtering");
  gtk_widget_activate_action (page, "folder.select-all", NULL);
  report ("selecting all");
  gtk_column_view_sort_by_column (table, NULL, GTK_SORT_ASCENDING);
  report ("sorting with all selected");
  hbx_folder_rescan (folder);
  report ("scanning again");
}

int
main (void)
{
  g_autofree char *path = g_dir_make_tmp ("hitbox-bench-XXXXXX", NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GBytes) scene = hbx_sample_build (HBX_SAMPLE_SCENE);
  g_autoptr (GBytes) skeleton = hbx_test_build_drifted ();
  guint pair =
      hbx_test_count_bodies (HBX_SAMPLE_SCENE) + hbx_test_count_bodies (HBX_SAMPLE_SKELETON);
  GtkWindow *window;
  HbxPage *page;

  /* The window is first drawn over an empty folder, which is no part of scanning. */
  gtk_init ();
  hbx_settings_install (g_settings_new (HBX_APP_ID));
  page = hbx_folder_page_new (path, HBX_GAME_DETECT);
  folder = hbx_folder_page_get_folder (HBX_FOLDER_PAGE (page));
  window = hbx_view_test_show (page);
  rows = G_LIST_MODEL (gtk_column_view_get_model (hbx_view_test_find (page, "table")));
  stalls_run (is_busy);
  for (guint i = 0; i < 2 * (ROWS / pair + 1); i++) {
    GBytes *bytes = i % 2 ? scene : skeleton;

    g_ptr_array_add (files, g_strdup_printf ("%s/rock%u.nif", path, i));
    if (!g_file_set_contents_full (files->pdata[i], g_bytes_get_data (bytes, NULL),
                                   (gssize) g_bytes_get_size (bytes), 0, 0644, NULL))
      g_error ("Cannot write in %s", path);
  }
  stalls_start (window);
  work_the_page (GTK_WIDGET (page));
  gtk_window_destroy (window);
  for (guint i = 0; i < files->len; i++)
    g_remove (files->pdata[i]);
  g_rmdir (path);
  return stalls_missed ();
}
