#include "hbx-plugin-problems.h"

#include "hbx-plugin-context.h"
#include "hbx-plugin-page.h"
#include "hbx-plugin-rules.h"
#include "hbx-problems-pane.h"

struct _HbxPluginProblems {
  GtkBox parent_instance;

  HbxPluginDocument *document;
  HbxProblemsPane *pane;
  guint check_source;
  gboolean complete;
};

G_DEFINE_FINAL_TYPE (HbxPluginProblems, hbx_plugin_problems, GTK_TYPE_BOX)

static HbxSkeleton *
get_skeleton_cb (gpointer user_data, const char *model)
{
  HbxPluginProblems *self = user_data;
  HbxSkeleton *skeleton =
      hbx_plugin_context_get_skeleton (hbx_plugin_context_get (self->document), model);

  self->complete &= skeleton != NULL;
  return skeleton;
}

static void
check_cb (gpointer user_data)
{
  HbxPluginProblems *self = user_data;
  GListModel *items = hbx_plugin_document_get_records (self->document);
  HbxPluginFacts facts = { hbx_plugin_document_get_plugin (self->document),
                           hbx_plugin_document_is_light (self->document),
                           hbx_plugin_document_get_text_context (self->document),
                           hbx_plugin_context_get_masters (hbx_plugin_context_get (self->document)),
                           get_skeleton_cb,
                           self };
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) records = g_ptr_array_new ();
  g_autoptr (GArray) findings = NULL;

  self->check_source = 0;
  self->complete = facts.masters != NULL;
  for (guint i = 0; i < g_list_model_get_n_items (items); i++) {
    g_autoptr (HbxPluginItem) item = g_list_model_get_item (items, i);

    g_ptr_array_add (records, (gpointer) hbx_plugin_item_get_bptd (item));
  }
  findings = hbx_plugin_check (records, &facts);
  for (guint i = 0; i < findings->len; i++) {
    const HbxFinding *finding = &g_array_index (findings, HbxFinding, i);
    g_autofree char *place =
        finding->record >= 0 ? hbx_finding_describe_part (finding, records, facts.context) : NULL;

    g_ptr_array_add (problems, hbx_problem_new (finding, place));
  }
  hbx_problems_pane_show (self->pane, problems, self->complete);
}

static void
queue_check (HbxPluginProblems *self)
{
  if (self->check_source == 0)
    self->check_source = g_idle_add_once (check_cb, self);
}

/* What is about no record is about a missing file. */
static void
activated_cb (HbxPluginProblems *self, const HbxFinding *finding)
{
  GtkWidget *page = gtk_widget_get_ancestor (GTK_WIDGET (self), HBX_TYPE_PLUGIN_PAGE);
  g_autoptr (HbxPluginRecord) record =
      g_list_model_get_item (hbx_plugin_document_get_records (self->document), finding->record);
  g_autoptr (HbxPart) part = NULL;

  if (record == NULL) {
    gtk_widget_activate_action (page, "win.data-folders", NULL);
    return;
  }
  part = g_list_model_get_item (hbx_plugin_record_get_parts (record), finding->part);
  hbx_plugin_page_reveal (HBX_PLUGIN_PAGE (page),
                          part != NULL ? HBX_PLUGIN_ITEM (part) : HBX_PLUGIN_ITEM (record),
                          finding->field);
}

void
hbx_plugin_problems_bind (HbxPluginProblems *self, HbxPluginDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_swapped (document, "changed", G_CALLBACK (queue_check), self);
  g_signal_connect_swapped (hbx_plugin_context_get (document), "changed", G_CALLBACK (queue_check),
                            self);
  queue_check (self);
}

static void
hbx_plugin_problems_dispose (GObject *object)
{
  HbxPluginProblems *self = HBX_PLUGIN_PROBLEMS (object);

  g_clear_handle_id (&self->check_source, g_source_remove);
  if (self->document != NULL) {
    g_signal_handlers_disconnect_by_data (hbx_plugin_context_get (self->document), self);
    g_signal_handlers_disconnect_by_data (self->document, self);
  }
  g_clear_object (&self->document);
  G_OBJECT_CLASS (hbx_plugin_problems_parent_class)->dispose (object);
}

static void
hbx_plugin_problems_class_init (HbxPluginProblemsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_plugin_problems_dispose;
}

static void
hbx_plugin_problems_init (HbxPluginProblems *self)
{
  self->pane = g_object_new (HBX_TYPE_PROBLEMS_PANE, "hexpand", TRUE, NULL);
  g_signal_connect_swapped (self->pane, "activated", G_CALLBACK (activated_cb), self);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->pane));
}
