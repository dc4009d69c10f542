#include "hbx-record-editor.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-field-row.h"
#include "hbx-missing-notice.h"
#include "hbx-object.h"
#include "hbx-part-fields.h"
#include "hbx-part-table.h"
#include "hbx-plugin-document.h"
#include "hbx-record-list.h"
#include "hbx-selection.h"
#include "hbx-skeleton-pane.h"
#include "hbx-template.h"

/* Every field of one body part. */

#define HBX_TYPE_PART_FORM (hbx_part_form_get_type ())
G_DECLARE_FINAL_TYPE (HbxPartForm, hbx_part_form, HBX, PART_FORM, GtkBox)

struct _HbxPartForm {
  GtkBox parent_instance;

  GtkWidget *notice;
  GtkLabel *notice_label;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxPartForm, hbx_part_form, GTK_TYPE_BOX)

/* @part may be NULL. */
static void
hbx_part_form_set_part (HbxPartForm *self, HbxPart *part)
{
  HbxPluginItem *item = HBX_PLUGIN_ITEM (part);
  const HbxBptd *bptd = item != NULL ? hbx_plugin_item_get_bptd (item) : NULL;
  g_autoptr (GError) reason = NULL;

  if (bptd != NULL && !hbx_field_check_editable (hbx_bptd_find_field ("damage_multiplier"), bptd,
                                                 hbx_plugin_item_get_part (item), &reason)) {
    g_autofree char *text =
        g_strdup_printf (_ ("The numbers and flags are read-only: %s."), reason->message);

    gtk_label_set_text (self->notice_label, text);
  }
  gtk_widget_set_visible (self->notice, reason != NULL);
  hbx_field_view_aim_all (GTK_WIDGET (self), part);
}

static void
hbx_part_form_class_init (HbxPartFormClass *klass)
{
  HBX_TEMPLATE (klass, "hbx-part-form.ui", HBX_TYPE_FIELD_ROW);
  HBX_TEMPLATE_CHILDREN (klass, HbxPartForm, notice, notice_label);
}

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

HBX_DEFINE_TEMPLATE_TYPE (HbxRecordEditor, hbx_record_editor, HBX_TYPE_PANE)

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
  hbx_missing_notice_show_masters (self->missing_masters, self->document);
  hbx_missing_notice_show_skeleton (self->missing_skeleton, self->document, skeleton);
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

void
hbx_record_editor_reveal_place (HbxRecordEditor *self, GVariant *place)
{
  HbxPluginItem *record, *part;
  const char *key;
  guint index;
  int part_index;

  g_variant_get (place, "(ui&s)", &index, &part_index, &key);
  record = hbx_list_peek (hbx_plugin_document_get_records (self->document), index);
  if (record == NULL)
    return;
  part = hbx_list_peek (hbx_plugin_record_get_parts (HBX_PLUGIN_RECORD (record)), part_index);
  hbx_record_editor_reveal (self, part != NULL ? part : record, key);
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

  g_object_set (self->records, "model", document, NULL);
  HBX_CONNECT (hbx_record_list_get_selection (self->records), "notify::selected-item", show_record,
               self);
  HBX_CONNECT (hbx_part_table_get_selection (self->parts), "notify::selected-item", show_part,
               self);

  HBX_CONNECT (self->document, "edited", edited_cb, self);
  HBX_CONNECT (self->document, "history-moved", history_moved_cb, self);
  HBX_CONNECT (hbx_plugin_document_get_context (document), "changed", show_context, self);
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
  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxRecordEditor, document);
  HBX_PANE_CLASS (klass)->bind = hbx_record_editor_bind;
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (changed_cb);
  G_OBJECT_CLASS (klass)->dispose = hbx_record_editor_dispose;

  HBX_TEMPLATE (klass, "hbx-record-editor.ui", HBX_TYPE_FIELD_ROW, HBX_TYPE_MISSING_NOTICE,
                HBX_TYPE_SKELETON_PANE, HBX_TYPE_PART_FORM, HBX_TYPE_PART_TABLE,
                HBX_TYPE_RECORD_LIST);
  HBX_TEMPLATE_CHILDREN (klass, HbxRecordEditor, records, record_stack, record_fields, parts,
                         part_stack, form, skeleton, missing_masters, missing_skeleton);
  HBX_TEMPLATE_CALLBACKS (klass, add_record_cb);
}
