#include "hbx-part-table.h"

#include <glib/gi18n.h>

#include "hbx-field-cells.h"
#include "hbx-object.h"
#include "hbx-part-clipboard.h"
#include "hbx-part-fields.h"
#include "hbx-selection.h"
#include "hbx-swatch.h"
#include "hbx-template.h"
#include "hbx-zone-paint.h"

struct _HbxPartTable {
  GtkBox parent_instance;

  GtkWidget *generate; /* A record with no parts has a larger button in place of its table. */
  GtkStack *stack;
  GtkColumnView *view;
  GtkSingleSelection *selection;

  HbxPluginRecord *record;
};

G_DEFINE_FINAL_TYPE (HbxPartTable, hbx_part_table, GTK_TYPE_BOX)

static const struct {
  const char *key;
  const char *title;
} columns[] = {
  { "name", N_ ("Name") },
  { "part_type", N_ ("Type") },
  { "damage_multiplier", N_ ("Damage") },
  { "health_percent", N_ ("Health") },
  { "to_hit_chance", N_ ("To-hit") },
  { "actor_value", N_ ("Actor value") },
  { "actor_value_form", N_ ("Actor value") },
};

static void
colour_swatch (HbxSwatch *swatch, GParamSpec *pspec, GtkListItem *item)
{
  if (gtk_list_item_get_position (item) != GTK_INVALID_LIST_POSITION)
    hbx_swatch_set_colour (swatch, hbx_zone_get_colour ((int) gtk_list_item_get_position (item)));
}

static GtkWidget *
create_swatch (GtkListItem *item, gpointer data)
{
  HbxSwatch *swatch =
      g_object_new (HBX_TYPE_SWATCH, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);

  HBX_CONNECT (item, "notify::position", colour_swatch, swatch);
  colour_swatch (swatch, NULL, item);
  return GTK_WIDGET (swatch);
}

/* A zone's colour goes by its place, whichever part is there. */
static void
show_swatch (GtkWidget *cell, gpointer part, gpointer data)
{
}

static const HbxCellType swatch_cells = { NULL, create_swatch, show_swatch };

static void
update (HbxPartTable *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->selection));
  guint selected = gtk_single_selection_get_selected (self->selection);
  gboolean editable = self->record != NULL && hbx_plugin_record_check_editable (self->record, NULL);
  gboolean has_part = editable && selected < count;

  gtk_widget_action_set_enabled (widget, "parts.add", editable);
  gtk_widget_action_set_enabled (widget, "parts.duplicate", has_part);
  gtk_widget_action_set_enabled (widget, "parts.delete", has_part);
  gtk_widget_action_set_enabled (widget, "parts.move-up", has_part && selected > 0);
  gtk_widget_action_set_enabled (widget, "parts.move-down", has_part && selected + 1 < count);
  gtk_widget_action_set_enabled (widget, "parts.copy", selected < count);
  gtk_widget_action_set_enabled (widget, "parts.copy-all", count > 0);
  gtk_widget_action_set_enabled (widget, "parts.paste",
                                 editable && hbx_part_clipboard_has_parts (widget));
  gtk_widget_set_visible (self->generate, count > 0);
  if (count > 0)
    gtk_stack_set_visible_child_name (self->stack, "table");
  else
    gtk_stack_set_visible_child_name (self->stack, editable ? "empty" : "deleted");
}

/* The swatches come before the fields. */
static void
show_columns (HbxPartTable *self, const HbxSchema *schema)
{
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    gtk_column_view_column_set_visible (
        hbx_list_peek (gtk_column_view_get_columns (self->view), i + 1),
        hbx_schema_lists (schema, hbx_bptd_find_field (columns[i].key)));
}

void
hbx_part_table_set_record (HbxPartTable *self, HbxPluginRecord *record)
{
  if (!g_set_object (&self->record, record))
    return;
  if (record != NULL)
    show_columns (
        self, hbx_schema_get (hbx_plugin_item_get_item (HBX_PLUGIN_ITEM (record)).context.format));
  gtk_single_selection_set_model (self->selection,
                                  record != NULL ? hbx_plugin_record_get_parts (record) : NULL);
  update (self);
}

GtkSingleSelection *
hbx_part_table_get_selection (HbxPartTable *self)
{
  return self->selection;
}

static HbxPart *
get_selected (HbxPartTable *self)
{
  return gtk_single_selection_get_selected_item (self->selection);
}

static void
add_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  hbx_plugin_record_add_part (HBX_PART_TABLE (widget)->record);
}

/* The button goes with the empty table, so the focus moves on to the part's form. */
static void
add_first_cb (HbxPartTable *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "parts.add", NULL);
  if (get_selected (self) != NULL)
    hbx_selection_reveal (GTK_WIDGET (self), HBX_PLUGIN_ITEM (get_selected (self)), "name");
}

static void
duplicate_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxPartTable *self = HBX_PART_TABLE (widget);

  hbx_plugin_record_duplicate_part (self->record, get_selected (self));
}

static void
delete_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxPartTable *self = HBX_PART_TABLE (widget);

  hbx_plugin_record_delete_part (self->record, get_selected (self));
}

static void
move_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxPartTable *self = HBX_PART_TABLE (widget);
  int from = (int) gtk_single_selection_get_selected (self->selection);

  hbx_plugin_record_move_part (self->record, get_selected (self),
                               g_str_equal (action, "parts.move-up") ? from - 1 : from + 1);
}

static void
copy_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GtkSelectionModel *rows = GTK_SELECTION_MODEL (HBX_PART_TABLE (widget)->selection);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (rows)); i++)
    if (g_str_equal (action, "parts.copy-all") || gtk_selection_model_is_selected (rows, i))
      g_ptr_array_add (parts, g_list_model_get_item (G_LIST_MODEL (rows), i));
  hbx_part_clipboard_copy (widget, parts);
}

static void
paste_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GPtrArray) records = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (records, g_object_ref (HBX_PART_TABLE (widget)->record));
  hbx_part_clipboard_paste (widget, records);
}

static void
hbx_part_table_dispose (GObject *object)
{
  HbxPartTable *self = HBX_PART_TABLE (object);

  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  g_signal_handlers_disconnect_by_data (gtk_widget_get_clipboard (GTK_WIDGET (self)), self);
  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_PART_TABLE);
  g_clear_object (&self->record);
  G_OBJECT_CLASS (hbx_part_table_parent_class)->dispose (object);
}

static void
hbx_part_table_class_init (HbxPartTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hbx_part_table_dispose;

  gtk_widget_class_install_action (widget_class, "parts.add", NULL, add_cb);
  gtk_widget_class_install_action (widget_class, "parts.duplicate", NULL, duplicate_cb);
  gtk_widget_class_install_action (widget_class, "parts.delete", NULL, delete_cb);
  gtk_widget_class_install_action (widget_class, "parts.move-up", NULL, move_cb);
  gtk_widget_class_install_action (widget_class, "parts.move-down", NULL, move_cb);
  gtk_widget_class_install_action (widget_class, "parts.copy", NULL, copy_cb);
  gtk_widget_class_install_action (widget_class, "parts.copy-all", NULL, copy_cb);
  gtk_widget_class_install_action (widget_class, "parts.paste", NULL, paste_cb);

  HBX_TEMPLATE (klass, "hbx-part-table.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxPartTable, generate, stack, view, selection);
  HBX_TEMPLATE_CALLBACKS (klass, update, add_first_cb);
}

static void
hbx_part_table_init (HbxPartTable *self)
{
  GtkWidget *view;

  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_columns_add (self->view, NULL, FALSE, &swatch_cells, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++) {
    const HbxField *field = hbx_bptd_find_field (columns[i].key);

    hbx_columns_add (self->view, _ (columns[i].title), !hbx_field_is_quantity (field),
                     &hbx_field_cells, field);
  }
  show_columns (self, hbx_schema_get (0));

  view = GTK_WIDGET (self->view);
  hbx_selection_follow_edits (self->selection, view);
  hbx_selection_add_shortcut (view, "Insert", "parts.add");
  hbx_selection_add_shortcut (view, "<Control>d", "parts.duplicate");
  hbx_selection_add_shortcut (view, "Delete", "parts.delete");
  hbx_selection_add_shortcut (view, "<Alt>Up", "parts.move-up");
  hbx_selection_add_shortcut (view, "<Alt>Down", "parts.move-down");
  hbx_selection_add_shortcut (view, "<Control>c", "parts.copy");
  /* The focus is still in the list of records when another has just been chosen. */
  hbx_selection_add_fallback_shortcut (GTK_WIDGET (self), "<Control>v", "parts.paste");
  g_signal_connect_swapped (gtk_widget_get_clipboard (view), "changed", G_CALLBACK (update), self);
  update (self);
}
