#include "hbx-plugin-page.h"

#include "hbx-field-row.h"
#include "hbx-part-form.h"
#include "hbx-part-table.h"
#include "hbx-record-list.h"
#include "hbx-selection.h"

struct _HbxPluginPage {
  HbxPage parent_instance;

  HbxRecordList *records;
  GtkStack *record_stack;
  GtkWidget *record_fields;
  GtkWidget *ragdoll;
  HbxPartTable *parts;
  GtkStack *part_stack;
  HbxPartForm *form;

  HbxPluginItem *edited; /* the first that the open step altered */
};

G_DEFINE_FINAL_TYPE (HbxPluginPage, hbx_plugin_page, HBX_TYPE_PAGE)

static HbxPluginDocument *
get_document (HbxPluginPage *self)
{
  return HBX_PLUGIN_DOCUMENT (hbx_page_get_document (HBX_PAGE (self)));
}

static void
show_part (HbxPluginPage *self)
{
  HbxPart *part =
      gtk_single_selection_get_selected_item (hbx_part_table_get_selection (self->parts));

  hbx_part_form_set_part (self->form, part);
  gtk_stack_set_visible_child_name (self->part_stack, part != NULL ? "form" : "none");
}

/* Skyrim's records have no ragdoll, so one is not offered. One that is there is still shown. */
static gboolean
offers_ragdoll (HbxPluginItem *record)
{
  return hbx_game_get_family (hbx_plugin_item_get_dialect (record).game) != HBX_FAMILY_SKYRIM ||
         hbx_field_is_present (hbx_field_find ("ragdoll"), hbx_plugin_item_get_bptd (record),
                               HBX_NO_PART);
}

static void
show_record (HbxPluginPage *self)
{
  HbxPluginRecord *record =
      gtk_single_selection_get_selected_item (hbx_record_list_get_selection (self->records));
  guint count = g_list_model_get_n_items (hbx_plugin_document_get_records (get_document (self)));
  const char *otherwise = count == 0 ? "empty" : "none";

  hbx_field_view_aim_all (self->record_fields, record);
  gtk_widget_set_visible (self->ragdoll,
                          record != NULL && offers_ragdoll (HBX_PLUGIN_ITEM (record)));
  hbx_part_table_set_record (self->parts, record);
  gtk_stack_set_visible_child_name (self->record_stack, record != NULL ? "record" : otherwise);
  show_part (self);
}

void
hbx_plugin_page_reveal (HbxPluginPage *self, HbxPluginItem *item)
{
  HbxPluginItem *record = hbx_plugin_item_get_record (item);

  if (record != NULL &&
      hbx_selection_select_item (hbx_record_list_get_selection (self->records), record))
    hbx_selection_select_item (hbx_part_table_get_selection (self->parts), item);
}

static void
edited_cb (HbxPluginPage *self, HbxPluginItem *item)
{
  if (self->edited == NULL)
    self->edited = g_object_ref (item);
}

/* An undo must not happen out of sight. */
static void
history_moved_cb (HbxPluginPage *self)
{
  if (self->edited != NULL)
    hbx_plugin_page_reveal (self, self->edited);
}

static void
changed_cb (HbxPluginPage *self)
{
  g_clear_object (&self->edited);
  show_record (self);
}

static void
add_record_cb (HbxPluginPage *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self->records), "records.add", NULL);
}

static void
hbx_plugin_page_find (HbxPage *page)
{
  hbx_record_list_focus_search (HBX_PLUGIN_PAGE (page)->records);
}

static void
hbx_plugin_page_constructed (GObject *object)
{
  HbxPluginPage *self = HBX_PLUGIN_PAGE (object);

  G_OBJECT_CLASS (hbx_plugin_page_parent_class)->constructed (object);
  hbx_record_list_set_document (self->records, get_document (self));
  g_signal_connect_object (hbx_record_list_get_selection (self->records), "notify::selected-item",
                           G_CALLBACK (show_record), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (hbx_part_table_get_selection (self->parts), "notify::selected-item",
                           G_CALLBACK (show_part), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_document (self), "changed", G_CALLBACK (changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_document (self), "edited", G_CALLBACK (edited_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_document (self), "history-moved", G_CALLBACK (history_moved_cb),
                           self, G_CONNECT_SWAPPED);
  show_record (self);
}

static void
hbx_plugin_page_dispose (GObject *object)
{
  HbxPluginPage *self = HBX_PLUGIN_PAGE (object);

  if (self->records != NULL) {
    g_signal_handlers_disconnect_by_data (hbx_record_list_get_selection (self->records), self);
    g_signal_handlers_disconnect_by_data (hbx_part_table_get_selection (self->parts), self);
    g_signal_handlers_disconnect_by_data (get_document (self), self);
  }
  g_clear_object (&self->edited);
  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_PLUGIN_PAGE);
  G_OBJECT_CLASS (hbx_plugin_page_parent_class)->dispose (object);
}

static void
hbx_plugin_page_class_init (HbxPluginPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hbx_plugin_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = hbx_plugin_page_dispose;
  HBX_PAGE_CLASS (klass)->find = hbx_plugin_page_find;

  g_type_ensure (HBX_TYPE_FIELD_ROW);
  g_type_ensure (HBX_TYPE_PART_FORM);
  g_type_ensure (HBX_TYPE_PART_TABLE);
  g_type_ensure (HBX_TYPE_RECORD_LIST);
  gtk_widget_class_set_css_name (widget_class, "pluginpage");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-plugin-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, records);
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, record_stack);
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, record_fields);
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, ragdoll);
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, parts);
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, part_stack);
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, form);
  gtk_widget_class_bind_template_callback (widget_class, add_record_cb);
}

static void
hbx_plugin_page_init (HbxPluginPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
