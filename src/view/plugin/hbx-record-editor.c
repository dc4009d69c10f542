#include "hbx-record-editor.h"

#include <glib/gi18n.h>

#include "hbx-alignment.h"
#include "hbx-bptd-field.h"
#include "hbx-dialogs.h"
#include "hbx-field-row.h"
#include "hbx-generate.h"
#include "hbx-missing-notice.h"
#include "hbx-object.h"
#include "hbx-part-fields.h"
#include "hbx-part-table.h"
#include "hbx-plugin-document.h"
#include "hbx-record-list.h"
#include "hbx-selection.h"
#include "hbx-shown-skeleton.h"
#include "hbx-skeleton-pane.h"
#include "hbx-template.h"
#include "hbx-user-list.h"
#include "hbx-widget.h"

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
  HbxUserList *users;
  GtkWidget *no_skeleton, *caption, *own_skeleton;
  GtkLabel *caption_label;

  HbxPluginItem *edited; /* the first that the open step altered */
};

HBX_DEFINE_TEMPLATE_TYPE (HbxRecordEditor, hbx_record_editor, HBX_TYPE_PANE)

static const HbxUser *
get_chosen (HbxRecordEditor *self)
{
  return hbx_user_list_get_chosen (self->users, &(gboolean){ FALSE });
}

static HbxShownSkeleton
find_shown (HbxRecordEditor *self, HbxVersion version)
{
  gboolean female;
  const HbxUser *chosen = hbx_user_list_get_chosen (self->users, &female);

  return hbx_shown_skeleton_find (hbx_plugin_document_get_context (self->document), version, chosen,
                                  female);
}

static void
show_caption (HbxRecordEditor *self, const HbxShownSkeleton *shown, guint n_missing)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *name = shown->user != NULL ? hbx_user_describe (shown->user) : NULL;

  if (name != NULL && shown->model != NULL)
    g_string_printf (text, _ ("Skeleton of %s"), name);
  if (text->len > 0 && n_missing > 0)
    g_string_append_printf (
        text, ngettext (" · %u body mesh is missing", " · %u body meshes are missing", n_missing),
        n_missing);
  hbx_label_set_line (self->caption_label, text->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->caption_label), shown->model);
  gtk_widget_set_visible (self->caption, text->len > 0);
  gtk_widget_set_visible (self->own_skeleton, get_chosen (self) != NULL);
}

static HbxVersion
get_version (HbxRecordEditor *self, HbxPluginFile *file)
{
  HbxPluginItem *record = HBX_PLUGIN_ITEM (hbx_record_editor_get_record (self));

  return (HbxVersion){ file, record != NULL ? hbx_plugin_item_get_bptd (record) : NULL };
}

static HbxPluginItem *
get_part (HbxRecordEditor *self)
{
  return gtk_single_selection_get_selected_item (hbx_part_table_get_selection (self->parts));
}

/* Gives @facts the version that @mine overrides, and that one's partner of the selected part. */
static void
find_original (HbxRecordEditor *self, HbxVersion mine, HbxFieldFacts *facts)
{
  const GArray *versions =
      facts->masters != NULL && mine.bptd != NULL
          ? hbx_load_order_get_versions (facts->masters, hbx_version_get_key (mine))
          : NULL;
  int part = get_part (self) != NULL ? hbx_plugin_item_get_part (get_part (self)) : HBX_NO_PART;
  g_autoptr (GArray) rows = NULL;

  for (guint i = 0; versions != NULL && i < versions->len; i++)
    if (g_array_index (versions, HbxVersion, i).file !=
        hbx_load_order_get_owner (facts->masters, G_MAXUINT32))
      facts->original = g_array_index (versions, HbxVersion, i);
  if (facts->original.bptd == NULL)
    return;
  rows = hbx_align_versions ((HbxVersion[]){ mine, facts->original }, 2);
  for (guint i = 0; i < rows->len; i++)
    if (hbx_alignment_get_row (rows, i)[0] == part)
      facts->original_part = hbx_alignment_get_row (rows, i)[1];
}

static void
show_context (HbxRecordEditor *self)
{
  HbxPluginContext *context = hbx_plugin_document_get_context (self->document);
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (self->document);
  HbxVersion version = get_version (self, file);
  HbxPluginRecord *record = version.bptd != NULL ? hbx_record_editor_get_record (self) : NULL;
  HbxPluginItem *part = get_part (self);
  HbxFieldFacts facts = { hbx_plugin_context_get_masters (context), .own = file,
                          .original_part = HBX_ABSENT };
  g_autoptr (GPtrArray) ghosts = NULL;
  g_auto (HbxShownSkeleton) shown = { NULL };
  guint n_missing = 0;

  hbx_user_list_show (self->users, record,
                      record != NULL ? hbx_plugin_context_get_users (context) : NULL);
  shown = find_shown (self, version);
  ghosts = hbx_user_dup_ghosts (get_chosen (self), context, &n_missing);
  facts.skeleton = shown.skeleton;
  find_original (self, version, &facts);
  hbx_field_row_inform_all (self->record_fields, &facts);
  hbx_field_row_inform_all (GTK_WIDGET (self->form), &facts);
  hbx_missing_notice_show_masters (self->missing_masters, self->document);
  hbx_missing_notice_show_skeleton (self->missing_skeleton, self->document, shown.skeleton);
  show_caption (self, &shown, n_missing);
  gtk_widget_set_visible (self->no_skeleton, shown.model == NULL);
  hbx_skeleton_pane_show (
      self->skeleton, record != NULL ? shown.skeleton : NULL, ghosts,
      part != NULL && hbx_plugin_item_get_bptd (part) != NULL ? part : HBX_PLUGIN_ITEM (record));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.generate",
                                 record != NULL && hbx_plugin_record_check_editable (record, NULL));
}

static void
part_picked_cb (HbxRecordEditor *self, int part)
{
  hbx_selection_select_item (
      hbx_part_table_get_selection (self->parts),
      hbx_list_peek (hbx_plugin_record_get_parts (hbx_record_editor_get_record (self)), part));
}

static void
own_skeleton_cb (HbxRecordEditor *self)
{
  hbx_user_list_choose_none (self->users);
}

/* A record that names no skeleton gets the one that its parts are made from. */
static gboolean
generate (HbxRecordEditor *self, const HbxShownSkeleton *shown, GPtrArray *notes, GError **error)
{
  const HbxField *field = hbx_bptd_find_field ("model");
  HbxPluginRecord *record = hbx_record_editor_get_record (self);
  g_autofree char *own = hbx_plugin_item_format (HBX_PLUGIN_ITEM (record), field);
  g_autoptr (HbxSkeleton) skeleton = hbx_skeleton_ref (shown->skeleton);

  hbx_document_begin_step (HBX_DOCUMENT (self->document));
  return hbx_document_finish_step (
      HBX_DOCUMENT (self->document),
      ((own != NULL && *own != '\0') ||
       hbx_field_model_set_text (HBX_FIELD_MODEL (record), field, shown->model, error)) &&
          hbx_generate_parts (record, skeleton, notes, error));
}

static void
generate_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxRecordEditor *self = HBX_RECORD_EDITOR (widget);
  GListModel *parts = hbx_plugin_record_get_parts (hbx_record_editor_get_record (self));
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (self->document);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_auto (HbxShownSkeleton) shown = find_shown (self, get_version (self, file));
  guint before = g_list_model_get_n_items (parts), added;
  g_autoptr (GError) error = NULL;
  g_autofree char *heading = NULL, *text = NULL;

  if (shown.skeleton == NULL || shown.skeleton->mesh == NULL ||
      !generate (self, &shown, notes, &error)) {
    hbx_dialog_show_error (widget, _ ("No Part Was Added"),
                           error != NULL ? error->message
                                         : _ ("Parts are made from the skeleton that is shown. "
                                              "Choose one under Skeleton, or assign the record to "
                                              "a creature that has one."));
    return;
  }
  added = g_list_model_get_n_items (parts) - before;
  if (added == 0)
    g_ptr_array_insert (notes, 0, g_strdup (_ ("The record has every part that can be made.")));
  heading =
      added == 0
          ? g_strdup (_ ("No Part Was Added"))
          : g_strdup_printf (ngettext ("%u Part Was Added", "%u Parts Were Added", added), added);
  text = g_strjoinv ("\n", (GStrv) notes->pdata);
  if (added > 0)
    hbx_selection_select_item (hbx_part_table_get_selection (self->parts),
                               hbx_list_peek (parts, before));
  if (notes->len > 0)
    hbx_dialog_show_list (widget, heading, text, NULL, NULL, NULL);
}

static void
show_part (HbxRecordEditor *self)
{
  HbxPart *part = HBX_PART (get_part (self));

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

  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "editor.generate", NULL, generate_cb);
  HBX_TEMPLATE (klass, "hbx-record-editor.ui", HBX_TYPE_FIELD_ROW, HBX_TYPE_MISSING_NOTICE,
                HBX_TYPE_SKELETON_PANE, HBX_TYPE_PART_FORM, HBX_TYPE_PART_TABLE,
                HBX_TYPE_RECORD_LIST, HBX_TYPE_USER_LIST);
  HBX_TEMPLATE_CHILDREN (klass, HbxRecordEditor, records, record_stack, record_fields, parts,
                         part_stack, form, skeleton, missing_masters, missing_skeleton, users,
                         no_skeleton, caption, own_skeleton, caption_label);
  HBX_TEMPLATE_CALLBACKS (klass, add_record_cb, show_context, part_picked_cb, own_skeleton_cb);
}
