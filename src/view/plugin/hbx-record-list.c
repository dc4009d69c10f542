#include "hbx-record-list.h"

#include <glib/gi18n.h>

#include "hbx-field-cells.h"
#include "hbx-plugin-document.h"
#include "hbx-rows.h"
#include "hbx-search.h"
#include "hbx-selection.h"
#include "hbx-template.h"

struct _HbxRecordList {
  HbxPane parent_instance;

  GtkEditable *search;
  GtkWidget *view;
  GtkWidget *no_match;
  GtkLabel *failure;
  GtkSingleSelection *selection;
  GtkFilterListModel *matches;

  HbxPluginDocument *document;
};

G_DEFINE_FINAL_TYPE (HbxRecordList, hbx_record_list, HBX_TYPE_PANE)

static HbxPluginRecord *
get_selected (HbxRecordList *self)
{
  return gtk_single_selection_get_selected_item (self->selection);
}

static void
update (HbxRecordList *self)
{
  gboolean has_record = get_selected (self) != NULL;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "records.duplicate", has_record);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "records.delete", has_record);
  gtk_widget_set_visible (self->no_match,
                          !has_record && *gtk_editable_get_text (self->search) != '\0');
  gtk_widget_set_visible (GTK_WIDGET (self->failure), FALSE);
}

static gboolean
match_cb (gpointer record, gpointer search)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const HbxField *const *field =
           hbx_bptd_get_fields (hbx_plugin_item_get_bptd (record), HBX_NO_PART);
       *field != NULL; field++)
    hbx_search_take_text (text, hbx_plugin_item_format (record, *field));
  return hbx_search_matches (search, text->str, NULL);
}

static void
search_cb (HbxRecordList *self)
{
  HbxSearch *query = hbx_search_new (gtk_editable_get_text (self->search));
  g_autoptr (GtkFilter) filter =
      GTK_FILTER (gtk_custom_filter_new (match_cb, query, (GDestroyNotify) hbx_search_free));

  hbx_selection_set_following (self->selection, FALSE);
  gtk_filter_list_model_set_filter (self->matches, filter);
  hbx_selection_set_following (self->selection, TRUE);
  update (self);
}

static void
clear_search (HbxRecordList *self)
{
  gtk_editable_set_text (self->search, "");
}

/* A filter does not watch its items. An edit that would hide the record in the form ends the
 * search, so that the next edit goes to the same record. */
static void
follow_edits (HbxRecordList *self)
{
  GtkFilter *filter = gtk_filter_list_model_get_filter (self->matches);

  if (*gtk_editable_get_text (self->search) == '\0')
    return;
  if (get_selected (self) != NULL && !gtk_filter_match (filter, get_selected (self)))
    clear_search (self);
  else
    search_cb (self);
}

/* Adds a copy of @original, or with NULL a new record. The search might hide it, and is ended. */
static HbxPluginRecord *
add_record (HbxRecordList *self, HbxPluginRecord *original)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  HbxPluginRecord *added;

  clear_search (self);
  added = original != NULL ? hbx_plugin_document_duplicate_record (self->document, original, &error)
                           : hbx_plugin_document_add_record (self->document, &error);
  if (added != NULL)
    return added;
  text = g_strdup_printf (_ ("No record was added: %s"), error->message);
  gtk_label_set_text (self->failure, text);
  gtk_widget_set_visible (GTK_WIDGET (self->failure), TRUE);
  return NULL;
}

static void
add_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxPluginRecord *added = add_record (HBX_RECORD_LIST (widget), NULL);

  if (added != NULL)
    hbx_selection_reveal (widget, HBX_PLUGIN_ITEM (added), "editor_id");
}

static void
duplicate_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  add_record (HBX_RECORD_LIST (widget), get_selected (HBX_RECORD_LIST (widget)));
}

static void
delete_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxRecordList *self = HBX_RECORD_LIST (widget);

  hbx_plugin_document_delete_record (self->document, get_selected (self));
}

static char *
dup_origin (GtkListItem *item, HbxPluginRecord *record)
{
  HbxDocument *document = record != NULL ? hbx_plugin_record_get_document (record) : NULL;

  if (document == NULL)
    return NULL;
  return g_strdup (
      hbx_form_id_get_index (hbx_plugin_item_get_bptd (HBX_PLUGIN_ITEM (record))->header.form_id) <
              hbx_plugin_document_get_plugin (HBX_PLUGIN_DOCUMENT (document))->masters->len
          ? C_ ("record", "override")
          : C_ ("record", "new"));
}

static void
hbx_record_list_bind (HbxPane *pane, gpointer document)
{
  gtk_filter_list_model_set_model (HBX_RECORD_LIST (pane)->matches,
                                   hbx_plugin_document_get_records (document));
}

GtkSingleSelection *
hbx_record_list_get_selection (HbxRecordList *self)
{
  return self->selection;
}

gboolean
hbx_record_list_reveal (HbxRecordList *self, gpointer record)
{
  if (hbx_selection_select_item (hbx_record_list_get_selection (self), record))
    return TRUE;
  clear_search (self);
  return hbx_selection_select_item (hbx_record_list_get_selection (self), record);
}

static void
hbx_record_list_dispose (GObject *object)
{
  HbxRecordList *self = HBX_RECORD_LIST (object);

  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);

  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_RECORD_LIST);

  G_OBJECT_CLASS (hbx_record_list_parent_class)->dispose (object);
}

static void
hbx_record_list_class_init (HbxRecordListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxRecordList, document);
  HBX_PANE_CLASS (klass)->bind = hbx_record_list_bind;
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (follow_edits);
  G_OBJECT_CLASS (klass)->dispose = hbx_record_list_dispose;

  gtk_widget_class_install_action (widget_class, "records.add", NULL, add_cb);
  gtk_widget_class_install_action (widget_class, "records.duplicate", NULL, duplicate_cb);
  gtk_widget_class_install_action (widget_class, "records.delete", NULL, delete_cb);

  HBX_TEMPLATE (klass, "hbx-record-list.ui", HBX_TYPE_FIELD_LABEL);
  HBX_TEMPLATE_CHILDREN (klass, HbxRecordList, search, view, no_match, failure, selection, matches);
  HBX_TEMPLATE_CALLBACKS (klass, update, search_cb, dup_origin);
}

static void
hbx_record_list_init (HbxRecordList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_rows_attach_search (self->view, self->search);
  hbx_selection_follow_edits (self->selection, self->view);
  hbx_selection_add_shortcut (self->view, "Insert", "records.add");
  hbx_selection_add_shortcut (self->view, "<Control>d", "records.duplicate");
  hbx_selection_add_shortcut (self->view, "Delete", "records.delete");
  update (self);
}
