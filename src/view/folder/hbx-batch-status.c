#include "hbx-batch-status.h"

#include <glib/gi18n.h>

#include "hbx-batch-dialog.h"
#include "hbx-dialogs.h"
#include "hbx-object.h"
#include "hbx-page.h"
#include "hbx-template.h"

#define PROGRESS_INTERVAL_MS 100

struct _HbxBatchStatus {
  GtkBox parent_instance;

  HbxBatch *running;
  HbxBatchWork work;
  GCancellable *cancellable;
  guint timer;
  GStrv skipped;

  GtkWidget *working, *show_skipped;
  GtkProgressBar *progress;
  GtkLabel *result;
};

G_DEFINE_FINAL_TYPE (HbxBatchStatus, hbx_batch_status, GTK_TYPE_BOX)

static guint finished_signal;

static void
update (HbxBatchStatus *self)
{
  gboolean idle = self->running == NULL, said = *gtk_label_get_text (self->result) != '\0';

  gtk_widget_set_visible (GTK_WIDGET (self), !idle || said);
  gtk_widget_set_visible (self->working, !idle);
  gtk_widget_set_visible (GTK_WIDGET (self->result), idle);
  gtk_widget_set_visible (self->show_skipped,
                          idle && self->skipped != NULL && self->skipped[0] != NULL);
}

/* The files of the window's tabs: all, or those that have unsaved edits. */
static GStrv
list_open_files (HbxBatchStatus *self, gboolean unsaved)
{
  return hbx_workspace_list_paths (hbx_host_get_workspace (GTK_WIDGET (self)), unsaved);
}

static void
show_result (HbxBatchStatus *self, HbxBatch *batch, gboolean cancelled)
{
  const HbxBatchReport *report = hbx_batch_get_report (batch);
  guint count = report->written->len, skipped = report->skipped->len;
  g_autoptr (GString) text = g_string_new (cancelled ? _ ("Stopped. ") : "");
  g_auto (GStrv) open = list_open_files (self, FALSE);
  g_autofree char *warnings = g_strjoinv ("\n\n", (GStrv) report->warnings->pdata);
  guint stale = hbx_batch_count_written (batch, (const char *const *) open);

  g_string_append_printf (text,
                          self->work == HBX_BATCH_WORK_WRITE
                              ? ngettext ("%u file written.", "%u files written.", count)
                              : ngettext ("%u file restored.", "%u files restored.", count),
                          count);
  if (skipped > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%u skipped.", "%u skipped.", skipped), skipped);
  if (stale > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%u is open in a tab, which offers to reload it.",
                                      "%u are open in tabs, which offer to reload them.", stale),
                            stale);
  gtk_label_set_text (self->result, text->str);
  g_strfreev (self->skipped);
  self->skipped = g_strdupv ((GStrv) report->skipped->pdata);
  if (report->warnings->len > 0)
    hbx_dialog_show_list (GTK_WIDGET (self), _ ("Earlier versions were removed"), warnings, NULL,
                          NULL, NULL);
}

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (HbxBatchStatus) self = user_data;
  g_autoptr (HbxBatch) batch = g_steal_pointer (&self->running);
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&self->cancellable);
  gboolean cancelled = g_cancellable_is_cancelled (cancellable);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_application_release (g_application_get_default ());
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  if (self->work != HBX_BATCH_WORK_PLAN)
    show_result (self, batch, cancelled);
  self->work = HBX_BATCH_WORK_NONE;
  update (self);
  g_signal_emit (self, finished_signal, 0, batch, cancelled);
}

static gboolean
show_progress_cb (gpointer user_data)
{
  const char *const doing[] = { NULL, _ ("Reading…"), _ ("Writing…"), _ ("Restoring…") };
  HbxBatchStatus *self = user_data;

  gtk_progress_bar_set_fraction (self->progress, hbx_batch_get_progress (self->running));
  gtk_progress_bar_set_text (self->progress, hbx_batch_get_waiting (self->running)
                                                 ? _ ("Waiting for another Hitbox…")
                                                 : doing[self->work]);
  return G_SOURCE_CONTINUE;
}

void
hbx_batch_status_run (HbxBatchStatus *self, HbxBatch *batch, HbxBatchWork work)
{
  g_auto (GStrv) unsaved = list_open_files (self, TRUE);

  if (self->running != NULL)
    return;
  hbx_batch_set_unsaved (batch, (const char *const *) unsaved);
  self->running = g_object_ref (batch);
  self->work = work;
  self->cancellable = g_cancellable_new ();
  self->timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress_cb, self);
  show_progress_cb (self);
  gtk_progress_bar_set_fraction (self->progress, 0);
  /* The process must not end in the middle of a file. */
  g_application_hold (g_application_get_default ());
  hbx_batch_run_async (batch, work == HBX_BATCH_WORK_PLAN ? HBX_BATCH_PLAN : HBX_BATCH_WRITE,
                       self->cancellable, finished_cb, g_object_ref (self));
  update (self);
}

HbxBatchWork
hbx_batch_status_get_work (HbxBatchStatus *self)
{
  return self->work;
}

void
hbx_batch_status_say (HbxBatchStatus *self, const char *text)
{
  gtk_label_set_text (self->result, text);
  g_clear_pointer (&self->skipped, g_strfreev);
  update (self);
}

static void
stop_cb (HbxBatchStatus *self)
{
  g_cancellable_cancel (self->cancellable);
}

static void
show_skipped_cb (HbxBatchStatus *self)
{
  hbx_batch_dialog_show_skipped (GTK_WIDGET (self), gtk_label_get_text (self->result),
                                 (const char *const *) self->skipped);
}

static void
hbx_batch_status_unroot (GtkWidget *widget)
{
  HbxBatchStatus *self = HBX_BATCH_STATUS (widget);

  stop_cb (self);
  g_clear_handle_id (&self->timer, g_source_remove);
  GTK_WIDGET_CLASS (hbx_batch_status_parent_class)->unroot (widget);
}

static void
hbx_batch_status_finalize (GObject *object)
{
  g_strfreev (HBX_BATCH_STATUS (object)->skipped);
  G_OBJECT_CLASS (hbx_batch_status_parent_class)->finalize (object);
}

static void
hbx_batch_status_class_init (HbxBatchStatusClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_batch_status_finalize;
  GTK_WIDGET_CLASS (klass)->unroot = hbx_batch_status_unroot;
  finished_signal = HBX_SIGNAL (klass, "finished", HBX_TYPE_BATCH, G_TYPE_BOOLEAN);
  HBX_TEMPLATE (klass, "hbx-batch-status.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxBatchStatus, working, show_skipped, progress, result);
  HBX_TEMPLATE_CALLBACKS (klass, stop_cb, show_skipped_cb);
}

static void
hbx_batch_status_init (HbxBatchStatus *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  update (self);
}
