#include "hbx-chooser.h"
#include "hbx-field-row.h"
#include "hbx-odd-plugin.h"
#include "hbx-part-fields.h"
#include "hbx-part-table.h"
#include "hbx-plugin-page.h"
#include "hbx-record-list.h"
#include "hbx-selection.h"
#include "hbx-value-entry.h"
#include "hbx-view-test.h"

typedef struct {
  GBytes *bytes;
  HbxPluginDocument *plugin;
  HbxDocument *document;
  GtkWindow *window;
  GtkWidget *page, *record_list, *part_table;
  GtkSingleSelection *records, *parts;
} Fixture;

/* Takes @bytes. */
static void
show (Fixture *f, GBytes *bytes)
{
  f->bytes = bytes;
  f->plugin = hbx_test_open_plugin (bytes);
  f->document = HBX_DOCUMENT (f->plugin);
  f->page = g_object_new (HBX_TYPE_PLUGIN_PAGE, "document", f->document, NULL);
  f->window = hbx_view_test_show (f->page);
  f->record_list = hbx_view_test_find (f->page, "records");
  f->part_table = hbx_view_test_find (f->page, "parts");
  f->records = hbx_record_list_get_selection (HBX_RECORD_LIST (f->record_list));
  f->parts = hbx_part_table_get_selection (HBX_PART_TABLE (f->part_table));
}

static void
set_up (Fixture *f, gconstpointer localized)
{
  show (f, hbx_odd_plugin_build (localized != NULL, 0));
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  hbx_view_test_close (f->window, f->plugin);
  g_bytes_unref (f->bytes);
}

static gpointer
find_control (GtkWidget *widget, const char *key)
{
  const HbxField *field = hbx_bptd_find_field (key);
  GtkWidget *form =
      hbx_view_test_find (hbx_view_test_find (widget, "editor"),
                          field->owner == HBX_OWNER_RECORD ? "record_fields" : "form");

  return hbx_field_row_get_control (HBX_FIELD_ROW (hbx_field_view_find (form, field)));
}

static GtkEditable *
find_text (Fixture *f, const char *key)
{
  return hbx_value_entry_get_editable (find_control (f->page, key));
}

static void
assert_text (Fixture *f, const char *key, const char *expected)
{
  GtkEditable *entry = find_text (f, key);
  const char *text = gtk_editable_get_text (entry);

  g_assert_cmpstr (*text != '\0' ? text : gtk_entry_get_placeholder_text (GTK_ENTRY (entry)), ==,
                   expected);
}

static HbxValueEntry *
type (Fixture *f, const char *key, const char *text)
{
  g_assert_true (gtk_widget_grab_focus (find_control (f->page, key)));
  gtk_editable_set_text (find_text (f, key), text);
  return find_control (f->page, key);
}

static gpointer
get_part (Fixture *f)
{
  return gtk_single_selection_get_selected_item (f->parts);
}

static void
run (GtkWidget *widget, const char *action)
{
  g_assert_true (gtk_widget_activate_action (widget, action, NULL));
  hbx_view_test_settle ();
}

static void
assert_untouched (Fixture *f)
{
  g_assert_false (hbx_document_get_can_undo (f->document));
  hbx_test_assert_plugin_holds (f->plugin, f->bytes);
}

/* Presses Return in every entry of the form that a field of @owner has. */
static void
visit_fields (Fixture *f, HbxFieldOwner owner)
{
  gsize count;
  const HbxField *const *fields = hbx_test_list_fields (owner, &count);

  for (gsize i = 0; i < count; i++) {
    GtkWidget *control = find_control (f->page, fields[i]->key);

    g_assert_nonnull (control);
    if (HBX_IS_VALUE_ENTRY (control))
      g_signal_emit_by_name (find_text (f, fields[i]->key), "activate");
  }
}

static void
test_showing (Fixture *f, gconstpointer data)
{
  for (guint r = 0; r < g_list_model_get_n_items (G_LIST_MODEL (f->records)); r++) {
    gtk_single_selection_set_selected (f->records, r);
    visit_fields (f, HBX_OWNER_RECORD);
    for (guint p = 0; p < g_list_model_get_n_items (G_LIST_MODEL (f->parts)); p++) {
      gtk_single_selection_set_selected (f->parts, p);
      visit_fields (f, HBX_OWNER_PART);
    }
    hbx_document_set_game (f->document, r % HBX_N_GAMES);
  }
  assert_untouched (f);
}

static void
test_showing_corpus (void)
{
  g_autofree char *path = hbx_test_corpus_path ("plugins/Project Nevada - Rebalance.esp");
  Fixture f;

  if (path == NULL)
    return;
  show (&f, hbx_test_read (path));
  test_showing (&f, NULL);
  tear_down (&f, NULL);
}

static void
test_odd_values (Fixture *f, gconstpointer data)
{
  assert_text (f, "health_percent", "255");
  assert_text (f, "ragdoll", "(absent)");
  g_assert_true (hbx_view_test_shows (f->page, "Ragdoll"));
  assert_text (f, "vats_target", "(absent)");
  g_assert_cmpint (hbx_chooser_get_value (find_control (f->page, "part_type")), ==, 200);
  g_assert_cmpint (hbx_chooser_get_value (find_control (f->page, "actor_value")), ==, -100);
  g_assert_true (hbx_view_test_shows (f->part_table, "(absent)"));

  gtk_single_selection_set_selected (f->parts, 1);
  assert_text (f, "name", "(absent)");
  assert_text (f, "vats_target", "(empty)");
  g_assert_false (hbx_view_test_shows (f->page, "read-only"));

  gtk_single_selection_set_selected (f->parts, 2);
  g_assert_true (hbx_view_test_shows (f->page, "size of 80 instead of 84"));
  g_assert_false (gtk_widget_get_sensitive (find_control (f->page, "severable")));
  g_assert_false (gtk_editable_get_editable (find_text (f, "limb_scale")));
  g_assert_true (gtk_editable_get_editable (find_text (f, "node")));
}

static void
test_localized (Fixture *f, gconstpointer data)
{
  assert_text (f, "name", "[string 006D7241]");
  g_assert_false (gtk_editable_get_editable (find_text (f, "name")));
  g_assert_false (hbx_view_test_shows (f->page, "Ragdoll"));
  test_showing (f, NULL);
}

static void
test_editing (Fixture *f, gconstpointer data)
{
  type (f, "damage_multiplier", " 2,50");
  g_assert_true (hbx_value_entry_commit_focused (f->window));
  assert_text (f, "damage_multiplier", "2.5");
  g_assert_true (hbx_view_test_shows (f->part_table, "|2.5|"));
  gtk_check_button_set_active (find_control (f->page, "explodable"), TRUE);
  hbx_view_test_pick (find_control (f->page, "part_type"), "brain");
  run (find_control (f->page, "name"), "value.make-absent");
  hbx_test_assert_field (get_part (f), "explodable", "true");
  hbx_test_assert_field (get_part (f), "part_type", "13 Brain");
  /* A named part follows, so the name is only emptied. */
  hbx_test_assert_field (get_part (f), "name", "");

  for (int i = 0; i < 4; i++)
    hbx_document_undo (f->document);
  g_assert_false (gtk_check_button_get_active (find_control (f->page, "explodable")));
  assert_text (f, "name", "Arm");
  assert_untouched (f);
}

static void
test_bad_typing (Fixture *f, gconstpointer data)
{
  static const char *const cases[][2] = {
    { "health_percent", "256" }, { "limb_scale", "1e99" }, { "limb_scale", "" },
    { "sever_debris", "xyz" },   { "node", "Голова" },     { "ragdoll", "123456789" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    HbxValueEntry *entry = type (f, cases[i][0], cases[i][1]);

    g_assert_false (hbx_value_entry_commit_focused (f->window));
    g_assert_true (hbx_view_test_shows (f->page, hbx_value_entry_get_refusal (entry)));
    g_assert_true (hbx_value_entry_revert_focused (f->window));
    g_assert_false (hbx_value_entry_revert_focused (f->window));
    g_assert_null (hbx_value_entry_get_refusal (entry));
  }
  assert_untouched (f);
}

static void
test_typing_stays_behind (Fixture *f, gconstpointer data)
{
  HbxValueEntry *entry = type (f, "limb_scale", "9");

  gtk_single_selection_set_selected (f->parts, 1);
  g_assert_true (hbx_value_entry_commit (entry));
  assert_text (f, "limb_scale", "0");
  hbx_test_assert_field (get_part (f), "limb_scale", "0");
}

static void
test_selection (Fixture *f, gconstpointer data)
{
  static const char *const actions[] = {
    "parts.duplicate",
    "parts.delete",
    "parts.move-up",
    "parts.move-down",
  };
  gpointer tail;

  gtk_single_selection_set_selected (f->parts, 1);
  tail = get_part (f);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++) {
    run (f->part_table, actions[i]);
    g_assert_true ((get_part (f) == tail) == g_str_has_prefix (actions[i], "parts.move"));
    hbx_document_undo (f->document);
    g_assert_true (get_part (f) == tail);
    assert_text (f, "node", "<b>Tail</b>");
  }
  run (f->record_list, "records.duplicate");
  assert_text (f, "editor_id", "OddCopy");
  hbx_document_undo (f->document);
  assert_text (f, "editor_id", "Odd");
  assert_untouched (f);
}

static void
test_search (Fixture *f, gconstpointer data)
{
  GtkEditable *search = hbx_view_test_find (f->record_list, "search");

  gtk_editable_set_text (search, "bAR");
  assert_text (f, "editor_id", "Bare");
  gtk_editable_set_text (search, "");
  assert_text (f, "editor_id", "Bare");
  gtk_editable_set_text (search, "nothing");
  g_assert_true (hbx_view_test_shows (f->page, "No record matches"));
  run (f->record_list, "records.add");
  assert_text (f, "editor_id", "NewBodyPartData");
}

static void
test_empty_states (Fixture *f, gconstpointer data)
{
  gtk_single_selection_set_selected (f->records, 2);
  g_assert_true (hbx_view_test_shows (f->page, "Deleted Record"));
  gtk_single_selection_set_selected (f->records, 1);
  g_assert_true (hbx_view_test_shows (f->page, "No Parts"));
  run (f->part_table, "parts.add");
  assert_text (f, "damage_multiplier", "1");
  for (int i = 0; i < 3; i++)
    run (f->record_list, "records.delete");
  g_assert_true (hbx_view_test_shows (f->page, "No Body Part Data"));
}

static void
reveal (Fixture *f, gpointer item, const char *key)
{
  GtkWidget *control = find_control (f->page, key);

  hbx_selection_reveal (GTK_WIDGET (f->page), item, key != NULL ? key : "");
  g_assert_true (gtk_widget_is_ancestor (gtk_window_get_focus (f->window), control));
}

static void
test_reveal (Fixture *f, gconstpointer data)
{
  gpointer tail = hbx_test_get_part (hbx_test_get_record (f->plugin, 0), 1);
  GtkWidget *viewport = gtk_widget_get_ancestor (find_control (f->page, "node"), GTK_TYPE_VIEWPORT);

  gtk_editable_set_text (hbx_view_test_find (f->record_list, "search"), "bare");
  reveal (f, tail, "gore_rotate_z");
  g_assert_true (get_part (f) == tail);
  while (gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport))) == 0)
    g_main_context_iteration (NULL, TRUE);
  reveal (f, tail, "part_type");
  reveal (f, hbx_test_get_record (f->plugin, 1), "model");
  assert_text (f, "editor_id", "Bare");
  assert_untouched (f);
}

/* The window is destroyed with @text still being typed. */
static void
test_typing_at_the_end (Fixture *f, gconstpointer text)
{
  type (f, "damage_multiplier", text);
  gtk_window_destroy (f->window);
  hbx_view_test_settle ();
  g_assert_false (hbx_document_get_modified (f->document));
  f->window = GTK_WINDOW (gtk_window_new ());
}

#define ADD(name, data, test)                                                                      \
  g_test_add ("/plugin-page/" name, Fixture, data, set_up, test, tear_down)

int
main (int argc, char **argv)
{
  hbx_view_test_init (&argc, &argv);
  ADD ("showing-changes-nothing", NULL, test_showing);
  ADD ("odd-values", NULL, test_odd_values);
  ADD ("localized", "localized", test_localized);
  ADD ("editing", NULL, test_editing);
  ADD ("bad-typing", NULL, test_bad_typing);
  ADD ("typing-stays-behind", NULL, test_typing_stays_behind);
  ADD ("selection-survives-undo", NULL, test_selection);
  ADD ("good-typing-at-the-end", "2.5", test_typing_at_the_end);
  ADD ("bad-typing-at-the-end", "much", test_typing_at_the_end);
  ADD ("reveal", NULL, test_reveal);
  ADD ("search", NULL, test_search);
  ADD ("empty-states", NULL, test_empty_states);
  g_test_add_func ("/plugin-page/showing-corpus", test_showing_corpus);
  return g_test_run ();
}
