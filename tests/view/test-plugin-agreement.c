/* A plugin's four views and its problems agree with its bytes: see hbx-twins.h. */
#include "hbx-chooser.h"
#include "hbx-field-row.h"
#include "hbx-generate.h"
#include "hbx-odd-plugin.h"
#include "hbx-open.h"
#include "hbx-part-fields.h"
#include "hbx-plugin-context.h"
#include "hbx-record-copy.h"
#include "hbx-record-editor.h"
#include "hbx-samples.h"
#include "hbx-twins.h"
#include "hbx-value-entry.h"

#define FILE_NAME "Mod.esp"
#define RECORDS "records/view"
#define PARTS "parts/view"
#define GRID "grid/view"

static const char *const views[] = { "editor", "grid", "masters", "comparer" };

static char *
put (const char *folder, const char *file, GBytes *taken)
{
  g_autoptr (GBytes) bytes = taken;
  g_autofree char *name = g_build_filename (folder, file, NULL);

  return hbx_test_write (name, bytes);
}

/* The mod overrides both records of the sample, which is its master, and has a copy of each. */
static void
write_mod (const char *folder)
{
  g_autofree char *path = put (folder, "Base.esp", hbx_sample_build (HBX_SAMPLE_PLUGIN));
  g_autoptr (HbxDocument) base = hbx_test_open (path, HBX_GAME_DETECT, NULL, NULL);
  g_autoptr (HbxPluginFile) source = hbx_plugin_document_dup_file (HBX_PLUGIN_DOCUMENT (base));
  g_autoptr (HbxPluginDocument) mod = hbx_copy_new_patch (source->context);

  for (guint i = 0; i < 2; i++) {
    HbxPluginRecord *record = hbx_test_get_record (HBX_PLUGIN_DOCUMENT (base), i);
    HbxVersion version = { source, hbx_plugin_item_get_bptd (HBX_PLUGIN_ITEM (record)) };

    g_assert_true (hbx_copy_override (mod, &version, 1, NULL));
    g_assert_nonnull (
        hbx_plugin_document_duplicate_record (mod, hbx_test_get_record (mod, 2 * i), NULL));
  }
  g_free (put (folder, FILE_NAME, hbx_document_dup_bytes (HBX_DOCUMENT (mod), NULL)));
  g_free (put (folder, hbx_sample_get_file_name (HBX_SAMPLE_SKELETON),
               hbx_sample_build (HBX_SAMPLE_SKELETON)));
}

static void
show (GtkWidget *page, const char *view)
{
  gtk_stack_set_visible_child_name (hbx_twins_find (page, "views"), view);
  hbx_view_test_settle ();
}

static void
visit (HbxTwins *self, GtkWidget *page, const char *name)
{
  show (page, views[hbx_twins_pick (self, G_N_ELEMENTS (views))]);
}

/* Records */

static void
select_part (HbxTwins *self, GtkWidget *page)
{
  show (page, "editor");
  hbx_twins_select (self, hbx_twins_find (page, RECORDS));
  hbx_twins_select (self, hbx_twins_find (page, PARTS));
}

static void
run_editor_action (HbxTwins *self, GtkWidget *page, const char *name)
{
  g_autofree char *owner = g_strndup (name, strcspn (name, "."));

  select_part (self, page);
  gtk_widget_activate_action (hbx_twins_find (page, owner), name, NULL);
}

static void
paste_part (HbxTwins *self, GtkWidget *page, const char *name)
{
  run_editor_action (self, page, "parts.copy");
  run_editor_action (self, page, name);
}

/* The button would leave a dialog open, so this goes to the model. */
static void
generate (HbxTwins *self, GtkWidget *page, const char *name)
{
  g_autoptr (GBytes) bytes = hbx_sample_build (HBX_SAMPLE_SKELETON);
  g_autoptr (HbxMesh) mesh = hbx_mesh_new (bytes, NULL);
  g_autoptr (HbxSkeleton) skeleton = hbx_skeleton_new (mesh);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  HbxPluginRecord *record;

  select_part (self, page);
  record = hbx_record_editor_get_record (hbx_twins_find (page, "editor"));
  g_assert_true (record == NULL || hbx_generate_parts (record, skeleton, notes, NULL));
}

static void
search_records (HbxTwins *self, GtkWidget *page, const char *name)
{
  show (page, "editor");
  gtk_editable_set_text (hbx_twins_find (page, "records/search"),
                         hbx_twins_pick_text (self, "||dummy|sample|body"));
}

static void
edit_field (HbxTwins *self, GtkWidget *page, const char *key)
{
  const HbxField *field = hbx_bptd_find_field (key);
  HbxFieldView *row = hbx_field_view_find (
      hbx_twins_find (page, field->owner == HBX_OWNER_RECORD ? "record_fields" : "editor/form"),
      field);
  GtkWidget *control = hbx_field_row_get_control (HBX_FIELD_ROW (row));
  const char *text = hbx_twins_pick_text (
      self, field->kind == HBX_FIELD_TEXT ? "Bip01|Dummy|Head|Tail" : "0|1|3|12");

  select_part (self, page);
  if (hbx_field_view_get_model (row) == NULL)
    return;
  if (HBX_IS_CHOOSER (control)) {
    hbx_view_test_pick (control, text);
  } else if (HBX_IS_VALUE_ENTRY (control)) {
    hbx_value_entry_enter (HBX_VALUE_ENTRY (control), text);
    hbx_value_entry_revert (HBX_VALUE_ENTRY (control));
  } else {
    gtk_widget_activate (control);
  }
}

/* All Parts */

static void
sort_grid (HbxTwins *self, GtkWidget *page, const char *name)
{
  show (page, "grid");
  hbx_twins_sort (self, hbx_twins_find (page, GRID));
}

static void
filter_grid (HbxTwins *self, GtkWidget *page, const char *name)
{
  show (page, "grid");
  gtk_editable_set_text (hbx_twins_find (page, "grid/search"),
                         hbx_twins_pick_text (self, "|||dummy|head|bip01"));
  hbx_view_test_pick (hbx_twins_find (page, "grid/types"),
                      hbx_twins_pick_text (self, "all|all|all|any head|torso"));
}

static void
multiply (HbxTwins *self, GtkWidget *page, const char *name)
{
  show (page, "grid");
  if (hbx_twins_pick (self, 2) == 0)
    hbx_twins_select (self, hbx_twins_find (page, GRID));
  else
    gtk_widget_activate_action (hbx_twins_find (page, "grid"), "grid.select-all", NULL);
  gtk_toggle_button_set_active (hbx_twins_find (page, "grid/bar/multiply"), TRUE);
  gtk_editable_set_text (hbx_twins_find (page, "grid/bar/entry"), "3");
  gtk_widget_activate_action (hbx_twins_find (page, "grid/bar"), "batch.apply", NULL);
}

static void
paste_in_grid (HbxTwins *self, GtkWidget *page, const char *name)
{
  show (page, "grid");
  hbx_twins_select (self, hbx_twins_find (page, GRID));
  gtk_widget_activate_action (hbx_twins_find (page, "grid"), "grid.copy", NULL);
  hbx_twins_select (self, hbx_twins_find (page, GRID));
  gtk_widget_activate_action (hbx_twins_find (page, "grid"), name, NULL);
}

/* Masters */

static void
browse_masters (HbxTwins *self, GtkWidget *page, const char *name)
{
  show (page, "masters");
  gtk_editable_set_text (hbx_twins_find (page, "masters/search"),
                         hbx_twins_pick_text (self, "||dummy|overrid"));
  hbx_twins_select (self, hbx_twins_find (page, "masters/browser/view"));
}

static const HbxMove moves[] = {
  { "visit", visit, 3 },
  { "records.add", run_editor_action, 2, TRUE },
  { "records.duplicate", run_editor_action, 3, TRUE },
  { "records.delete", run_editor_action, 4, TRUE },
  { "parts.add", run_editor_action, 2, TRUE },
  { "parts.duplicate", run_editor_action, 2, TRUE },
  { "parts.delete", run_editor_action, 3, TRUE },
  { "parts.move-up", run_editor_action, 2, TRUE },
  { "parts.move-down", run_editor_action, 2, TRUE },
  { "parts.paste", paste_part, 2, TRUE },
  { "generate", generate, 2, TRUE },
  { "search records", search_records, 3 },
  { "editor_id", edit_field, 3, TRUE },
  { "name", edit_field, 2, TRUE },
  { "node", edit_field, 2, TRUE },
  { "part_type", edit_field, 2, TRUE },
  { "damage_multiplier", edit_field, 2, TRUE },
  { "severable", edit_field, 2, TRUE },
  { "sort grid", sort_grid, 3 },
  { "filter grid", filter_grid, 3 },
  { "multiply", multiply, 3, TRUE },
  { "grid.paste", paste_in_grid, 2, TRUE },
  { "browse masters", browse_masters, 2 },
  { NULL },
};

static void
copy_choice (GtkWidget *page, GtkWidget *twin, const char *path)
{
  g_signal_emit_by_name (hbx_twins_find (twin, path), "picked",
                         hbx_chooser_get_value (hbx_twins_find (page, path)));
}

static void
copy_view (HbxTwins *self, GtkWidget *page, GtkWidget *twin, const char *view)
{
  if (g_str_equal (view, "editor")) {
    hbx_twins_copy_text (page, twin, "records/search");
    hbx_twins_copy_selection (page, twin, RECORDS);
    hbx_twins_copy_selection (page, twin, PARTS);
  } else if (g_str_equal (view, "grid")) {
    hbx_twins_copy_text (page, twin, "grid/search");
    copy_choice (page, twin, "grid/types");
    hbx_twins_copy_order (self, twin, GRID);
    hbx_twins_copy_selection (page, twin, GRID);
    gtk_toggle_button_set_active (
        hbx_twins_find (twin, "grid/bar/multiply"),
        gtk_toggle_button_get_active (hbx_twins_find (page, "grid/bar/multiply")));
    hbx_twins_copy_text (page, twin, "grid/bar/entry");
  } else if (g_str_equal (view, "masters")) {
    hbx_twins_copy_text (page, twin, "masters/search");
    hbx_twins_copy_selection (page, twin, "masters/browser/view");
  } else {
    copy_choice (page, twin, "comparer/records");
  }
}

static void
prepare (GtkWidget *page)
{
  HbxPluginDocument *document = HBX_PLUGIN_DOCUMENT (hbx_page_get_document (HBX_PAGE (page)));

  while (hbx_plugin_context_get_masters (hbx_plugin_document_get_context (document)) == NULL ||
         hbx_view_test_shows (page, "checking…"))
    g_main_context_iteration (NULL, TRUE);
  gtk_toggle_button_set_active (hbx_twins_find (page, "problems/toggle"), TRUE);
}

/* The view that is on show comes first, since showing one may bring it up to date. */
static void
compare (HbxTwins *self, GtkWidget *page, GtkWidget *twin)
{
  const char *current = gtk_stack_get_visible_child_name (hbx_twins_find (page, "views"));
  guint first = 0;

  while (!g_str_equal (views[first], current))
    first++;
  prepare (page);
  prepare (twin);
  hbx_twins_copy_selection (page, twin, "problems/findings");
  copy_view (self, page, twin, "editor");
  for (guint i = 0; i < G_N_ELEMENTS (views); i++) {
    const char *view = views[(first + i) % G_N_ELEMENTS (views)];

    show (page, view);
    show (twin, view);
    copy_view (self, page, twin, view);
    hbx_twins_assert_same (self, page, twin);
  }
  show (page, views[first]);
}

int
main (int argc, char **argv)
{
  static const HbxTwinsPlan plan = { FILE_NAME, write_mod, moves, compare, 2 };

  hbx_view_test_init (&argc, &argv);
  g_test_add_data_func ("/agreement/plugin", &plan, hbx_twins_play);
  return g_test_run ();
}
