#include "hbx-batch-panel.h"

#include <glib/gi18n.h>

#include "hbx-batch-dialog.h"
#include "hbx-batch-form.h"
#include "hbx-body-batch.h"
#include "hbx-dialogs.h"
#include "hbx-object.h"
#include "hbx-page.h"
#include "hbx-template.h"
#include "hbx-value-entry.h"

#define PROGRESS_INTERVAL_MS 100

struct _HbxBatchPanel {
  GtkWidget parent_instance;

  GArray *bodies;
  char *folder;
  HbxBatch *planned; /* until it is written */
  HbxBatch *last;    /* the latest that wrote anything */
  GStrv skipped;

  HbxBatch *running;
  HbxBatchStage stage;
  GCancellable *cancellable;
  guint timer;

  GtkLabel *title, *result;
  HbxBatchForm *form;
  GtkCheckButton *in_place, *elsewhere;
  GtkWidget *controls, *preview, *undo, *work, *show_skipped, *archive_note;
  GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE (HbxBatchPanel, hbx_batch_panel, GTK_TYPE_WIDGET)

static guint written_signal;

static void
update (HbxBatchPanel *self)
{
  gboolean idle = self->running == NULL, any = self->bodies != NULL && self->bodies->len > 0;

  gtk_widget_set_sensitive (self->controls, idle && any);
  gtk_widget_set_sensitive (self->preview, idle && any && hbx_batch_form_is_ready (self->form));
  gtk_widget_set_sensitive (self->undo,
                            idle && self->last != NULL && hbx_batch_can_undo (self->last));
  gtk_widget_set_visible (self->work, !idle);
  gtk_widget_set_visible (GTK_WIDGET (self->result),
                          idle && *gtk_label_get_text (self->result) != '\0');
  gtk_widget_set_visible (self->show_skipped,
                          idle && self->skipped != NULL && self->skipped[0] != NULL);
}

void
hbx_batch_panel_set_bodies (HbxBatchPanel *self, GArray *bodies)
{
  g_autofree char *title = g_strdup_printf (
      ngettext ("%u body selected", "%u bodies selected", bodies->len), bodies->len);
  gboolean members = bodies->len > 0;

  g_array_ref (bodies);
  g_clear_pointer (&self->bodies, g_array_unref);
  self->bodies = bodies;
  for (guint i = 0; members && i < bodies->len; i++)
    members = g_array_index (bodies, HbxBatchBody, i).input->archive != NULL;
  gtk_label_set_text (self->title, bodies->len > 0 ? title : _ ("Nothing selected"));
  gtk_widget_set_sensitive (GTK_WIDGET (self->in_place), !members);
  gtk_widget_set_visible (self->archive_note, members);
  if (members)
    gtk_check_button_set_active (self->elsewhere, TRUE);
  hbx_batch_form_set_bodies (self->form, bodies);
}

/* The files of the window's tabs: all, or those that have unsaved edits. */
static GStrv
list_open_files (HbxBatchPanel *self, gboolean unsaved)
{
  return hbx_workspace_list_paths (hbx_host_get_workspace (GTK_WIDGET (self)), unsaved);
}

static void
show_result (HbxBatchPanel *self, HbxBatch *batch, gboolean cancelled)
{
  const HbxBatchReport *report = hbx_batch_get_report (batch);
  guint count = report->written->len, skipped = report->skipped->len;
  g_autoptr (GString) text = g_string_new (cancelled ? _ ("Stopped. ") : "");
  g_auto (GStrv) open = list_open_files (self, FALSE);
  guint stale = hbx_batch_count_written (batch, (const char *const *) open);

  g_string_append_printf (text,
                          self->stage == HBX_BATCH_WRITE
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
}

static void start (HbxBatchPanel *self, HbxBatch *batch, HbxBatchStage stage);

static void
accepted_cb (HbxBatchPanel *self)
{
  g_autoptr (HbxBatch) batch = g_steal_pointer (&self->planned);

  if (batch != NULL)
    start (self, batch, HBX_BATCH_WRITE);
}

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (HbxBatchPanel) self = user_data;
  g_autoptr (HbxBatch) batch = g_steal_pointer (&self->running);
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&self->cancellable);
  gboolean cancelled = g_cancellable_is_cancelled (cancellable);
  const GPtrArray *written = hbx_batch_get_report (batch)->written;

  g_clear_handle_id (&self->timer, g_source_remove);
  g_application_release (g_application_get_default ());
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  if (self->stage == HBX_BATCH_PLAN && !cancelled) {
    g_set_object (&self->planned, batch);
    HBX_CONNECT (hbx_batch_dialog_preview (GTK_WIDGET (self), batch), "accepted", accepted_cb,
                 self);
  } else if (self->stage != HBX_BATCH_PLAN) {
    if (written->len > 0)
      g_set_object (&self->last, batch);
    show_result (self, batch, cancelled);
  }
  update (self);
  g_object_notify (G_OBJECT (self), "writing");
  if (written->len > 0)
    g_signal_emit (self, written_signal, 0, written->pdata);
}

static gboolean
show_progress_cb (gpointer user_data)
{
  HbxBatchPanel *self = user_data;

  gtk_progress_bar_set_fraction (self->progress, hbx_batch_get_progress (self->running));
  return G_SOURCE_CONTINUE;
}

static void
start (HbxBatchPanel *self, HbxBatch *batch, HbxBatchStage stage)
{
  const char *const doing[] = { _ ("Reading…"), _ ("Writing…"), _ ("Restoring…") };
  g_auto (GStrv) unsaved = list_open_files (self, TRUE);

  if (self->running != NULL)
    return;
  hbx_batch_set_unsaved (batch, (const char *const *) unsaved);
  self->running = g_object_ref (batch);
  self->stage = stage;
  self->cancellable = g_cancellable_new ();
  self->timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress_cb, self);
  g_object_set (self->progress, "fraction", 0.0, "text", doing[stage], NULL);
  /* The process must not end in the middle of a file. */
  g_application_hold (g_application_get_default ());
  hbx_batch_run_async (batch, stage, self->cancellable, finished_cb, g_object_ref (self));
  update (self);
  g_object_notify (G_OBJECT (self), "writing");
}

static void
plan (HbxBatchPanel *self, const char *folder)
{
  g_autoptr (HbxEdit) edit = hbx_batch_form_dup_edit (self->form);
  g_autoptr (HbxBatch) batch =
      edit != NULL ? hbx_batch_new_for_bodies (self->bodies, edit, folder) : NULL;

  g_clear_object (&self->planned);
  if (batch != NULL)
    start (self, batch, HBX_BATCH_PLAN);
}

static void
folder_chosen_cb (const char *path, gpointer user_data)
{
  g_autoptr (HbxBatchPanel) self = user_data;

  if (path == NULL || gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  g_free (self->folder);
  self->folder = g_strdup (path);
  plan (self, self->folder);
}

static void
preview_cb (HbxBatchPanel *self)
{
  if (!hbx_value_entry_commit_focused (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)))))
    return;
  if (gtk_check_button_get_active (self->in_place))
    plan (self, NULL);
  else
    hbx_dialog_choose_folder (GTK_WIDGET (self), _ ("Folder for the Changed Meshes"),
                              _ ("_Preview"), self->folder, folder_chosen_cb, g_object_ref (self));
}

static void
undo_cb (HbxBatchPanel *self)
{
  start (self, self->last, HBX_BATCH_UNDO);
}

static void
stop_cb (HbxBatchPanel *self)
{
  g_cancellable_cancel (self->cancellable);
}

static void
show_skipped_cb (HbxBatchPanel *self)
{
  hbx_batch_dialog_show_skipped (GTK_WIDGET (self), gtk_label_get_text (self->result),
                                 (const char *const *) self->skipped);
}

static void
hbx_batch_panel_unroot (GtkWidget *widget)
{
  HbxBatchPanel *self = HBX_BATCH_PANEL (widget);

  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->timer, g_source_remove);
  GTK_WIDGET_CLASS (hbx_batch_panel_parent_class)->unroot (widget);
}

static void
hbx_batch_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  HbxBatchPanel *self = HBX_BATCH_PANEL (object);

  g_value_set_boolean (value, self->running != NULL && self->stage != HBX_BATCH_PLAN);
}

static void
hbx_batch_panel_dispose (GObject *object)
{
  HbxBatchPanel *self = HBX_BATCH_PANEL (object);
  GtkWidget *column = gtk_widget_get_first_child (GTK_WIDGET (object));

  if (column != NULL)
    g_signal_handlers_disconnect_by_data (self->form, self);
  g_clear_pointer (&column, gtk_widget_unparent);
  g_clear_pointer (&self->bodies, g_array_unref);
  g_clear_pointer (&self->folder, g_free);
  g_clear_pointer (&self->skipped, g_strfreev);
  g_clear_object (&self->planned);
  g_clear_object (&self->last);
  G_OBJECT_CLASS (hbx_batch_panel_parent_class)->dispose (object);
}

static void
hbx_batch_panel_class_init (HbxBatchPanelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = hbx_batch_panel_get_property;
  object_class->dispose = hbx_batch_panel_dispose;
  widget_class->unroot = hbx_batch_panel_unroot;
  g_object_class_install_property (
      object_class, 1, g_param_spec_boolean ("writing", NULL, NULL, FALSE, G_PARAM_READABLE));
  written_signal = HBX_SIGNAL (klass, "written", G_TYPE_STRV);
  gtk_widget_class_set_css_name (widget_class, "batchpanel");
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  HBX_TEMPLATE (klass, "hbx-batch-panel.ui", HBX_TYPE_BATCH_FORM);
  HBX_TEMPLATE_CHILDREN (klass, HbxBatchPanel, title, result, form, in_place, elsewhere, controls,
                         preview, undo, work, show_skipped, archive_note, progress);
  HBX_TEMPLATE_CALLBACKS (klass, preview_cb, undo_cb, stop_cb, show_skipped_cb);
}

static void
hbx_batch_panel_init (HbxBatchPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->form, "changed", G_CALLBACK (update), self);
  update (self);
}
