/* Each field of a record and a part gives the same bytes by --set, apply, the form and All Parts.
 * Taking back just what the dry run lists gives the old bytes again. */
#include "hbx-bptd-field.h"
#include "hbx-chooser.h"
#include "hbx-field-row.h"
#include "hbx-odd-plugin.h"
#include "hbx-part-columns.h"
#include "hbx-part-fields.h"
#include "hbx-plugin-page.h"
#include "hbx-preview.h"
#include "hbx-routes.h"
#include "hbx-selection.h"
#include "hbx-value-entry.h"
#include "hbx-view-test.h"

/* Edits go to the middle part of the last record. */
#define N_RECORDS 2
#define N_PARTS 3
#define RECORD 1
#define PART 1

typedef struct {
  char *path;
  GBytes *original;
  HbxPluginDocument *document;
  GtkWidget *page, *grid;
  GtkWindow *window;
} Fixture;

/* Every quantity is one that a factor changes, and the form has nothing to suggest. */
static void
add_part (HbxPluginRecord *record)
{
  HbxPluginItem *part = HBX_PLUGIN_ITEM (hbx_plugin_record_add_part (record));
  gsize count;
  const HbxField *const *fields = hbx_test_list_fields (HBX_OWNER_PART, &count);

  for (gsize i = 0; i < count; i++)
    if (hbx_field_is_quantity (fields[i]) ||
        g_strv_contains ((const char *[]){ "name", "actor_value", "vats_target", NULL },
                         fields[i]->key))
      g_assert_true (hbx_field_model_set_text (HBX_FIELD_MODEL (part), fields[i], "20", NULL));
}

static void
set_up (Fixture *f, gconstpointer game)
{
  g_autoptr (HbxPluginDocument) built = hbx_plugin_document_new_empty (GPOINTER_TO_INT (game));

  for (int i = 0; i < N_RECORDS; i++) {
    HbxPluginRecord *record = hbx_plugin_document_add_record (built, NULL);

    for (int j = 0; j < N_PARTS; j++)
      add_part (record);
  }
  f->original = hbx_document_dup_bytes (HBX_DOCUMENT (built), NULL);
  f->path = hbx_test_write ("Parts.esp", f->original);
  f->document = hbx_test_open_plugin (f->original);
  f->page = g_object_new (HBX_TYPE_PLUGIN_PAGE, "document", f->document, NULL);
  f->window = hbx_view_test_show (f->page);
  f->grid = hbx_view_test_find (f->page, "grid");
}

static void
tear_down (Fixture *f, gconstpointer game)
{
  hbx_view_test_close (f->window, f->document);
  g_bytes_unref (f->original);
  g_free (f->path);
}

static HbxPluginItem *
get_item (HbxPluginDocument *document, guint record, int part)
{
  gpointer item = hbx_test_get_record (document, record);

  return part != HBX_NO_PART ? hbx_test_get_part (item, part) : item;
}

static HbxPluginItem *
get_target (Fixture *f, const HbxField *field)
{
  return get_item (f->document, RECORD, field->owner == HBX_OWNER_RECORD ? HBX_NO_PART : PART);
}

/* No new part has any of these. */
static const char *
choose_text (const HbxField *field)
{
  static const char *const texts[] = {
    [HBX_FIELD_TEXT] = "Tête",  [HBX_FIELD_FLAG] = "true",        [HBX_FIELD_INTEGER] = "4",
    [HBX_FIELD_FLOAT] = "12.5", [HBX_FIELD_FORM_ID] = "00000D62",
  };

  return texts[field->kind];
}

/* Returns NULL for what is absent. */
static char *
unquote (const char *text)
{
  gsize mark = g_str_has_prefix (text, "“") ? strlen ("“") : 0;

  return g_str_equal (text, "(absent)") ? NULL : g_strndup (text + mark, strlen (text) - 2 * mark);
}

static void
assert_lines_give (Fixture *f, const GArray *lines, GBytes *written)
{
  g_autoptr (HbxPluginDocument) document = hbx_test_open_plugin (written);

  for (guint i = 0; i < lines->len; i++) {
    const HbxPreviewLine *line = &g_array_index (lines, HbxPreviewLine, i);
    HbxPluginItem *item =
        get_item (document, RECORD, hbx_route_find_number (line->subject, "part "));
    g_autofree char *before = unquote (line->before);
    g_autofree char *after = unquote (line->after);

    g_assert_cmpstr (before, !=, after);
    hbx_test_assert_field (item, line->field, after);
    g_assert_true (hbx_field_model_set_text (HBX_FIELD_MODEL (item),
                                             hbx_bptd_find_field (line->field), before, NULL));
  }
  hbx_test_assert_plugin_holds (document, f->original);
}

/* Returns what --set wrote for @term, or NULL, and counts the values that the dry run lists. */
static GBytes *
check_set (Fixture *f, const char *term, gboolean every_part, guint *n_listed)
{
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *id = hbx_plugin_item_format (get_item (f->document, RECORD, HBX_NO_PART),
                                                hbx_bptd_find_field ("form_id"));
  g_autoptr (GArray) lines = NULL;
  GBytes *written;

  g_test_message ("%s", term);
  g_ptr_array_add (arguments, g_strconcat ("--set=", term, NULL));
  g_ptr_array_add (arguments, g_strconcat ("--where=form_id=", id, NULL));
  if (!every_part)
    g_ptr_array_add (arguments, g_strdup_printf ("--where=part=%d", PART));
  written = hbx_route_set (f->path, arguments);
  lines = hbx_route_dry_run (f->path, arguments);
  assert_lines_give (f, lines, written != NULL ? written : f->original);
  *n_listed = lines->len;
  return written;
}

static void
check_apply (Fixture *f, const HbxField *field, GBytes *expected)
{
  const char *quote = field->kind == HBX_FIELD_TEXT || field->kind == HBX_FIELD_FORM_ID ? "\"" : "";
  g_autofree char *item =
      g_strdup_printf ("{\"%s\":%s%s%s}", field->key, quote, choose_text (field), quote);
  g_autofree char *parts = hbx_route_build_array (N_PARTS, PART, item);
  g_autofree char *record = g_strdup_printf ("{\"parts\":%s}", parts);
  g_autofree char *records =
      hbx_route_build_array (N_RECORDS, RECORD, field->owner == HBX_OWNER_RECORD ? item : record);
  g_autofree char *json = g_strdup_printf ("{\"records\":%s}", records);

  hbx_route_assert_apply (f->path, json, expected);
}

static void
check_form (Fixture *f, const HbxField *field, GBytes *expected)
{
  GtkWidget *form =
      hbx_view_test_find (hbx_view_test_find (f->page, "editor"),
                          field->owner == HBX_OWNER_RECORD ? "record_fields" : "form");
  HbxFieldView *row = hbx_field_view_find (form, field);
  GtkWidget *control = hbx_field_row_get_control (HBX_FIELD_ROW (row));

  hbx_selection_reveal (GTK_WIDGET (f->page), get_target (f, field), field->key);
  g_assert_cmpint (gtk_widget_get_visible (GTK_WIDGET (row)), ==,
                   hbx_field_exists_in (field, hbx_document_get_game (HBX_DOCUMENT (f->document))));
  if (HBX_IS_CHOOSER (control)) {
    hbx_view_test_pick (control, choose_text (field));
  } else if (HBX_IS_VALUE_ENTRY (control)) {
    hbx_value_entry_enter (HBX_VALUE_ENTRY (control), choose_text (field));
    hbx_value_entry_revert (HBX_VALUE_ENTRY (control));
  } else {
    gtk_widget_activate (control);
  }
  hbx_route_assert_edited (HBX_DOCUMENT (f->document), expected);
}

/* With a @factor it multiplies in every part of the record. */
static void
check_grid (Fixture *f, const HbxField *field, const char *factor, GBytes *expected, guint n_listed)
{
  GtkWidget *bar = hbx_view_test_find (f->grid, "bar"),
            *values = hbx_view_test_find (bar, "values");
  guint first = RECORD * N_PARTS, count = factor != NULL ? N_PARTS : 1;
  g_autofree char *preview = g_strdup_printf ("Will change %u of %u ", n_listed, count);
  gint64 index = 0;

  gtk_stack_set_visible_child (hbx_view_test_find (f->page, "views"), f->grid);
  gtk_selection_model_select_range (
      gtk_column_view_get_model (hbx_view_test_find (f->grid, "view")),
      factor != NULL ? first : first + PART, count, TRUE);
  while (hbx_part_columns_get_field (index) != field)
    index++;
  g_signal_emit_by_name (hbx_view_test_find (bar, "fields"), "picked", index);
  gtk_toggle_button_set_active (hbx_view_test_find (bar, factor != NULL ? "multiply" : "set"),
                                TRUE);
  if (gtk_widget_get_visible (values))
    hbx_view_test_pick (values, choose_text (field));
  else
    gtk_editable_set_text (hbx_view_test_find (bar, "entry"),
                           factor != NULL ? factor : choose_text (field));

  g_assert_true (hbx_view_test_shows (bar, expected != NULL ? preview : "Nothing will change"));
  gtk_widget_activate_action (bar, "batch.apply", NULL);
  hbx_route_assert_edited (HBX_DOCUMENT (f->document), expected);
}

static void
check_field (Fixture *f, const HbxField *field)
{
  gboolean settable =
      field->read_only == NULL &&
      hbx_field_exists_in (field, hbx_document_get_game (HBX_DOCUMENT (f->document)));
  g_autofree char *term = g_strconcat (field->key, "=", choose_text (field), NULL);
  guint n_listed;
  g_autoptr (GBytes) expected = check_set (f, term, FALSE, &n_listed);

  g_assert_cmpint (expected != NULL, ==, settable);
  g_assert_cmpuint (n_listed, ==, settable);
  check_apply (f, field, expected);
  check_form (f, field, expected);
  if (field->owner == HBX_OWNER_PART)
    check_grid (f, field, NULL, expected, n_listed);
}

static void
check_product (Fixture *f, const HbxField *field)
{
  g_autofree char *term = g_strconcat (field->key, "*=0.7", NULL);
  guint n_listed;
  g_autoptr (GBytes) expected = check_set (f, term, TRUE, &n_listed);

  g_assert_nonnull (expected);
  check_grid (f, field, "0.7", expected, n_listed);
}

static void
test_routes (Fixture *f, gconstpointer game)
{
  gsize count;
  const HbxField *const *fields = hbx_test_list_fields (HBX_OWNER_RECORD, &count);

  for (gsize i = 0; i < count; i++)
    check_field (f, fields[i]);
  fields = hbx_test_list_fields (HBX_OWNER_PART, &count);
  for (gsize i = 0; i < count; i++) {
    check_field (f, fields[i]);
    if (hbx_field_is_quantity (fields[i]))
      check_product (f, fields[i]);
  }
}

int
main (int argc, char **argv)
{
  hbx_view_test_init (&argc, &argv);
  g_test_add ("/routes/parts/falloutnv", Fixture, GINT_TO_POINTER (HBX_GAME_FALLOUTNV), set_up,
              test_routes, tear_down);
  g_test_add ("/routes/parts/skyrimse", Fixture, GINT_TO_POINTER (HBX_GAME_SKYRIMSE), set_up,
              test_routes, tear_down);
  return g_test_run ();
}
