#include "hbx-patch-flow.h"

#include <glib/gi18n.h>

#include "hbx-dialogs.h"
#include "hbx-record-copy.h"

#define MAX_LOSSES_SHOWN 12

typedef struct {
  GtkWidget *window; /* weak */
  HbxPatchJob job;
  GPtrArray *targets; /* HbxPluginDocument: those on offer, after a new patch */

  /* The attempt that a question is about. */
  HbxPluginDocument *target; /* NULL for a new patch */
  HbxPatchFunc func;
  gboolean mixes_games;
} Flow;

static Flow *
flow_new (GtkWidget *widget, const HbxPatchJob *job)
{
  Flow *flow = g_new0 (Flow, 1);

  g_set_weak_pointer (&flow->window, GTK_WIDGET (gtk_widget_get_root (widget)));
  flow->job = *job;
  flow->func = job->func;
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
  g_clear_object (&flow->target);
  g_free (flow);
}

static void run (Flow *flow);

/* Frees @flow, and returns FALSE, unless the user agreed and the window is still there. */
static gboolean
goes_on (Flow *flow, int answer)
{
  if (answer != HBX_DIALOG_CANCELLED && flow->window != NULL)
    return TRUE;
  flow_free (flow);
  return FALSE;
}

static void
patch_offered_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  if (!goes_on (flow, answer))
    return;
  g_clear_object (&flow->target);
  flow->func = flow->job.patch_func != NULL ? flow->job.patch_func : flow->job.func;
  run (flow);
}

static void
master_offered_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  if (!goes_on (flow, answer))
    return;
  flow->mixes_games = TRUE;
  run (flow);
}

/* Takes @flow. */
static void
report (Flow *flow, const GError *error)
{
  const HbxDialogButton patch[] = { { _ ("Use a _New Patch"), HBX_BUTTON_SUGGESTED }, { NULL } };
  const HbxDialogButton master[] = { { _ ("_Add Master"), HBX_BUTTON_PLAIN }, { NULL } };
  GtkWidget *window = GTK_WIDGET (flow->window);

  if (g_error_matches (error, HBX_COPY_ERROR, HBX_COPY_ERROR_OTHER_GAME)) {
    g_autofree char *body = g_strconcat (
        error->message, " ",
        _ ("It would then load only where both games are joined, as in Tale of Two Wastelands. "
           "Once nothing refers to a master, it can be removed under Masters."),
        NULL);

    hbx_dialog_ask (window, _ ("Add Another Game’s Master?"), body, master, master_offered_cb,
                    flow);
  } else if (flow->target != NULL &&
             g_error_matches (error, HBX_COPY_ERROR, HBX_COPY_ERROR_NEEDS_PATCH)) {
    hbx_dialog_ask (window, _ ("Put This in a New Patch?"), error->message, patch, patch_offered_cb,
                    flow);
  } else {
    hbx_dialog_show_error (window, _ ("Nothing Was Changed"), error->message);
    flow_free (flow);
  }
}

/* Takes @flow. */
static void
run (Flow *flow)
{
  g_autoptr (HbxPluginDocument) into =
      flow->target != NULL ? g_object_ref (flow->target) : hbx_copy_new_patch (flow->job.context);
  g_autoptr (GError) error = NULL;
  gboolean done;
  HbxPage *page;

  hbx_plugin_document_set_mixes_games (into, flow->mixes_games);
  done = flow->func (into, flow->job.data, &error);
  hbx_plugin_document_set_mixes_games (into, FALSE);
  if (!done) {
    report (flow, error);
    return;
  }

  page = hbx_host_show_document (flow->window, HBX_DOCUMENT (into));
  if (flow->job.shown != NULL)
    flow->job.shown (page, flow->job.data);
  flow_free (flow);
}

void
hbx_patch_flow_run (GtkWidget *widget, HbxPluginDocument *target, const HbxPatchJob *job)
{
  Flow *flow = flow_new (widget, job);

  g_set_object (&flow->target, target);
  run (flow);
}

static void
losses_shown_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  if (!goes_on (flow, answer))
    return;
  if (answer > 0)
    flow->func = flow->job.spare_func;
  run (flow);
}

/* Takes @flow. */
static void
ask_about_losses (Flow *flow, const GPtrArray *losses)
{
  const HbxDialogButton buttons[] = {
    { _ ("_Replace"), HBX_BUTTON_DESTRUCTIVE },
    { flow->job.spare_func != NULL ? _ ("_Keep Them, Add the Rest") : NULL, HBX_BUTTON_SUGGESTED },
    { NULL },
  };
  g_autofree char *heading = g_strdup_printf (_ ("Replace the Values in “%s”?"),
                                              hbx_document_get_title (HBX_DOCUMENT (flow->target)));
  g_autoptr (GString) body =
      g_string_new (_ ("Its own copy differs, and these values would be lost:"));
  guint shown = MIN (losses->len, MAX_LOSSES_SHOWN), more = losses->len - shown;

  g_string_append_c (body, '\n');
  for (guint i = 0; i < shown; i++) {
    g_autofree char *line = hbx_text_flatten (losses->pdata[i]);

    g_string_append_printf (body, "\n%s", line);
  }
  if (more > 0)
    g_string_append_printf (g_string_append_c (body, '\n'),
                            ngettext ("and %u more", "and %u more", more), more);
  hbx_dialog_ask (GTK_WIDGET (flow->window), heading, body->str, buttons, losses_shown_cb, flow);
}

static void
chosen_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;
  g_autoptr (GPtrArray) losses = NULL;

  if (!goes_on (flow, answer))
    return;
  if (answer > 0)
    flow->target = g_object_ref (flow->targets->pdata[answer - 1]);
  if (flow->target != NULL && flow->job.list_losses != NULL)
    losses = flow->job.list_losses (flow->target, flow->job.data);

  if (losses != NULL && losses->len > 0)
    ask_about_losses (flow, losses);
  else
    run (flow);
}

void
hbx_patch_flow_choose (GtkWidget *widget, const char *heading, HbxPluginDocument *own,
                       gboolean offers_own, const HbxPatchJob *job)
{
  Flow *flow = flow_new (widget, job);
  g_autoptr (GPtrArray) options = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GPtrArray) plugins = hbx_workspace_list_plugins (
      hbx_host_get_workspace (widget), job->context.format, offers_own ? NULL : own);

  g_ptr_array_add (options, g_strdup (_ ("A new patch")));
  for (guint i = 0; i < plugins->len; i++) {
    const char *title = hbx_document_get_title (plugins->pdata[i]);

    g_ptr_array_add (flow->targets, g_object_ref (plugins->pdata[i]));
    g_ptr_array_add (options, plugins->pdata[i] == own
                                  ? g_strdup_printf (_ ("%s (this plugin)"), title)
                                  : g_strdup (title));
  }
  if (flow->targets->len == 0)
    run (flow);
  else
    hbx_dialog_pick (
        widget, heading,
        _ ("The plugin gains the masters that it needs. Nothing is written until you save."),
        (const char *const *) options->pdata, _ ("_Override"), chosen_cb, flow);
}
