#include "hbx-plugin-problems.h"

#include "hbx-plugin-document.h"
#include "hbx-plugin-rules.h"
#include "hbx-problems-pane.h"

struct _HbxPluginProblems {
  HbxPane parent_instance;

  HbxPluginDocument *document;
  HbxProblemsPane *pane;
  GArray *others;
  guint check_source;
  gboolean complete;
};

G_DEFINE_FINAL_TYPE (HbxPluginProblems, hbx_plugin_problems, HBX_TYPE_PANE)

static void
add_own (HbxPluginProblems *self, GPtrArray *problems)
{
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (self->document);
  HbxPluginContext *context = hbx_plugin_document_get_context (self->document);
  g_autoptr (GArray) findings = hbx_plugin_check (file, context);

  self->complete = !hbx_plugin_context_is_loading (context);
  for (guint i = 0; i < findings->len; i++) {
    const HbxFinding *finding = &g_array_index (findings, HbxFinding, i);
    g_autofree char *place =
        finding->record >= 0 ? hbx_finding_describe_part (finding, file) : NULL;

    g_ptr_array_add (problems, hbx_problem_new (finding, place));
  }
}

static void
check_cb (gpointer user_data)
{
  HbxPluginProblems *self = user_data;
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_object_unref);

  self->check_source = 0;
  self->complete = TRUE;
  for (guint i = 0; self->others != NULL && i < self->others->len; i++)
    g_ptr_array_add (problems,
                     hbx_problem_new (&g_array_index (self->others, HbxFinding, i), NULL));
  if (self->document != NULL)
    add_own (self, problems);
  hbx_problems_pane_show (self->pane, problems, self->complete);
}

static void
queue_check (HbxPluginProblems *self)
{
  if (self->check_source == 0)
    self->check_source = g_idle_add_once (check_cb, self);
}

void
hbx_plugin_problems_set_others (HbxPluginProblems *self, GArray *findings)
{
  g_clear_pointer (&self->others, g_array_unref);
  self->others = g_array_ref (findings);
  queue_check (self);
}

/* A setup has no data folders to add. */
static void
activated_cb (HbxPluginProblems *self, const HbxFinding *finding)
{
  if (finding->record < 0 && finding->severity == HBX_SEVERITY_UNCHECKED && self->others == NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.data-folders", NULL);
  else if (finding->record >= 0)
    gtk_widget_activate_action (GTK_WIDGET (self), "page.reveal", "(uis)", finding->record,
                                finding->part, finding->field);
}

static void
hbx_plugin_problems_bind (HbxPane *pane, gpointer document)
{
  g_signal_connect_swapped (hbx_plugin_document_get_context (document), "changed",
                            G_CALLBACK (queue_check), pane);
}

static void
hbx_plugin_problems_dispose (GObject *object)
{
  HbxPluginProblems *self = HBX_PLUGIN_PROBLEMS (object);

  g_clear_handle_id (&self->check_source, g_source_remove);
  g_clear_pointer (&self->others, g_array_unref);
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (hbx_plugin_document_get_context (self->document), self);
  G_OBJECT_CLASS (hbx_plugin_problems_parent_class)->dispose (object);
}

static void
hbx_plugin_problems_class_init (HbxPluginProblemsClass *klass)
{
  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxPluginProblems, document);
  HBX_PANE_CLASS (klass)->bind = hbx_plugin_problems_bind;
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (queue_check);
  G_OBJECT_CLASS (klass)->dispose = hbx_plugin_problems_dispose;
}

static void
hbx_plugin_problems_init (HbxPluginProblems *self)
{
  self->pane = g_object_new (HBX_TYPE_PROBLEMS_PANE, "hexpand", TRUE, NULL);
  g_signal_connect_swapped (self->pane, "activated", G_CALLBACK (activated_cb), self);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->pane));
}
