#include "hbx-master-browser.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-columns.h"
#include "hbx-dialogs.h"
#include "hbx-listed-record.h"
#include "hbx-missing-notice.h"
#include "hbx-object.h"
#include "hbx-override-flow.h"
#include "hbx-part-fields.h"
#include "hbx-rows.h"
#include "hbx-template.h"
#include "hbx-widget.h"

/* The two read-only tables of the Masters view. */

typedef struct {
  const char *title;
  const char *key; /* of a part's field, or else */
  HbxListedText text;
  gboolean narrow;
} Column;

static const Column record_columns[] = {
  { N_ ("Editor ID"), .text = HBX_LISTED_EDITOR_ID },
  { N_ ("Form ID"), .text = HBX_LISTED_FORM_ID, .narrow = TRUE },
  { N_ ("File"), .text = HBX_LISTED_FILE },
  { N_ ("Status"), .text = HBX_LISTED_STATUS },
  { N_ ("Skeleton"), .text = HBX_LISTED_MODEL },
};

static const Column part_columns[] = {
  { N_ ("Name"), "name" },
  { N_ ("Type"), "part_type" },
  { N_ ("Node"), "node" },
  { N_ ("Actor Value"), "actor_value" },
  { N_ ("Damage"), "damage_multiplier", .narrow = TRUE },
  { N_ ("Health"), "health_percent", .narrow = TRUE },
  { N_ ("To Hit"), "to_hit_chance", .narrow = TRUE },
  { N_ ("Severable"), "severable", .narrow = TRUE },
  { N_ ("Explodable"), "explodable", .narrow = TRUE },
};

static char *
dup_text (gpointer row, gpointer data)
{
  const Column *column = data;
  const HbxItem *part = g_object_get_data (row, "part");
  const HbxField *field = column->key != NULL ? hbx_bptd_find_field (column->key) : NULL;
  double number;

  if (field == NULL)
    return g_strdup (hbx_listed_record_get_text (row, column->text));
  if (!hbx_field_is_present (field, part->record, part->part))
    return g_strdup ("—");
  if (field->kind == HBX_FIELD_FLAG && hbx_item_get_number (part, field, &number))
    return g_strdup (number != 0 ? _ ("Yes") : _ ("No"));
  return hbx_item_format (part, field);
}

static void
add_columns (GtkColumnView *view, const Column *columns, gsize count)
{
  static const HbxCellType cells = { dup_text };

  for (const Column *spec = columns; spec < columns + count; spec++)
    hbx_columns_add (view, _ (spec->title), !spec->narrow, &cells, spec);
}

/* Each row holds its HbxItem, and the record that this borrows from. */
/* Gives such a view the parts of @record, which may be NULL. */
static void
show_parts (GtkColumnView *view, HbxListedRecord *record)
{
  GListStore *rows = g_list_store_new (G_TYPE_OBJECT);
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (rows));

  for (int i = 0; record != NULL && i < hbx_listed_record_get_version (record).bptd->n_parts; i++) {
    HbxVersion version = hbx_listed_record_get_version (record);
    HbxItem part = { version.file->context, .record = version.bptd, .part = i };
    g_autoptr (GObject) row = g_object_new (G_TYPE_OBJECT, NULL);

    g_object_set_data_full (row, "part", g_memdup2 (&part, sizeof part), g_free);
    g_object_set_data_full (row, "record", g_object_ref (record), g_object_unref);
    g_list_store_append (rows, row);
  }
  gtk_column_view_set_model (view, GTK_SELECTION_MODEL (model));
}

struct _HbxMasterBrowser {
  HbxPane parent_instance;

  GtkEditable *search;
  HbxMissingNotice *notice;
  GtkStack *stack;
  GtkLabel *status;
  GtkColumnView *view;
  GtkSelectionModel *selection;
  GtkFilterListModel *filtered;
  GtkLabel *parts_title;
  GtkColumnView *parts;

  HbxPluginDocument *document;
  GListStore *records;
};

G_DEFINE_FINAL_TYPE (HbxMasterBrowser, hbx_master_browser, HBX_TYPE_PANE)

static HbxLoadOrder *
get_masters (HbxMasterBrowser *self)
{
  return hbx_plugin_context_get_masters (hbx_plugin_document_get_context (self->document));
}

static void
selection_changed_cb (HbxMasterBrowser *self)
{
  g_autoptr (GPtrArray) selected = hbx_rows_dup_selected (self->selection);
  HbxListedRecord *first = selected->len > 0 ? selected->pdata[0] : NULL;
  g_autofree char *title =
      first != NULL ? g_strdup_printf (_ ("Parts of %s in %s"),
                                       hbx_listed_record_get_text (first, HBX_LISTED_EDITOR_ID),
                                       hbx_listed_record_get_text (first, HBX_LISTED_FILE))
                    : g_strdup (_ ("Select a record to see its parts"));

  hbx_label_set_line (self->parts_title, title);
  show_parts (self->parts, first);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "masters.override", first != NULL);
}

/* Selects the rows that stand for @wanted, or else the first. */
static void
show_rows (HbxMasterBrowser *self, GPtrArray *wanted)
{
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->selection));
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, count);
  g_autoptr (GtkBitset) rows = gtk_bitset_new_empty ();

  for (guint i = 0; i < count; i++) {
    g_autoptr (HbxListedRecord) record = g_list_model_get_item (G_LIST_MODEL (self->selection), i);

    if (g_ptr_array_find_with_equal_func (wanted, record, (GEqualFunc) hbx_listed_record_is_same,
                                          NULL))
      gtk_bitset_add (rows, i);
  }
  if (gtk_bitset_is_empty (rows))
    gtk_bitset_add (rows, 0);
  gtk_selection_model_set_selection (self->selection, rows, all);
  selection_changed_cb (self);

  gtk_stack_set_visible_child_name (self->stack, count > 0 ? "tables" : "status");
  if (get_masters (self) == NULL)
    gtk_label_set_text (self->status, _ ("Reading the Masters…"));
  else if (g_list_model_get_n_items (G_LIST_MODEL (self->records)) > 0)
    gtk_label_set_text (self->status, _ ("No Record Matches"));
  else
    gtk_label_set_text (self->status, _ ("No Body Part Data to List"));
}

/* Only while it is shown, since every edit would otherwise pay for it. */
static void
refresh (HbxMasterBrowser *self)
{
  g_autoptr (GPtrArray) selected = NULL;
  g_autoptr (GPtrArray) records = NULL;

  if (self->document == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  selected = hbx_rows_dup_selected (self->selection);
  records = hbx_listed_records_new (self->document, get_masters (self));
  g_list_store_splice (self->records, 0, g_list_model_get_n_items (G_LIST_MODEL (self->records)),
                       records->pdata, records->len);
  hbx_missing_notice_show_masters (self->notice, get_masters (self));
  show_rows (self, selected);
}

static gboolean
matches_cb (gpointer record, gpointer search)
{
  return hbx_listed_record_matches (record, search);
}

static void
search_changed_cb (HbxMasterBrowser *self)
{
  g_autoptr (GPtrArray) selected = hbx_rows_dup_selected (self->selection);
  g_autoptr (GtkCustomFilter) filter =
      gtk_custom_filter_new (matches_cb, hbx_search_new (gtk_editable_get_text (self->search)),
                             (GDestroyNotify) hbx_search_free);

  gtk_filter_list_model_set_filter (self->filtered, GTK_FILTER (filter));
  show_rows (self, selected);
}

static void
override_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxMasterBrowser *self = HBX_MASTER_BROWSER (widget);
  g_autoptr (GPtrArray) selected = hbx_rows_dup_selected (self->selection);

  hbx_override_flow_run (widget, self->document, selected, NULL, NULL);
}

static void
master_picked_cb (int answer, gpointer user_data)
{
  g_autoptr (HbxMasterBrowser) self = user_data;
  g_autoptr (GArray) unused = NULL;
  g_autoptr (GError) error = NULL;

  if (answer == HBX_DIALOG_CANCELLED || self->document == NULL)
    return;
  unused = hbx_plugin_document_find_unused_masters (self->document);
  if ((guint) answer < unused->len &&
      !hbx_plugin_document_remove_master (self->document, g_array_index (unused, guint, answer),
                                          &error))
    hbx_dialog_show_error (GTK_WIDGET (self), _ ("Nothing Was Changed"), error->message);
}

static void
remove_master_cb (HbxMasterBrowser *self)
{
  const HbxPlugin *plugin = hbx_plugin_document_get_plugin (self->document);
  g_autoptr (GArray) unused = hbx_plugin_document_find_unused_masters (self->document);
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (self->document);
  g_autoptr (GPtrArray) options = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < unused->len; i++)
    g_ptr_array_add (options,
                     hbx_text_flatten (file->masters->pdata[g_array_index (unused, guint, i)]));
  if (options->len > 0)
    hbx_dialog_pick (GTK_WIDGET (self), _ ("Remove Which Master?"),
                     _ ("No form ID in this plugin refers to these. But a patch may list a mod "
                        "only so that it loads after it."),
                     (const char *const *) options->pdata, _ ("_Remove"), master_picked_cb,
                     g_object_ref (self));
  else
    hbx_dialog_show_error (
        GTK_WIDGET (self), _ ("No Master Can Be Removed"),
        plugin->only_bptds
            ? _ ("The first master always stays, and the plugin’s records refer to every other.")
            : _ ("The plugin holds other records than Body Part Data, which Hitbox cannot "
                 "renumber. xEdit’s Clean Masters can."));
}

static void
activate_cb (HbxMasterBrowser *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "masters.override", NULL);
}

static void
hbx_master_browser_bind (HbxPane *pane, gpointer document)
{
  HBX_CONNECT (hbx_plugin_document_get_context (document), "changed", refresh, pane);
}

static void
hbx_master_browser_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hbx_master_browser_parent_class)->map (widget);
  refresh (HBX_MASTER_BROWSER (widget));
}

static void
hbx_master_browser_dispose (GObject *object)
{
  HbxMasterBrowser *self = HBX_MASTER_BROWSER (object);

  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_MASTER_BROWSER);
  g_clear_object (&self->records);
  self->document = NULL;
  G_OBJECT_CLASS (hbx_master_browser_parent_class)->dispose (object);
}

static void
hbx_master_browser_class_init (HbxMasterBrowserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxMasterBrowser, document);
  HBX_PANE_CLASS (klass)->bind = hbx_master_browser_bind;
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (refresh);
  G_OBJECT_CLASS (klass)->dispose = hbx_master_browser_dispose;
  widget_class->map = hbx_master_browser_map;
  gtk_widget_class_install_action (widget_class, "masters.override", NULL, override_cb);
  HBX_TEMPLATE (klass, "hbx-master-browser.ui", HBX_TYPE_MISSING_NOTICE);
  HBX_TEMPLATE_CHILDREN (klass, HbxMasterBrowser, search, notice, stack, status, view, selection,
                         filtered, parts_title, parts);
  HBX_TEMPLATE_CALLBACKS (klass, selection_changed_cb, search_changed_cb, activate_cb,
                          remove_master_cb);
}

static void
hbx_master_browser_init (HbxMasterBrowser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_rows_attach_search (self->view, self->search);
  self->records = g_list_store_new (HBX_TYPE_LISTED_RECORD);
  gtk_filter_list_model_set_model (self->filtered, G_LIST_MODEL (self->records));
  add_columns (self->view, record_columns, G_N_ELEMENTS (record_columns));
  add_columns (self->parts, part_columns, G_N_ELEMENTS (part_columns));
  selection_changed_cb (self);
}
