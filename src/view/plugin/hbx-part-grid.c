#include "hbx-part-grid.h"

#include <glib/gi18n.h>

#include "hbx-batch-bar.h"
#include "hbx-chooser.h"
#include "hbx-part-clipboard.h"
#include "hbx-part-columns.h"
#include "hbx-part-filter.h"
#include "hbx-rows.h"
#include "hbx-selection.h"

struct _HbxPartGrid {
  HbxPane parent_instance;

  GtkWidget *search;
  HbxChooser *types;
  GtkLabel *count;
  GtkCheckButton *all_columns;
  GtkStack *stack;
  GtkColumnView *view;
  HbxBatchBar *bar;

  HbxPluginDocument *document;
  HbxGame listed_game; /* whose types are on offer */

  /* NULL until first shown */
  GListModel *parts;
  HbxPartFilter *filter;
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
  gtk_widget_action_set_enabled (widget, "grid.copy", selected->len > 0);
  gtk_widget_action_set_enabled (widget, "grid.paste",
                                 selected->len > 0 && hbx_part_clipboard_has_parts (widget));
  hbx_batch_bar_set_parts (self->bar, self->document, selected);
}

static void
refilter (HbxPartGrid *self)
{
  if (self->filter == NULL)
    return;
  hbx_part_filter_set (self->filter, (int) hbx_chooser_get_value (self->types),
                       gtk_editable_get_text (GTK_EDITABLE (self->search)));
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
  types = hbx_part_filter_list_types (game);
  hbx_chooser_set_choices (self->types, types);
  hbx_chooser_set_range (self->types, 0, G_MAXUINT8);
  type_picked_cb (self, HBX_ANY_PART_TYPE);
}

static void
show_columns (HbxPartGrid *self)
{
  hbx_part_columns_show (self->view, hbx_batch_bar_get_field (self->bar),
                         gtk_check_button_get_active (self->all_columns));
}

/* Sorters and filters do not watch their items. While hidden, this waits for the next showing. */
static void
follow_edits (HbxPartGrid *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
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
  self->filter = g_object_new (HBX_TYPE_PART_FILTER, NULL);
  model = gtk_filter_list_model_new (g_object_ref (self->parts),
                                     GTK_FILTER (g_object_ref (self->filter)));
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

static void
hbx_part_grid_bind (HbxPane *pane, gpointer document)
{
  HBX_PART_GRID (pane)->document = document;
}

void
hbx_part_grid_copy_filter (HbxPartGrid *self, HbxPartGrid *from)
{
  if (self->selection == NULL)
    build (self);
  if (hbx_chooser_get_value (self->types) != HBX_ANY_PART_TYPE ||
      *gtk_editable_get_text (GTK_EDITABLE (self->search)) != '\0')
    return;
  gtk_editable_set_text (GTK_EDITABLE (self->search),
                         gtk_editable_get_text (GTK_EDITABLE (from->search)));
  type_picked_cb (self, hbx_chooser_get_value (from->types));
}

void
hbx_part_grid_focus_search (HbxPartGrid *self)
{
  gtk_widget_grab_focus (self->search);
}

static void
hbx_part_grid_dispose (GObject *object)
{
  HbxPartGrid *self = HBX_PART_GRID (object);

  if (self->selection != NULL) {
    g_signal_handlers_disconnect_by_data (self->selection, self);

    g_signal_handlers_disconnect_by_data (gtk_widget_get_clipboard (GTK_WIDGET (self)), self);
  }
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

  HBX_PANE_CLASS (klass)->bind = hbx_part_grid_bind;
  G_OBJECT_CLASS (klass)->dispose = hbx_part_grid_dispose;
  widget_class->map = hbx_part_grid_map;
  gtk_widget_class_install_action (widget_class, "grid.select-all", NULL, select_all_cb);
  gtk_widget_class_install_action (widget_class, "grid.copy", NULL, copy_cb);
  gtk_widget_class_install_action (widget_class, "grid.paste", NULL, paste_cb);

  g_type_ensure (HBX_TYPE_BATCH_BAR);
  g_type_ensure (HBX_TYPE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, "/dev/hitbox/Hitbox/hbx-part-grid.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxPartGrid, search);
  gtk_widget_class_bind_template_child (widget_class, HbxPartGrid, types);
  gtk_widget_class_bind_template_child (widget_class, HbxPartGrid, count);
  gtk_widget_class_bind_template_child (widget_class, HbxPartGrid, all_columns);
  gtk_widget_class_bind_template_child (widget_class, HbxPartGrid, stack);
  gtk_widget_class_bind_template_child (widget_class, HbxPartGrid, view);
  gtk_widget_class_bind_template_child (widget_class, HbxPartGrid, bar);
  gtk_widget_class_bind_template_callback (widget_class, refilter);
  gtk_widget_class_bind_template_callback (widget_class, show_columns);
  gtk_widget_class_bind_template_callback (widget_class, type_picked_cb);
  gtk_widget_class_bind_template_callback (widget_class, choose_type_cb);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
}

static void
hbx_part_grid_init (HbxPartGrid *self)
{
  self->listed_game = HBX_GAME_DETECT;
  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_selection_add_fallback_shortcut (GTK_WIDGET (self), "<Control>a", "grid.select-all");
  hbx_selection_add_fallback_shortcut (GTK_WIDGET (self), "<Control>c", "grid.copy");
  hbx_selection_add_fallback_shortcut (GTK_WIDGET (self), "<Control>v", "grid.paste");
}
