#include "hbx-record-editor.h"

#include "hbx-field-row.h"
#include "hbx-missing-notice.h"
#include "hbx-part-fields.h"
#include "hbx-part-form.h"
#include "hbx-part-table.h"
#include "hbx-plugin-context.h"
#include "hbx-plugin-document.h"
#include "hbx-record-list.h"
#include "hbx-selection.h"
#include "hbx-skeleton-pane.h"

struct _HbxRecordEditor {
  HbxPane parent_instance;

  HbxPluginDocument *document;

  HbxRecordList *records;
  GtkStack *record_stack;
  GtkWidget *record_fields;
  HbxPartTable *parts;
  GtkStack *part_stack;
  HbxPartForm *form;
  HbxSkeletonPane *skeleton;
  HbxMissingNotice *missing_masters;
  HbxMissingNotice *missing_skeleton;

  HbxPluginItem *edited; /* the first that the open step altered */
};

G_DEFINE_FINAL_TYPE (HbxRecordEditor, hbx_record_editor, HBX_TYPE_PANE)

/* NULL when the record names none, and while it loads. */
static HbxSkeleton *
find_skeleton (HbxRecordEditor *self, HbxPluginContext *context)
{
  HbxPluginItem *record = HBX_PLUGIN_ITEM (hbx_record_editor_get_record (self));
  g_autofree char *model = record != NULL && hbx_plugin_item_get_bptd (record) != NULL
                               ? hbx_plugin_item_format (record, hbx_bptd_find_field ("model"))
                               : NULL;

  return model != NULL && *model != '\0' ? hbx_plugin_context_get_skeleton (context, model) : NULL;
}

static void
show_context (HbxRecordEditor *self)
{
  HbxPluginContext *context = hbx_plugin_document_get_context (self->document);
  HbxLoadOrder *masters = hbx_plugin_context_get_masters (context);
  HbxSkeleton *skeleton = find_skeleton (self, context);

  hbx_field_row_inform_all (self->record_fields, masters, skeleton);
  hbx_field_row_inform_all (GTK_WIDGET (self->form), masters, skeleton);
  hbx_missing_notice_show_masters (self->missing_masters, masters);
  hbx_missing_notice_show_skeleton (self->missing_skeleton, skeleton);
  hbx_skeleton_pane_show (
      self->skeleton, skeleton, hbx_document_get_game (HBX_DOCUMENT (self->document)),
      gtk_single_selection_get_selected_item (hbx_part_table_get_selection (self->parts)));
}

static void
show_part (HbxRecordEditor *self)
{
  HbxPart *part =
      gtk_single_selection_get_selected_item (hbx_part_table_get_selection (self->parts));

  hbx_part_form_set_part (self->form, part);
  gtk_stack_set_visible_child_name (self->part_stack, part != NULL ? "form" : "none");
  show_context (self);
}

static void
show_record (HbxRecordEditor *self)
{
  HbxPluginRecord *record = hbx_record_editor_get_record (self);
  guint count = g_list_model_get_n_items (hbx_plugin_document_get_records (self->document));
  const char *otherwise = count == 0 ? "empty" : "none";

  hbx_field_view_aim_all (self->record_fields, record);

  hbx_part_table_set_record (self->parts, record);
  gtk_stack_set_visible_child_name (self->record_stack, record != NULL ? "record" : otherwise);
  show_part (self);
}

void
hbx_record_editor_reveal (HbxRecordEditor *self, HbxPluginItem *item, const char *key)
{
  HbxPluginItem *record = hbx_plugin_item_get_record (item);
  const HbxField *field = key != NULL ? hbx_bptd_find_field (key) : NULL;

  if (record == NULL || !hbx_record_list_reveal (self->records, record))
    return;
  hbx_selection_select_item (hbx_part_table_get_selection (self->parts), item);
  if (field != NULL)
    hbx_field_view_reveal (hbx_field_view_find (
        field->owner == HBX_OWNER_RECORD ? self->record_fields : GTK_WIDGET (self->form), field));
}

static void
edited_cb (HbxRecordEditor *self, HbxPluginItem *item)
{
  if (self->edited == NULL)
    self->edited = g_object_ref (item);
}

/* An undo must not happen out of sight. */
static void
history_moved_cb (HbxRecordEditor *self)
{
  if (self->edited != NULL)
    hbx_record_editor_reveal (self, self->edited, NULL);
}

static void
changed_cb (HbxRecordEditor *self)
{
  g_clear_object (&self->edited);
  show_record (self);
}

static void
add_record_cb (HbxRecordEditor *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self->records), "records.add", NULL);
  if (hbx_record_editor_get_record (self) != NULL)
    hbx_record_editor_reveal (self, HBX_PLUGIN_ITEM (hbx_record_editor_get_record (self)),
                              "editor_id");
}

void
hbx_record_editor_focus_search (HbxRecordEditor *self)
{
  hbx_record_list_focus_search (self->records);
}

HbxPluginRecord *
hbx_record_editor_get_record (HbxRecordEditor *self)
{
  return gtk_single_selection_get_selected_item (hbx_record_list_get_selection (self->records));
}

/* The list gets the document first, so that it is up to date for the handlers here. */
static void
hbx_record_editor_bind (HbxPane *pane, gpointer document)
{
  HbxRecordEditor *self = HBX_RECORD_EDITOR (pane);

  self->document = document;
  g_object_set (self->records, "model", document, NULL);
  g_signal_connect_object (hbx_record_list_get_selection (self->records), "notify::selected-item",
                           G_CALLBACK (show_record), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (hbx_part_table_get_selection (self->parts), "notify::selected-item",
                           G_CALLBACK (show_part), self, G_CONNECT_SWAPPED);

  g_signal_connect_object (self->document, "edited", G_CALLBACK (edited_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "history-moved", G_CALLBACK (history_moved_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (hbx_plugin_document_get_context (document), "changed",
                           G_CALLBACK (show_context), self, G_CONNECT_SWAPPED);
}

static void
hbx_record_editor_dispose (GObject *object)
{
  HbxRecordEditor *self = HBX_RECORD_EDITOR (object);

  if (self->document != NULL) {
    g_signal_handlers_disconnect_by_data (hbx_record_list_get_selection (self->records), self);
    g_signal_handlers_disconnect_by_data (hbx_part_table_get_selection (self->parts), self);

    g_signal_handlers_disconnect_by_data (hbx_plugin_document_get_context (self->document), self);
  }
  self->document = NULL;
  g_clear_object (&self->edited);
  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_RECORD_EDITOR);
  G_OBJECT_CLASS (hbx_record_editor_parent_class)->dispose (object);
}

static void
hbx_record_editor_class_init (HbxRecordEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  HBX_PANE_CLASS (klass)->bind = hbx_record_editor_bind;
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (changed_cb);
  G_OBJECT_CLASS (klass)->dispose = hbx_record_editor_dispose;

  g_type_ensure (HBX_TYPE_FIELD_ROW);
  g_type_ensure (HBX_TYPE_MISSING_NOTICE);
  g_type_ensure (HBX_TYPE_SKELETON_PANE);
  g_type_ensure (HBX_TYPE_PART_FORM);
  g_type_ensure (HBX_TYPE_PART_TABLE);
  g_type_ensure (HBX_TYPE_RECORD_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-record-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxRecordEditor, records);
  gtk_widget_class_bind_template_child (widget_class, HbxRecordEditor, record_stack);
  gtk_widget_class_bind_template_child (widget_class, HbxRecordEditor, record_fields);
  gtk_widget_class_bind_template_child (widget_class, HbxRecordEditor, parts);
  gtk_widget_class_bind_template_child (widget_class, HbxRecordEditor, part_stack);
  gtk_widget_class_bind_template_child (widget_class, HbxRecordEditor, form);
  gtk_widget_class_bind_template_child (widget_class, HbxRecordEditor, skeleton);
  gtk_widget_class_bind_template_child (widget_class, HbxRecordEditor, missing_masters);
  gtk_widget_class_bind_template_child (widget_class, HbxRecordEditor, missing_skeleton);
  gtk_widget_class_bind_template_callback (widget_class, add_record_cb);
}

static void
hbx_record_editor_init (HbxRecordEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
