#include "hbx-part-grid.h"

#include <glib/gi18n.h>

#include "hbx-batch-bar.h"
#include "hbx-bptd-field.h"
#include "hbx-cell-editor.h"
#include "hbx-choice.h"
#include "hbx-chooser.h"
#include "hbx-column-scrollbar.h"
#include "hbx-listing-flow.h"
#include "hbx-object.h"
#include "hbx-part-clipboard.h"
#include "hbx-part-columns.h"
#include "hbx-part-fields.h"
#include "hbx-part-names.h"
#include "hbx-rows.h"
#include "hbx-search.h"
#include "hbx-selection.h"
#include "hbx-template.h"
#include "hbx-value-entry.h"

#define ANY_TYPE (-1)
#define N_FROZEN 2     /* Record and Name */
#define SHORT_TABLE 64 /* rows */

/* A run of types is its first, and above this shift its last. */
#define LAST_SHIFT 8

static const char *const searched_keys[] = {
  "name", "part_type", "node", "actor_value", "actor_value_form_name", "editor_id", "form_id",
};

static void
add_run (GListStore *choices, HbxGame game, int first, const char *name)
{
  g_autofree char *stem = g_strndup (name, strlen (name) - strlen (" 1"));
  g_autofree char *label = g_strdup_printf (_ ("Any %s slot"), stem);
  const char *next;
  int last = first;

  while ((next = hbx_part_type_get_name (game, last + 1)) != NULL && g_str_has_prefix (next, stem))
    last++;
  hbx_list_take (choices, hbx_choice_new (last << LAST_SHIFT | first, label, NULL, NULL));
}

/* HbxChoice: any type, each of @game's, and each run of numbered ones, as Head 1 and Head 2. */
static GListModel *
list_type_choices (HbxGame game)
{
  GListStore *choices = g_list_store_new (HBX_TYPE_CHOICE);

  hbx_list_take (choices, hbx_choice_new (ANY_TYPE, _ ("All types"), NULL, NULL));
  for (int type = 0; type <= G_MAXUINT8; type++) {
    const char *name = hbx_part_type_get_name (game, type);

    if (name == NULL)
      continue;
    if (g_str_has_suffix (name, " 1"))
      add_run (choices, game, type, name);
    hbx_list_take (choices, hbx_choice_new_named (hbx_part_type_get_name, game, type, NULL));
  }
  return G_LIST_MODEL (choices);
}

static gboolean
has_type (HbxPluginItem *part, int wanted)
{
  const HbxField *field = hbx_bptd_find_field ("part_type");
  const HbxBptd *bptd = hbx_plugin_item_get_bptd (part);
  int index = hbx_plugin_item_get_part (part);
  int first = wanted & G_MAXUINT8, type;

  if (bptd == NULL || !hbx_field_is_present (field, bptd, index))
    return FALSE;
  type = (int) hbx_field_get_number (field, bptd, index);
  return type >= first && type <= MAX (first, wanted >> LAST_SHIFT);
}

struct _HbxPartGrid {
  HbxPane parent_instance;

  GtkWidget *search;
  HbxChooser *types;
  GtkLabel *count;
  GtkCheckButton *all_columns;
  GtkStack *stack;
  GtkColumnView *view;
  HbxColumnScrollbar *scrollbar;
  HbxCellEditor *editor;
  HbxBatchBar *bar;

  HbxPluginDocument *document;
  HbxGame listed_game; /* whose types are on offer */

  /* NULL until first shown */
  GListModel *parts;
  GtkFilter *filter;
  guint columns_source;
  HbxSearch *query;
  GtkSelectionModel *selection;
};

G_DEFINE_FINAL_TYPE (HbxPartGrid, hbx_part_grid, HBX_TYPE_PANE)

static void
update (HbxPartGrid *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (GPtrArray) selected = hbx_rows_dup_selected (self->selection);
  guint shown = g_list_model_get_n_items (G_LIST_MODEL (self->selection));
  guint total = g_list_model_get_n_items (self->parts);
  g_autofree char *count =
      g_strdup_printf (ngettext ("%u of %u part", "%u of %u parts", total), shown, total);
  const char *otherwise = total > 0 ? "unmatched" : "empty";

  gtk_label_set_text (self->count, count);
  gtk_stack_set_visible_child_name (self->stack, shown > 0 ? "table" : otherwise);
  gtk_widget_action_set_enabled (widget, "grid.select-all", shown > 0);
  gtk_widget_action_set_enabled (widget, "grid.export", shown > 0);
  gtk_widget_action_set_enabled (widget, "grid.import", total > 0);
  gtk_widget_action_set_enabled (widget, "grid.copy", selected->len > 0);
  gtk_widget_action_set_enabled (widget, "grid.paste",
                                 selected->len > 0 && hbx_part_clipboard_has_parts (widget));
  hbx_batch_bar_set_parts (self->bar, self->document, selected);
}

static gboolean
match_cb (gpointer part, gpointer grid)
{
  HbxPartGrid *self = grid;
  int type = (int) hbx_chooser_get_value (self->types);

  if (self->query != NULL && !hbx_search_is_empty (self->query)) {
    g_autoptr (GString) text = g_string_new (NULL);

    for (gsize i = 0; i < G_N_ELEMENTS (searched_keys); i++)
      hbx_search_take_text (text,
                            hbx_plugin_item_format (part, hbx_bptd_find_field (searched_keys[i])));
    if (!hbx_search_matches (self->query, text->str, NULL))
      return FALSE;
  }
  return self->query == NULL || type == ANY_TYPE || has_type (part, type);
}

static void
refilter (HbxPartGrid *self)
{
  if (self->filter == NULL)
    return;
  g_clear_pointer (&self->query, hbx_search_free);
  self->query = hbx_search_new (gtk_editable_get_text (GTK_EDITABLE (self->search)));
  gtk_filter_changed (self->filter, GTK_FILTER_CHANGE_DIFFERENT);
  update (self);
}

static void
type_picked_cb (HbxPartGrid *self, gint64 type)
{
  hbx_chooser_set_value (self->types, type);
  refilter (self);
}

/* As the label's mnemonic widget, the chooser would lose its fuller accessible name. */
static gboolean
choose_type_cb (HbxPartGrid *self, gboolean cycling)
{
  return gtk_widget_mnemonic_activate (GTK_WIDGET (self->types), cycling);
}

/* Another family's types mean other things. Within one the filter stays, lest it take in more. */
static void
list_types (HbxPartGrid *self)
{
  HbxGame game = hbx_document_get_game (HBX_DOCUMENT (self->document));
  g_autoptr (GListModel) types = NULL;

  if (self->listed_game != HBX_GAME_DETECT &&
      hbx_game_get_family (self->listed_game) == hbx_game_get_family (game))
    return;
  self->listed_game = game;
  types = list_type_choices (game);
  hbx_chooser_set_choices (self->types, types);
  hbx_chooser_set_range (self->types, 0, G_MAXUINT8);
  type_picked_cb (self, ANY_TYPE);
}

static gboolean
build_column (HbxPartGrid *self)
{
  HbxGame game = hbx_plugin_document_get_text_context (self->document).format;

  hbx_column_scrollbar_rewind (self->scrollbar);
  return hbx_part_columns_show (self->view, hbx_schema_get (game),
                                hbx_batch_bar_get_field (self->bar),
                                gtk_check_button_get_active (self->all_columns));
}

static gboolean
build_column_cb (gpointer user_data)
{
  HbxPartGrid *self = user_data;

  if (!build_column (self))
    self->columns_source = 0;
  return self->columns_source != 0;
}

/* A long table takes a turn of the main loop for each column, so that the window does not stall. */
static void
show_columns (HbxPartGrid *self)
{
  gboolean is_long = self->parts != NULL && g_list_model_get_n_items (self->parts) > SHORT_TABLE;

  hbx_cell_editor_set_field (self->editor, hbx_batch_bar_get_field (self->bar));
  g_clear_handle_id (&self->columns_source, g_source_remove);
  while (build_column (self) && self->columns_source == 0)
    if (is_long)
      self->columns_source = g_idle_add (build_column_cb, self);
}

/* Sorters and filters do not watch their items. While hidden, this waits for the next showing. */
static void
follow_edits (HbxPartGrid *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (hbx_cell_editor_is_editing (self->editor)) {
    update (self);
    return;
  }
  gtk_sorter_changed (gtk_column_view_get_sorter (self->view), GTK_SORTER_CHANGE_DIFFERENT);
  refilter (self);
}

static void
row_activated_cb (HbxPartGrid *self, guint position)
{
  g_autoptr (HbxPluginItem) part = g_list_model_get_item (G_LIST_MODEL (self->selection), position);

  hbx_selection_reveal (GTK_WIDGET (self), part, hbx_batch_bar_get_field (self->bar)->key);
}

static void
select_all_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_selection_model_select_all (HBX_PART_GRID (widget)->selection);
}

static void
copy_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GPtrArray) parts = hbx_rows_dup_selected (HBX_PART_GRID (widget)->selection);

  hbx_part_clipboard_copy (widget, parts);
}

/* The records that have one of @parts, each once. */
static GPtrArray *
dup_records (GPtrArray *parts)
{
  GPtrArray *records = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < parts->len; i++) {
    HbxPluginItem *record = hbx_plugin_item_get_record (parts->pdata[i]);

    if (!g_ptr_array_find (records, record, NULL))
      g_ptr_array_add (records, g_object_ref (record));
  }
  return records;
}

static void
paste_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GPtrArray) parts = hbx_rows_dup_selected (HBX_PART_GRID (widget)->selection);
  g_autoptr (GPtrArray) records = dup_records (parts);

  hbx_part_clipboard_paste (widget, records);
}

/* The sheet has the rows that are shown, in their order. */
static void
sheet_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxPartGrid *self = HBX_PART_GRID (widget);
  HbxDocument *document = HBX_DOCUMENT (self->document);
  g_autoptr (GArray) items = hbx_items_new ();

  if (!hbx_value_entry_commit_focused (GTK_WINDOW (gtk_widget_get_root (widget))))
    return;
  if (g_str_equal (action, "grid.import")) {
    hbx_listing_flow_import (widget, document, hbx_document_get_path (document), TRUE);
    return;
  }
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->selection)); i++) {
    HbxItem item = hbx_plugin_item_get_item (hbx_list_peek (self->selection, i));

    g_array_append_val (items, item);
  }
  hbx_listing_flow_export (widget, document, hbx_document_get_path (document), items);
}

GPtrArray *
hbx_part_grid_dup_records (HbxPartGrid *self)
{
  g_autoptr (GPtrArray) parts = hbx_rows_dup_selected (self->selection);
  GListModel *rows = G_LIST_MODEL (self->selection);

  if (parts->len == 0)
    for (guint i = 0; i < g_list_model_get_n_items (rows); i++)
      g_ptr_array_add (parts, g_list_model_get_item (rows, i));
  return dup_records (parts);
}

static void
build (HbxPartGrid *self)
{
  gpointer model;

  self->parts = g_object_ref (hbx_plugin_document_get_parts (self->document));
  self->filter = GTK_FILTER (gtk_custom_filter_new (match_cb, self, NULL));
  model = gtk_filter_list_model_new (g_object_ref (self->parts), g_object_ref (self->filter));
  model = gtk_sort_list_model_new (model, g_object_ref (gtk_column_view_get_sorter (self->view)));
  self->selection = GTK_SELECTION_MODEL (gtk_multi_selection_new (model));
  show_columns (self);
  gtk_column_view_set_model (self->view, self->selection);
  list_types (self);

  g_signal_connect_swapped (self->selection, "selection-changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->document, "changed", G_CALLBACK (follow_edits), self);
  g_signal_connect_swapped (self->document, "notify::game", G_CALLBACK (list_types), self);
  g_signal_connect_swapped (gtk_widget_get_clipboard (GTK_WIDGET (self)), "changed",
                            G_CALLBACK (update), self);
}

static void
hbx_part_grid_map (GtkWidget *widget)
{
  HbxPartGrid *self = HBX_PART_GRID (widget);

  if (self->selection == NULL)
    build (self);
  GTK_WIDGET_CLASS (hbx_part_grid_parent_class)->map (widget);
  follow_edits (self);
}

void
hbx_part_grid_copy_filter (HbxPartGrid *self, HbxPartGrid *from)
{
  if (self->selection == NULL)
    build (self);
  if (hbx_chooser_get_value (self->types) != ANY_TYPE ||
      *gtk_editable_get_text (GTK_EDITABLE (self->search)) != '\0')
    return;
  gtk_editable_set_text (GTK_EDITABLE (self->search),
                         gtk_editable_get_text (GTK_EDITABLE (from->search)));
  type_picked_cb (self, hbx_chooser_get_value (from->types));
}

static void
hbx_part_grid_dispose (GObject *object)
{
  HbxPartGrid *self = HBX_PART_GRID (object);

  if (self->selection != NULL) {
    g_signal_handlers_disconnect_by_data (self->selection, self);

    g_signal_handlers_disconnect_by_data (gtk_widget_get_clipboard (GTK_WIDGET (self)), self);
  }
  if (self->filter != NULL)
    gtk_custom_filter_set_filter_func (GTK_CUSTOM_FILTER (self->filter), NULL, NULL, NULL);
  g_clear_handle_id (&self->columns_source, g_source_remove);
  g_clear_pointer (&self->query, hbx_search_free);
  g_clear_object (&self->filter);
  g_clear_object (&self->selection);
  g_clear_object (&self->parts);
  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_PART_GRID);

  G_OBJECT_CLASS (hbx_part_grid_parent_class)->dispose (object);
}

static void
hbx_part_grid_class_init (HbxPartGridClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxPartGrid, document);
  G_OBJECT_CLASS (klass)->dispose = hbx_part_grid_dispose;
  widget_class->map = hbx_part_grid_map;
  gtk_widget_class_install_action (widget_class, "grid.select-all", NULL, select_all_cb);
  gtk_widget_class_install_action (widget_class, "grid.copy", NULL, copy_cb);
  gtk_widget_class_install_action (widget_class, "grid.paste", NULL, paste_cb);
  gtk_widget_class_install_action (widget_class, "grid.export", NULL, sheet_cb);
  gtk_widget_class_install_action (widget_class, "grid.import", NULL, sheet_cb);

  HBX_TEMPLATE (klass, "hbx-part-grid.ui", HBX_TYPE_BATCH_BAR, HBX_TYPE_CHOOSER,
                HBX_TYPE_CELL_EDITOR, HBX_TYPE_COLUMN_SCROLLBAR);
  HBX_TEMPLATE_CHILDREN (klass, HbxPartGrid, search, types, count, all_columns, stack, view,
                         scrollbar, editor, bar);
  HBX_TEMPLATE_CALLBACKS (klass, refilter, show_columns, type_picked_cb, choose_type_cb,
                          row_activated_cb);
}

static void
hbx_part_grid_init (HbxPartGrid *self)
{
  self->listed_game = HBX_GAME_DETECT;
  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_column_scrollbar_attach (self->scrollbar, self->view, N_FROZEN);
  hbx_cell_editor_attach (self->editor, self->view);
  hbx_rows_attach_search (self->view, self->search);
  hbx_selection_add_fallback_shortcut (GTK_WIDGET (self), "<Control>a", "grid.select-all");
  hbx_selection_add_fallback_shortcut (GTK_WIDGET (self), "<Control>c", "grid.copy");
  hbx_selection_add_fallback_shortcut (GTK_WIDGET (self), "<Control>v", "grid.paste");
}
