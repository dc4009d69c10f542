#include "hbx-record-browser.h"

#include <glib/gi18n.h>

#include "hbx-columns.h"
#include "hbx-comparison-table.h"
#include "hbx-object.h"
#include "hbx-rows.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxRecordBrowser {
  GtkBox parent_instance;

  GtkStack *stack;
  GtkLabel *status, *title;
  GtkWidget *legend;
  GtkColumnView *view;
  GtkSelectionModel *selection;
  GtkSortListModel *sorted;
  GtkFilterListModel *filtered;
  GtkCheckButton *only_differences;
  HbxComparisonTable *table;

  GtkEditable *search;
  GtkCheckButton *only_conflicts;
  GListStore *records;
  HbxLoadOrder *names;
  gboolean changing; /* The rows are being replaced. */
};

G_DEFINE_FINAL_TYPE (HbxRecordBrowser, hbx_record_browser, GTK_TYPE_BOX)

/* Columns */

static char *
dup_text (gpointer record, gpointer which)
{
  return hbx_listed_record_dup_text (record, GPOINTER_TO_INT (which));
}

static int
compare_texts (gconstpointer a, gconstpointer b, gpointer which)
{
  g_autofree char *left = dup_text ((gpointer) a, which);
  g_autofree char *right = dup_text ((gpointer) b, which);

  return hbx_rows_compare_text (left, right);
}

static GtkWidget *
create_status (GtkListItem *item, gpointer which)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 5);
  GtkImage *icon =
      g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  hbx_image_set_severity (icon, HBX_SEVERITY_WARNING);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (icon));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "single-line-mode",
                                               TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  hbx_label_offer_whole_text (GTK_LABEL (gtk_widget_get_last_child (box)));
  return box;
}

static void
show_status (GtkWidget *box, gpointer record, gpointer which)
{
  g_autofree char *text = record != NULL ? dup_text (record, which) : NULL;

  gtk_widget_set_visible (gtk_widget_get_first_child (box),
                          record != NULL && hbx_listed_record_has_conflict (record));
  hbx_label_set_line (GTK_LABEL (gtk_widget_get_last_child (box)), text);
}

static int
compare_statuses (gconstpointer a, gconstpointer b, gpointer which)
{
  int order =
      hbx_listed_record_has_conflict ((gpointer) b) - hbx_listed_record_has_conflict ((gpointer) a);

  return order != 0 ? order : -compare_texts (a, b, which);
}

static void
add_columns (GtkColumnView *view)
{
  static const HbxCellType text = { dup_text, .compare = compare_texts };
  static const HbxCellType status = { NULL, create_status, show_status, compare_statuses };
  static const int widths[HBX_N_LISTED_TEXTS] = { 215, 175, 165, 110, 135 };

  /* Long lists of plugins would otherwise squeeze the names. */
  for (HbxListedText which = 0; which < HBX_N_LISTED_TEXTS; which++)
    gtk_column_view_column_set_fixed_width (
        hbx_columns_add (view, hbx_listed_text_get_title (which), which >= HBX_LISTED_PLUGINS,
                         which == HBX_LISTED_STATUS ? &status : &text, GINT_TO_POINTER (which)),
        widths[which]);
}

/* Selecting */

GPtrArray *
hbx_record_browser_dup_selected (HbxRecordBrowser *self)
{
  return hbx_rows_dup_selected (self->selection);
}

static void
show_comparison (HbxRecordBrowser *self)
{
  g_autoptr (GPtrArray) selected = hbx_record_browser_dup_selected (self);
  const GArray *versions =
      selected->len > 0 ? hbx_listed_record_get_versions (selected->pdata[0]) : NULL;
  g_autoptr (HbxComparison) comparison =
      versions != NULL
          ? hbx_comparison_new (self->names, (HbxVersion *) versions->data, versions->len, 0)
          : NULL;
  g_autofree char *name =
      versions != NULL ? dup_text (selected->pdata[0], GINT_TO_POINTER (HBX_LISTED_EDITOR_ID))
                       : NULL;
  g_autofree char *title =
      versions != NULL
          ? g_strdup_printf (ngettext ("%s in %u plugin", "%s in %u plugins", versions->len), name,
                             versions->len)
          : NULL;
  gboolean differs = comparison != NULL && comparison->n_differences > 0;

  hbx_label_set_line (self->title,
                      title != NULL ? title : _ ("Select a record to see its versions"));
  gtk_widget_set_visible (self->legend, differs);
  gtk_widget_set_sensitive (GTK_WIDGET (self->only_differences), differs);
  gtk_widget_set_visible (GTK_WIDGET (self->table), comparison != NULL);
  if (comparison != NULL)
    hbx_comparison_table_show (self->table, comparison,
                               differs && gtk_check_button_get_active (self->only_differences));
}

static void
selection_changed_cb (HbxRecordBrowser *self)
{
  if (self->changing)
    return;
  show_comparison (self);
  g_signal_emit_by_name (self, "selection-changed");
}

/* Selects the rows that stand for @wanted, or else the first conflict, or else the first. */
static void
select_rows (HbxRecordBrowser *self, const GPtrArray *wanted)
{
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->selection));
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, count);
  g_autoptr (GtkBitset) rows = gtk_bitset_new_empty ();
  g_autoptr (GHashTable) keys = hbx_form_key_table_new (NULL);

  for (guint i = 0; i < wanted->len; i++) {
    HbxFormKey key = hbx_listed_record_get_key (wanted->pdata[i]);

    g_hash_table_add (keys, g_memdup2 (&key, sizeof key));
  }
  for (guint i = 0; i < count; i++) {
    HbxFormKey key = hbx_listed_record_get_key (hbx_list_peek (self->selection, i));

    if (g_hash_table_contains (keys, &key))
      gtk_bitset_add (rows, i);
  }
  for (guint i = 0; gtk_bitset_is_empty (rows) && i <= count; i++)
    if (i == count || hbx_listed_record_has_conflict (hbx_list_peek (self->selection, i)))
      gtk_bitset_add (rows, i < count ? i : 0);
  gtk_selection_model_set_selection (self->selection, rows, all);
  self->changing = FALSE;
  selection_changed_cb (self);

  gtk_stack_set_visible_child_name (self->stack, count > 0 ? "tables" : "status");
  if (self->names == NULL)
    gtk_label_set_text (self->status, _ ("Reading the Masters…"));
  else if (g_list_model_get_n_items (G_LIST_MODEL (self->records)) > 0)
    gtk_label_set_text (self->status, _ ("No Record Matches"));
  else
    gtk_label_set_text (self->status, _ ("No Body Part Data to List"));
}

void
hbx_record_browser_show (HbxRecordBrowser *self, const GPtrArray *records, HbxLoadOrder *names)
{
  g_autoptr (GPtrArray) selected = hbx_record_browser_dup_selected (self);
  g_autoptr (HbxLoadOrder) old G_GNUC_UNUSED = self->names;

  self->names = names != NULL ? hbx_load_order_ref (names) : NULL;
  self->changing = TRUE;
  hbx_list_replace (self->records, records, g_direct_equal);
  select_rows (self, selected);
}

typedef struct {
  HbxSearch *search;
  gboolean only_conflicts;
} Query;

static void
query_free (gpointer query)
{
  hbx_search_free (((Query *) query)->search);
  g_free (query);
}

static gboolean
matches_cb (gpointer record, gpointer data)
{
  const Query *query = data;

  return (!query->only_conflicts || hbx_listed_record_has_conflict (record)) &&
         hbx_listed_record_matches (record, query->search);
}

static void
query_changed_cb (HbxRecordBrowser *self)
{
  g_autoptr (GPtrArray) selected = hbx_record_browser_dup_selected (self);
  Query query = { hbx_search_new (gtk_editable_get_text (self->search)),
                  self->only_conflicts != NULL &&
                      gtk_check_button_get_active (self->only_conflicts) };
  g_autoptr (GtkCustomFilter) filter =
      gtk_custom_filter_new (matches_cb, g_memdup2 (&query, sizeof query), query_free);

  self->changing = TRUE;
  gtk_filter_list_model_set_filter (self->filtered, GTK_FILTER (filter));
  select_rows (self, selected);
}

void
hbx_record_browser_attach (HbxRecordBrowser *self, GtkEditable *search,
                           GtkCheckButton *only_conflicts)
{
  self->search = search;
  self->only_conflicts = only_conflicts;
  hbx_rows_attach_search (self->view, search);
  HBX_CONNECT (search, "changed", query_changed_cb, self);
  if (only_conflicts != NULL)
    HBX_CONNECT (only_conflicts, "toggled", query_changed_cb, self);
}

static void
activate_cb (HbxRecordBrowser *self)
{
  g_signal_emit_by_name (self, "activated");
}

static void
hbx_record_browser_dispose (GObject *object)
{
  HbxRecordBrowser *self = HBX_RECORD_BROWSER (object);

  self->changing = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_RECORD_BROWSER);
  g_clear_object (&self->records);
  g_clear_pointer (&self->names, hbx_load_order_unref);
  G_OBJECT_CLASS (hbx_record_browser_parent_class)->dispose (object);
}

static void
hbx_record_browser_class_init (HbxRecordBrowserClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_record_browser_dispose;
  HBX_SIGNAL (klass, "selection-changed");
  HBX_SIGNAL (klass, "activated");
  HBX_TEMPLATE (klass, "hbx-record-browser.ui", HBX_TYPE_COMPARISON_TABLE);
  HBX_TEMPLATE_CHILDREN (klass, HbxRecordBrowser, stack, status, title, legend, view, selection,
                         sorted, filtered, only_differences, table);
  HBX_TEMPLATE_CALLBACKS (klass, selection_changed_cb, show_comparison, activate_cb);
}

static void
hbx_record_browser_init (HbxRecordBrowser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->records = g_list_store_new (HBX_TYPE_LISTED_RECORD);
  gtk_filter_list_model_set_model (self->filtered, G_LIST_MODEL (self->records));
  gtk_sort_list_model_set_sorter (self->sorted, gtk_column_view_get_sorter (self->view));
  add_columns (self->view);
}
