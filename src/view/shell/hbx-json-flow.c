#include "hbx-json-flow.h"

#include <glib/gi18n.h>

#include "hbx-apply.h"
#include "hbx-dialogs.h"
#include "hbx-error.h"
#include "hbx-export.h"
#include "hbx-safe-write.h"
#include "hbx-window.h"

typedef struct {
  char *json_path;
  char *text; /* to write, or the path of the document whose listing to read */
} Job;

static void
job_free (Job *job)
{
  g_free (job->json_path);
  g_free (job->text);
  g_free (job);
}

/* Takes @text. */
static void
start (HbxTab *tab, GListModel *files, char *text, GTaskThreadFunc work, GAsyncReadyCallback done)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, done, g_object_ref (tab));
  Job job = { g_file_get_path (file), text };

  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), (GDestroyNotify) job_free);
  if (job.json_path != NULL)
    g_task_run_in_thread (task, work);
  else
    g_task_return_new_error (task, HBX_ERROR, HBX_ERROR_UNSUPPORTED, "%s",
                             _ ("only files on this computer can be used"));
}

static void
show_error (HbxTab *tab, GAsyncResult *result, const char *heading, GError **error)
{
  const Job *job = g_task_get_task_data (G_TASK (result));
  g_autofree char *name = job->json_path != NULL ? g_filename_display_name (job->json_path) : NULL;

  if (name != NULL)
    g_prefix_error (error, "%s: ", name);
  if (hbx_window_from_tab (tab) != NULL)
    hbx_dialog_show_error (GTK_WIDGET (tab), heading, (*error)->message);
}

static void
write_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;

  if (hbx_file_kind_from_name (job->json_path) != HBX_FILE_NONE)
    hbx_fail (&error, HBX_ERROR_VALUE, _ ("this is the name of a game file; end it with .json"));
  else if (hbx_safe_write_export (job->json_path, job->text, strlen (job->text), &error))
    g_task_return_boolean (task, TRUE);
  if (error != NULL)
    g_task_return_error (task, error);
}

static void
written_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (HbxTab) tab = user_data;
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    show_error (tab, result, _ ("The JSON was not exported"), &error);
  g_application_release (g_application_get_default ());
}

static void
target_chosen_cb (GListModel *files, gpointer user_data)
{
  g_autoptr (HbxTab) tab = user_data;

  if (files == NULL || hbx_window_from_tab (tab) == NULL)
    return;
  g_application_hold (g_application_get_default ());
  start (tab, files, hbx_export_document (hbx_tab_get_document (tab)), write_thread, written_cb);
}

void
hbx_json_flow_export (HbxTab *tab)
{
  g_autofree char *name = g_strconcat (hbx_tab_get_title (tab), ".json", NULL);

  hbx_dialog_choose_target (GTK_WIDGET (tab), HBX_FILE_NONE, hbx_tab_get_origin (tab), name,
                            target_chosen_cb, g_object_ref (tab));
}

#if HBX_HAVE_JSON
static void
read_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;
  HbxJsonListing *listing = hbx_json_listing_read (job->json_path, job->text, &error);

  if (listing != NULL)
    g_task_return_pointer (task, listing, (GDestroyNotify) hbx_json_listing_free);
  else
    g_task_return_error (task, error);
}

static void
changed_cb (HbxDocument *document, gboolean *changed)
{
  *changed = TRUE;
}

static void
read_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (HbxTab) tab = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxJsonListing) listing = g_task_propagate_pointer (G_TASK (result), &error);
  HbxDocument *document;
  gboolean changed = FALSE;

  if (hbx_window_from_tab (tab) == NULL)
    return;
  document = hbx_tab_get_document (tab);
  g_signal_connect (document, "changed", G_CALLBACK (changed_cb), &changed);
  if (listing == NULL || !hbx_document_apply_listing (document, listing, &error))
    show_error (tab, result, _ ("Nothing was imported"), &error);
  else if (!changed)
    hbx_dialog_show_error (GTK_WIDGET (tab), _ ("Nothing to import"),
                           _ ("Every value in the JSON is the same as in this file."));
  g_signal_handlers_disconnect_by_func (document, changed_cb, &changed);
}

static void
source_chosen_cb (GListModel *files, gpointer user_data)
{
  g_autoptr (HbxTab) tab = user_data;

  if (files != NULL && hbx_window_from_tab (tab) != NULL)
    start (tab, files, g_strdup (hbx_export_get_path (hbx_tab_get_document (tab))), read_thread,
           read_cb);
}

void
hbx_json_flow_import (HbxTab *tab)
{
  hbx_dialog_choose_json (GTK_WIDGET (tab), hbx_tab_get_origin (tab), source_chosen_cb,
                          g_object_ref (tab));
}
#endif
