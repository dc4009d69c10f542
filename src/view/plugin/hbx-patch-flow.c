#include "hbx-patch-flow.h"

#include <glib/gi18n.h>

#include "hbx-data-folders.h"
#include "hbx-dialogs.h"
#include "hbx-load-order.h"
#include "hbx-open-flow.h"

typedef struct {
  HbxWindow *window; /* weak */
  HbxPatchJob job;
  GPtrArray *targets; /* HbxPluginDocument: those on offer, after a new patch */
} Flow;

static Flow *
flow_new (GtkWidget *widget, const HbxPatchJob *job)
{
  Flow *flow = g_new0 (Flow, 1);

  g_set_weak_pointer (&flow->window, HBX_WINDOW (gtk_widget_get_root (widget)));
  flow->job = *job;
  flow->targets = g_ptr_array_new_with_free_func (g_object_unref);
  return flow;
}

static void
flow_free (Flow *flow)
{
  if (flow->job.destroy != NULL)
    flow->job.destroy (flow->job.data);
  g_clear_weak_pointer (&flow->window);
  g_ptr_array_unref (flow->targets);
  g_free (flow);
}

void
hbx_patch_flow_show (HbxWindow *window, HbxPluginDocument *target)
{
  const char *const *folders = hbx_data_folders_get (hbx_data_folders_get_default (),
                                                     hbx_document_get_game (HBX_DOCUMENT (target)));
  HbxTab *tab;

  for (; folders != NULL && *folders != NULL; folders++)
    hbx_load_order_add_folder (target, *folders);
  for (int i = 0; (tab = hbx_window_get_tab (window, i)) != NULL; i++) {
    if (hbx_tab_get_document (tab) == HBX_DOCUMENT (target)) {
      hbx_window_select_tab (window, tab);
      return;
    }
  }
  hbx_open_flow_document (window, HBX_DOCUMENT (target));
}

static void offered_cb (int answer, gpointer user_data);

/* Takes @flow. */
static void
run (Flow *flow, HbxPluginDocument *target, HbxPatchFunc func)
{
  const HbxDialogButton buttons[] = { { _ ("Use a _New Patch"), HBX_BUTTON_SUGGESTED }, { NULL } };
  g_autoptr (HbxPluginDocument) into =
      target != NULL ? g_object_ref (target) : hbx_import_new_patch (flow->job.dialect);
  g_autoptr (GError) error = NULL;

  if (func (into, flow->job.data, &error)) {
    hbx_patch_flow_show (flow->window, into);
    if (flow->job.shown != NULL)
      flow->job.shown (hbx_tab_get_page (hbx_window_get_current_tab (flow->window)),
                       flow->job.data);
  } else if (target != NULL &&
             g_error_matches (error, HBX_IMPORT_ERROR, HBX_IMPORT_ERROR_NEEDS_PATCH)) {
    hbx_dialog_ask (GTK_WIDGET (flow->window), _ ("Put This in a New Patch?"), error->message,
                    buttons, offered_cb, flow);
    return;
  } else {
    hbx_dialog_show_error (GTK_WIDGET (flow->window), _ ("Nothing Was Changed"), error->message);
  }
  flow_free (flow);
}

static void
offered_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  if (answer == HBX_DIALOG_CANCELLED || flow->window == NULL)
    flow_free (flow);
  else
    run (flow, NULL, flow->job.patch_func != NULL ? flow->job.patch_func : flow->job.func);
}

void
hbx_patch_flow_run (GtkWidget *widget, HbxPluginDocument *target, const HbxPatchJob *job)
{
  run (flow_new (widget, job), target, job->func);
}

static void
chosen_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  if (answer == HBX_DIALOG_CANCELLED || flow->window == NULL)
    flow_free (flow);
  else
    run (flow, answer > 0 ? flow->targets->pdata[answer - 1] : NULL, flow->job.func);
}

void
hbx_patch_flow_choose (GtkWidget *widget, const char *heading, HbxPluginDocument *except,
                       const HbxPatchJob *job)
{
  Flow *flow = flow_new (widget, job);
  g_autoptr (GPtrArray) options = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  HbxTab *tab;

  g_ptr_array_add (options, g_strdup (_ ("A new patch")));
  for (int i = 0; (tab = hbx_window_get_tab (flow->window, i)) != NULL; i++) {
    HbxDocument *document = hbx_tab_get_document (tab);

    if (!HBX_IS_PLUGIN_DOCUMENT (document) || HBX_PLUGIN_DOCUMENT (document) == except ||
        hbx_game_get_family (hbx_document_get_game (document)) !=
            hbx_game_get_family (job->dialect.game))
      continue;
    g_ptr_array_add (flow->targets, g_object_ref (document));
    g_ptr_array_add (
        options, tab == hbx_window_get_current_tab (flow->window)
                     ? g_strdup_printf (_ ("%s (this plugin)"), hbx_document_get_title (document))
                     : g_strdup (hbx_document_get_title (document)));
  }
  if (flow->targets->len == 0)
    run (flow, NULL, job->func);
  else
    hbx_dialog_pick (widget, heading,
                     _ ("The plugin gains the masters that it needs, and any version that it "
                        "already has is replaced. Nothing is written until you save."),
                     (const char *const *) options->pdata, _ ("_Override"), chosen_cb, flow);
}
