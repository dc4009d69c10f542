#include "hbx-master-browser.h"

#include <glib/gi18n.h>

#include "hbx-choice.h"
#include "hbx-chooser.h"
#include "hbx-dialogs.h"
#include "hbx-missing-notice.h"
#include "hbx-object.h"
#include "hbx-override-flow.h"
#include "hbx-record-browser.h"
#include "hbx-record-copy.h"
#include "hbx-selection.h"
#include "hbx-template.h"

#define WINNER (-1)

struct _HbxMasterBrowser {
  HbxPane parent_instance;

  GtkEditable *search;
  HbxChooser *sources;
  HbxMissingNotice *notice;
  HbxRecordBrowser *browser;

  HbxPluginDocument *document;
};

G_DEFINE_FINAL_TYPE (HbxMasterBrowser, hbx_master_browser, HBX_TYPE_PANE)

/* Of one record, any version can be overridden. Of several, it is each one's winner. */
static void
selection_changed_cb (HbxMasterBrowser *self)
{
  g_autoptr (GPtrArray) selected = hbx_record_browser_dup_selected (self->browser);
  g_autoptr (GListStore) choices = g_list_store_new (HBX_TYPE_CHOICE);
  const GArray *versions =
      selected->len == 1 ? hbx_listed_record_get_versions (selected->pdata[0]) : NULL;

  hbx_list_take (choices, hbx_choice_new (WINNER, _ ("The winning version"), NULL, NULL));
  for (guint i = 0; versions != NULL && i + 1 < versions->len; i++)
    hbx_list_take (choices, hbx_choice_new (i, g_array_index (versions, HbxVersion, i).file->title,
                                            NULL, NULL));
  hbx_chooser_set_choices (self->sources, G_LIST_MODEL (choices));
  hbx_chooser_set_value (self->sources, WINNER);
  gtk_widget_set_sensitive (GTK_WIDGET (self->sources), versions != NULL && versions->len > 1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "masters.override", selected->len > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "masters.copy", selected->len > 0);
}

static void
source_picked_cb (HbxMasterBrowser *self, gint64 value)
{
  hbx_chooser_set_value (self->sources, value);
}

/* Only while it is shown, since every edit would otherwise pay for it. */
static void
refresh (HbxMasterBrowser *self)
{
  g_autoptr (HbxPluginFile) own = NULL;
  g_autoptr (GPtrArray) theirs = NULL;
  g_autoptr (GPtrArray) records = NULL;
  HbxLoadOrder *masters;

  if (self->document == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  own = hbx_plugin_document_dup_file (self->document);
  masters = hbx_plugin_context_get_masters (hbx_plugin_document_get_context (self->document));
  theirs = masters != NULL ? hbx_listed_records_new ((HbxPluginFile *const *) masters->files->pdata,
                                                     hbx_load_order_count_masters (masters))
                           : g_ptr_array_new ();
  records = hbx_listed_records_dup_with (theirs, own, FALSE);
  hbx_missing_notice_show_masters (self->notice, self->document);
  hbx_record_browser_show (self->browser, records, masters);
}

static GArray *
dup_chosen (HbxMasterBrowser *self)
{
  g_autoptr (GPtrArray) selected = hbx_record_browser_dup_selected (self->browser);
  GArray *versions = hbx_versions_new (NULL, 0);
  gint64 source = hbx_chooser_get_value (self->sources);

  for (guint i = 0; i < selected->len; i++)
    hbx_versions_add (versions,
                      source == WINNER
                          ? hbx_listed_record_get_winner (selected->pdata[i])
                          : g_array_index (hbx_listed_record_get_versions (selected->pdata[i]),
                                           HbxVersion, source));
  return versions;
}

static void
override_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GArray) versions = dup_chosen (HBX_MASTER_BROWSER (widget));

  hbx_override_flow_run (widget, HBX_MASTER_BROWSER (widget)->document, versions, NULL, NULL);
}

static void
copy_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxMasterBrowser *self = HBX_MASTER_BROWSER (widget);
  g_autoptr (GArray) versions = dup_chosen (self);
  g_autoptr (GError) error = NULL;
  HbxPluginRecord *copy = NULL;

  hbx_document_begin_step (HBX_DOCUMENT (self->document));
  for (guint i = 0; i < versions->len && error == NULL; i++)
    copy = hbx_copy_as_new (self->document, g_array_index (versions, HbxVersion, i), &error);
  hbx_document_finish_step (HBX_DOCUMENT (self->document), error == NULL);
  if (error == NULL)
    hbx_selection_reveal (widget, HBX_PLUGIN_ITEM (copy), "editor_id");
  else
    hbx_dialog_show_error (widget, _ ("Nothing Was Changed"), error->message);
}

static void
master_picked_cb (int answer, gpointer user_data)
{
  g_autoptr (HbxMasterBrowser) self = user_data;
  g_autoptr (GArray) unused = NULL;
  g_autoptr (GError) error = NULL;

  if (answer == HBX_DIALOG_CANCELLED || self->document == NULL)
    return;
  unused = hbx_plugin_document_find_unused_masters (self->document);
  if ((guint) answer < unused->len &&
      !hbx_plugin_document_remove_master (self->document, g_array_index (unused, guint, answer),
                                          &error))
    hbx_dialog_show_error (GTK_WIDGET (self), _ ("Nothing Was Changed"), error->message);
}

static void
remove_master_cb (HbxMasterBrowser *self)
{
  const HbxPlugin *plugin = hbx_plugin_document_get_plugin (self->document);
  g_autoptr (GArray) unused = hbx_plugin_document_find_unused_masters (self->document);
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (self->document);
  g_autoptr (GPtrArray) options = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < unused->len; i++)
    g_ptr_array_add (options,
                     hbx_text_flatten (file->masters->pdata[g_array_index (unused, guint, i)]));
  if (options->len > 0)
    hbx_dialog_pick (GTK_WIDGET (self), _ ("Remove Which Master?"),
                     _ ("No form ID in this plugin refers to these. But a patch may list a mod "
                        "only so that it loads after it."),
                     (const char *const *) options->pdata, _ ("_Remove"), master_picked_cb,
                     g_object_ref (self));
  else
    hbx_dialog_show_error (
        GTK_WIDGET (self), _ ("No Master Can Be Removed"),
        plugin->only_bptds
            ? _ ("The first master always stays, and the plugin’s records refer to every other.")
            : _ ("The plugin holds other records than Body Part Data, which Hitbox cannot "
                 "renumber. xEdit’s Clean Masters can."));
}

static void
activate_cb (HbxMasterBrowser *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "masters.override", NULL);
}

static void
hbx_master_browser_bind (HbxPane *pane, gpointer document)
{
  HBX_CONNECT (hbx_plugin_document_get_context (document), "changed", refresh, pane);
}

static void
hbx_master_browser_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hbx_master_browser_parent_class)->map (widget);
  refresh (HBX_MASTER_BROWSER (widget));
}

static void
hbx_master_browser_dispose (GObject *object)
{
  HbxMasterBrowser *self = HBX_MASTER_BROWSER (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_MASTER_BROWSER);
  self->document = NULL;
  G_OBJECT_CLASS (hbx_master_browser_parent_class)->dispose (object);
}

static void
hbx_master_browser_class_init (HbxMasterBrowserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxMasterBrowser, document);
  HBX_PANE_CLASS (klass)->bind = hbx_master_browser_bind;
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (refresh);
  G_OBJECT_CLASS (klass)->dispose = hbx_master_browser_dispose;
  widget_class->map = hbx_master_browser_map;
  gtk_widget_class_install_action (widget_class, "masters.override", NULL, override_cb);
  gtk_widget_class_install_action (widget_class, "masters.copy", NULL, copy_cb);
  HBX_TEMPLATE (klass, "hbx-master-browser.ui", HBX_TYPE_CHOOSER, HBX_TYPE_MISSING_NOTICE,
                HBX_TYPE_RECORD_BROWSER);
  HBX_TEMPLATE_CHILDREN (klass, HbxMasterBrowser, search, sources, notice, browser);
  HBX_TEMPLATE_CALLBACKS (klass, selection_changed_cb, source_picked_cb, activate_cb,
                          remove_master_cb);
}

static void
hbx_master_browser_init (HbxMasterBrowser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_record_browser_attach (self->browser, self->search, NULL);
  selection_changed_cb (self);
}
