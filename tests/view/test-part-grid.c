#include "hbx-odd-plugin.h"
#include "hbx-part-fields.h"
#include "hbx-part-table.h"
#include "hbx-plugin-page.h"
#include "hbx-plugin-sample.h"
#include "hbx-view-test.h"

typedef struct {
  GBytes *bytes;
  HbxPluginDocument *plugin;
  GtkWindow *window;
  GtkWidget *page, *grid, *bar, *table;
  GtkColumnView *view;
} Fixture;

static guint
count_columns (Fixture *f)
{
  return g_list_model_get_n_items (gtk_column_view_get_columns (f->view));
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->bytes = hbx_sample_build_plugin ();
  f->plugin = hbx_test_open_plugin (f->bytes);
  f->page = g_object_new (HBX_TYPE_PLUGIN_PAGE, "document", f->plugin, NULL);
  f->window = hbx_view_test_show (f->page);
  f->table = hbx_view_test_find (f->page, "parts");
  f->grid = gtk_stack_get_child_by_name (hbx_view_test_find (f->page, "views"), "grid");
  f->bar = hbx_view_test_find (f->grid, "bar");
  f->view = hbx_view_test_find (f->grid, "view");
  g_assert_cmpuint (count_columns (f), ==, 0);
  g_assert_null (gtk_column_view_get_model (f->view));
  gtk_stack_set_visible_child (hbx_view_test_find (f->page, "views"), f->grid);
  hbx_view_test_settle ();
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  hbx_view_test_close (f->window, f->plugin);
  g_bytes_unref (f->bytes);
}

static void
assert_rows (Fixture *f, const char *key, const char *expected)
{
  GListModel *rows = G_LIST_MODEL (gtk_column_view_get_model (f->view));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (rows); i++) {
    g_autoptr (HbxPluginItem) part = g_list_model_get_item (rows, i);
    g_autofree char *value = hbx_plugin_item_format (part, hbx_bptd_find_field (key));

    g_string_append_printf (text, "%s|", value);
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
search (Fixture *f, const char *text)
{
  gtk_editable_set_text (hbx_view_test_find (f->grid, "search"), text);
}

static void
multiply_all (Fixture *f, const char *factor)
{
  gtk_widget_activate_action (f->grid, "grid.select-all", NULL);
  gtk_toggle_button_set_active (hbx_view_test_find (f->bar, "multiply"), TRUE);
  gtk_editable_set_text (hbx_view_test_find (f->bar, "entry"), factor);
}

static void
test_multiply (Fixture *f, gconstpointer data)
{
  hbx_view_test_pick (hbx_view_test_find (f->grid, "types"), "any head");
  multiply_all (f, "0.5");
  g_assert_true (hbx_view_test_shows (f->bar, "Will change 2 of 2 selected parts."));
  gtk_widget_activate_action (f->bar, "batch.apply", NULL);
  assert_rows (f, "damage_multiplier", "1|0.75|");
  g_assert_true (hbx_view_test_shows (f->view, "|0.75|"));
  g_assert_true (hbx_view_test_shows (f->bar, "Changed 2 parts."));
  hbx_document_undo (HBX_DOCUMENT (f->plugin));
  g_assert_true (hbx_view_test_shows (f->view, "|1.5|"));
  g_assert_true (hbx_view_test_shows (f->bar, "Will change 2 of 2 selected parts."));
  hbx_test_assert_plugin_holds (f->plugin, f->bytes);
}

static void
test_refusal (Fixture *f, gconstpointer data)
{
  hbx_view_test_pick (hbx_view_test_find (f->bar, "fields"), "health");
  multiply_all (f, "3");
  g_assert_true (hbx_view_test_shows (f->bar, "“Torso” in SampleTrainingDummy"));
  gtk_widget_activate_action (f->bar, "batch.apply", NULL);
  hbx_test_assert_plugin_holds (f->plugin, f->bytes);
}

static void
test_hidden_rows_are_left (Fixture *f, gconstpointer data)
{
  multiply_all (f, "2");
  search (f, "dummy torso");
  gtk_widget_activate_action (f->bar, "batch.apply", NULL);
  search (f, "");
  assert_rows (f, "damage_multiplier", "2|1|0.8|0.8|0.75|0.75|3|1.5|1|");
}

static void
test_follows_edits (Fixture *f, gconstpointer data)
{
  g_autoptr (GtkColumnViewColumn) damage =
      g_list_model_get_item (gtk_column_view_get_columns (f->view), 4);
  HbxPluginRecord *dummy = hbx_test_get_record (f->plugin, 1);

  search (f, "dummy");
  gtk_column_view_sort_by_column (f->view, damage, GTK_SORT_ASCENDING);
  assert_rows (f, "name", "Torso|Head|");
  g_assert_true (hbx_field_model_set_text (HBX_FIELD_MODEL (hbx_test_get_part (dummy, 1)),
                                           hbx_bptd_find_field ("damage_multiplier"), "10", NULL));
  assert_rows (f, "name", "Head|Torso|");
  hbx_plugin_record_add_part (dummy);
  assert_rows (f, "damage_multiplier", "1.5|2|10|");
  multiply_all (f, "2");
  hbx_plugin_record_delete_part (dummy, hbx_test_get_part (dummy, 0));
  assert_rows (f, "damage_multiplier", "2|10|");
  g_assert_true (hbx_view_test_shows (f->bar, "2 of 2"));
  hbx_plugin_document_delete_record (f->plugin, dummy);
  assert_rows (f, "name", "");
  hbx_document_undo (HBX_DOCUMENT (f->plugin));
  assert_rows (f, "damage_multiplier", "2|10|");
}

/* The list of records changes in its middle while the grid is hidden. */
static void
test_every_part_is_listed_once (Fixture *f, gconstpointer data)
{
  GtkStack *views = hbx_view_test_find (f->page, "views");

  gtk_stack_set_visible_child_name (views, "editor");
  g_assert_nonnull (
      hbx_plugin_document_duplicate_record (f->plugin, hbx_test_get_record (f->plugin, 0), NULL));
  gtk_stack_set_visible_child (views, f->grid);
  multiply_all (f, "10");
  gtk_widget_activate_action (f->bar, "batch.apply", NULL);
  for (guint i = 0; i < 3; i++)
    hbx_test_assert_field (hbx_test_get_part (hbx_test_get_record (f->plugin, i), 1),
                           "damage_multiplier", i < 2 ? "10" : "5");
}

static void
test_columns (Fixture *f, gconstpointer data)
{
  guint before = count_columns (f);
  gsize n_fields;

  hbx_test_list_fields (HBX_OWNER_PART, &n_fields);
  hbx_view_test_pick (hbx_view_test_find (f->bar, "fields"), "gore rotation y");
  g_assert_cmpuint (count_columns (f), ==, before + 1);
  gtk_check_button_set_active (hbx_view_test_find (f->grid, "all_columns"), TRUE);
  g_assert_cmpuint (count_columns (f), ==, n_fields + 2);
}

static void
test_activate (Fixture *f, gconstpointer data)
{
  GtkSingleSelection *parts = hbx_part_table_get_selection (HBX_PART_TABLE (f->table));

  search (f, "dummy");
  g_signal_emit_by_name (f->view, "activate", 1);
  g_assert_true (gtk_widget_get_mapped (f->table));
  g_assert_true (gtk_single_selection_get_selected_item (parts) ==
                 hbx_test_get_part (hbx_test_get_record (f->plugin, 1), 1));
}

#define ADD(name, func) g_test_add ("/part-grid/" name, Fixture, NULL, set_up, func, tear_down)

int
main (int argc, char **argv)
{
  hbx_view_test_init (&argc, &argv);
  ADD ("multiply", test_multiply);
  ADD ("refusal", test_refusal);
  ADD ("hidden-rows-are-left", test_hidden_rows_are_left);
  ADD ("follows-edits", test_follows_edits);
  ADD ("every-part-is-listed-once", test_every_part_is_listed_once);
  ADD ("columns", test_columns);
  ADD ("activate", test_activate);
  return g_test_run ();
}
