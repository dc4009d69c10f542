#include "hbx-folder-page.h"

#include <glib/gi18n.h>

#include "hbx-batch-panel.h"
#include "hbx-body-batch.h"
#include "hbx-dialogs.h"
#include "hbx-folder-columns.h"
#include "hbx-folder-filters.h"
#include "hbx-folder-offer.h"
#include "hbx-folder-preview.h"
#include "hbx-folder-text.h"
#include "hbx-object.h"
#include "hbx-paste-form.h"
#include "hbx-rows.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxFolderPage {
  HbxPage parent_instance;

  HbxFolderFilters *filters;
  GtkColumnView *table;
  GtkWidget *empty;
  GtkLabel *empty_text;
  GtkWidget *show_all;
  GtkLabel *count;
  GtkLabel *state;
  GtkWidget *scanning;
  GtkProgressBar *progress;
  HbxFolderPreview *preview;
  HbxBatchPanel *batch;
  GtkMenuButton *columns;
  GMenuModel *menu;
  HbxFolderOffer *offer;

  HbxFolder *folder;
  HbxFolderList *list;
  HbxFolderListing *shown;
};

G_DEFINE_FINAL_TYPE (HbxFolderPage, hbx_folder_page, HBX_TYPE_PAGE)

static guint activated_signal, written_signal;

HbxFolder *
hbx_folder_page_get_folder (HbxFolderPage *self)
{
  return self->folder;
}

static void
show_state (HbxFolderPage *self)
{
  gboolean scanning = hbx_folder_is_scanning (self->folder);
  guint total = hbx_folder_get_total (self->folder), done = self->shown->files->len;
  g_autofree char *progress = g_strdup_printf (_ ("Reading %u of %u"), MIN (done, total), total);
  const char *stopped = hbx_folder_is_partial (self->folder) ? _ ("Stopped before the end") : "";

  gtk_label_set_text (self->state, !scanning   ? stopped
                                   : total > 0 ? progress
                                               : _ ("Looking for meshes…"));
  gtk_widget_set_visible (self->scanning, scanning);
  if (total > 0)
    gtk_progress_bar_set_fraction (self->progress, (double) MIN (done, total) / total);
  else if (scanning)
    gtk_progress_bar_pulse (self->progress);
  gtk_widget_set_visible (self->empty,
                          self->shown->rows->len == 0 && !hbx_folder_is_busy (self->folder));
  gtk_label_set_text (self->empty_text,
                      done > 0 ? _ ("No rows match") : _ ("No meshes were found"));
  gtk_widget_set_visible (self->show_all, done > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "folder.export", self->shown->rows->len > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "folder.select-all",
                                 self->shown->rows->len > 0);
}

static void
folder_changed_cb (HbxFolderPage *self)
{
  HbxFolderListing *listing = hbx_folder_get_listing (self->folder);

  if (listing != self->shown) {
    g_autoptr (HbxFolderListing) old = self->shown;
    g_autofree char *count = hbx_folder_listing_describe (listing);

    self->shown = hbx_folder_listing_ref (listing);
    hbx_folder_list_set_listing (self->list, listing);
    hbx_folder_filters_show_counts (self->filters, listing);
    hbx_folder_columns_fit_layers (self->table, listing);
    gtk_label_set_text (self->count, count);
  }
  hbx_folder_offer_show_plugins (self->offer, self->folder);
  show_state (self);
}

static void
query_changed_cb (HbxFolderPage *self)
{
  HbxQuery query;

  if (self->folder == NULL)
    return;
  query = hbx_folder_filters_get_query (self->filters);
  hbx_folder_columns_get_order (self->table, &query);
  hbx_folder_set_query (self->folder, &query);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->table)), 0);
}

static void
selection_changed_cb (HbxFolderPage *self)
{
  g_autoptr (GPtrArray) rows = hbx_folder_list_dup_selected (self->list);
  g_autoptr (GArray) bodies = g_array_sized_new (FALSE, FALSE, sizeof (HbxBatchBody), rows->len);
  const HbxBodyRow *only = rows->len == 1 ? rows->pdata[0] : NULL;

  for (guint i = 0; i < rows->len; i++) {
    const HbxBodyRow *row = rows->pdata[i];
    HbxBatchBody body = { &row->file->input, row->block,   row->filter,
                          row->file->game,   row->fixable, row->file->layers };

    if (hbx_body_row_is_body (row) || body.rules != 0)
      g_array_append_val (bodies, body);
  }
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "folder.copy",
                                 only != NULL && hbx_body_row_is_body (only));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "folder.paste", bodies->len > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "folder.locate", only != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "folder.open-with",
                                 only != NULL && only->file->input.archive == NULL);
  hbx_batch_panel_set_bodies (self->batch, bodies);
  hbx_folder_preview_show (self->preview, rows);
}

static void
written_cb (HbxFolderPage *self, GStrv paths)
{
  g_signal_emit (self, written_signal, 0, paths);
}

static void
activate_cb (HbxFolderPage *self, guint position)
{
  const HbxBodyRow *row = hbx_folder_list_get_row (self->list, position);

  if (row != NULL)
    g_signal_emit (self, activated_signal, 0, row);
}

/* A row's menu */

typedef struct {
  HbxFolderPage *page;
  HbxFolderFile *file;
  const HbxBodyRow *row; /* of that file */
} Copying;

static void
read_for_copy_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Copying *copying = user_data;
  g_autoptr (GtkWidget) page = GTK_WIDGET (copying->page);
  g_autoptr (HbxFolderFile) file = copying->file;
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxMesh) mesh = hbx_folder_file_read_mesh_finish (result, &error);
  const HbxBody *body = mesh != NULL ? hbx_mesh_find_body (mesh, copying->row->block) : NULL;

  if (gtk_widget_get_root (page) == NULL)
    return;
  if (body != NULL && hbx_mesh_get_filter (mesh, body->filter) == copying->row->filter)
    hbx_body_clipboard_copy (page, mesh, body, file->name);
  else
    hbx_dialog_show_error (page, _ ("The Settings Were Not Copied"),
                           error != NULL ? error->message
                                         : _ ("The mesh has changed since it was scanned."));
}

static void
locate (GtkWidget *widget, const HbxInput *input)
{
  g_autofree char *archive = input->archive != NULL ? hbx_input_dup_root (input) : NULL;

  hbx_dialog_show_in_folder (widget, archive != NULL ? archive : input->path);
}

static void
row_action_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxFolderPage *self = HBX_FOLDER_PAGE (widget);
  g_autoptr (GPtrArray) rows = hbx_folder_list_dup_selected (self->list);
  const HbxBodyRow *row = rows->len > 0 ? rows->pdata[0] : NULL;

  if (row == NULL)
    return;
  if (g_str_equal (action, "folder.copy"))
    hbx_folder_file_read_mesh_async (
        row->file, NULL, read_for_copy_cb,
        g_memdup2 (&(Copying){ g_object_ref (self), hbx_folder_file_ref (row->file), row },
                   sizeof (Copying)));
  else if (g_str_equal (action, "folder.paste"))
    hbx_batch_panel_show_paste (self->batch);
  else if (g_str_equal (action, "folder.locate"))
    locate (widget, &row->file->input);
  else
    hbx_dialog_open_with (widget, row->file->input.path);
}

/* Export */

static void
exported_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) window = user_data;
  g_autoptr (GError) error = NULL;

  if (!hbx_folder_listing_export_finish (result, &error))
    hbx_dialog_show_error (window, _ ("The table was not exported"), error->message);
  g_application_release (g_application_get_default ());
}

static void
export_chosen_cb (const char *path, gpointer user_data)
{
  g_autoptr (HbxFolderPage) self = user_data;
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));

  if (path == NULL || window == NULL)
    return;
  g_application_hold (g_application_get_default ());
  hbx_folder_listing_export_async (self->shown, path, exported_cb, g_object_ref (window));
}

static void
run_action_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxFolderPage *self = HBX_FOLDER_PAGE (widget);
  const char *path = hbx_folder_get_path (self->folder);
  g_autofree char *stem = g_filename_display_basename (path);
  g_autofree char *name = g_strconcat (stem, ".csv", NULL);

  if (g_str_equal (action, "folder.export"))
    hbx_dialog_choose_target (widget, HBX_FILE_NONE, g_path_is_absolute (path) ? path : NULL, name,
                              export_chosen_cb, g_object_ref (self));
  else if (g_str_equal (action, "folder.rescan"))
    hbx_folder_rescan (self->folder);
  else if (g_str_equal (action, "folder.stop"))
    hbx_folder_stop (self->folder);
  else if (g_str_equal (action, "folder.show-all"))
    hbx_folder_filters_clear (self->filters);
  else
    gtk_selection_model_select_all (GTK_SELECTION_MODEL (self->list));
}

/* Takes @folder. */
static HbxFolderPage *
new_page (HbxFolder *folder, gboolean in_setup)
{
  HbxFolderPage *self = g_object_new (HBX_TYPE_FOLDER_PAGE, NULL);
  g_autoptr (GMenuModel) columns =
      hbx_folder_columns_offer_choice (self->table, GTK_WIDGET (self), in_setup);

  hbx_menu_button_set_menu (self->columns, columns, GTK_ALIGN_FILL);
  self->folder = folder;
  HBX_CONNECT (self->folder, "changed", folder_changed_cb, self);
  folder_changed_cb (self);
  return self;
}

HbxPage *
hbx_folder_page_new (const char *path, HbxGame game)
{
  return HBX_PAGE (new_page (hbx_folder_new (path, game), FALSE));
}

HbxPage *
hbx_folder_page_new_for_tree (HbxDataTree *tree, HbxGame game, const char *destination)
{
  HbxFolderPage *self = new_page (hbx_folder_new_for_tree (tree, game), TRUE);

  hbx_batch_panel_set_destination (self->batch, destination);
  return HBX_PAGE (self);
}

void
hbx_folder_page_set_tree (HbxFolderPage *self, HbxDataTree *tree, const char *destination)
{
  hbx_folder_set_tree (self->folder, tree);
  hbx_batch_panel_set_destination (self->batch, destination);
}

void
hbx_folder_page_offer_setup (HbxFolderPage *self, const char *description)
{
  hbx_folder_offer_show_setup (self->offer, hbx_folder_get_path (self->folder), description);
}

static void
hbx_folder_page_files_written (HbxPage *page, const char *const *paths)
{
  hbx_folder_refresh (HBX_FOLDER_PAGE (page)->folder, paths);
}

static void
hbx_folder_page_dispose (GObject *object)
{
  HbxFolderPage *self = HBX_FOLDER_PAGE (object);

  g_clear_object (&self->folder);
  G_OBJECT_CLASS (hbx_folder_page_parent_class)->dispose (object);
  g_clear_object (&self->list);
  g_clear_pointer (&self->shown, hbx_folder_listing_unref);
}

static void
hbx_folder_page_class_init (HbxFolderPageClass *klass)
{
  static const char *const actions[] = { "folder.export", "folder.rescan", "folder.stop",
                                         "folder.show-all", "folder.select-all" };
  static const char *const row_actions[] = { "folder.copy", "folder.paste", "folder.locate",
                                             "folder.open-with" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hbx_folder_page_dispose;
  HBX_PAGE_CLASS (klass)->files_written = hbx_folder_page_files_written;
  activated_signal = HBX_SIGNAL (klass, "activated", G_TYPE_POINTER);
  written_signal = HBX_SIGNAL (klass, "written", G_TYPE_STRV);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, run_action_cb);
  for (gsize i = 0; i < G_N_ELEMENTS (row_actions); i++)
    gtk_widget_class_install_action (widget_class, row_actions[i], NULL, row_action_cb);
  gtk_widget_class_set_css_name (widget_class, "folderpage");
  HBX_TEMPLATE (klass, "hbx-folder-page.ui", HBX_TYPE_BATCH_PANEL, HBX_TYPE_FOLDER_FILTERS,
                HBX_TYPE_FOLDER_PREVIEW, HBX_TYPE_FOLDER_OFFER);
  HBX_TEMPLATE_CHILDREN (klass, HbxFolderPage, filters, table, empty, empty_text, show_all, count,
                         state, scanning, progress, preview, batch, columns, menu, offer);
  HBX_TEMPLATE_CALLBACKS (klass, query_changed_cb, activate_cb, written_cb);
}

static void
hbx_folder_page_init (HbxFolderPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->list = g_object_new (HBX_TYPE_FOLDER_LIST, NULL);
  hbx_folder_columns_add (self->table, self->list);
  hbx_rows_attach_menu (self->table, self->menu);
  HBX_CONNECT (gtk_column_view_get_sorter (self->table), "changed", query_changed_cb, self);
  HBX_CONNECT (self->list, "selection-changed", selection_changed_cb, self);
  hbx_rows_attach_search (self->table, hbx_folder_filters_get_search (self->filters));
}
