#include "hbx-batch-panel.h"

#include <glib/gi18n.h>

#include "hbx-batch-dialog.h"
#include "hbx-batch-form.h"
#include "hbx-batch-status.h"
#include "hbx-body-batch.h"
#include "hbx-dialogs.h"
#include "hbx-object.h"
#include "hbx-template.h"
#include "hbx-value-entry.h"
#include "hbx-widget.h"

struct _HbxBatchPanel {
  GtkWidget parent_instance;

  GArray *bodies;
  char *folder;
  gboolean fixed;    /* The folder is not the user's to choose. */
  HbxBatch *planned; /* until it is written */
  gboolean planning;

  GtkLabel *title;
  HbxBatchForm *form;
  HbxBatchStatus *status;
  GtkCheckButton *in_place, *elsewhere;
  GtkWidget *preview, *undo, *archive_note;
  GtkLabel *destination;
};

G_DEFINE_FINAL_TYPE (HbxBatchPanel, hbx_batch_panel, GTK_TYPE_WIDGET)

static guint written_signal;

static void
update (HbxBatchPanel *self)
{
  gboolean idle = hbx_batch_status_get_work (self->status) == HBX_BATCH_WORK_NONE;
  gboolean any = self->bodies != NULL && self->bodies->len > 0;

  gtk_widget_set_sensitive (GTK_WIDGET (self->form), idle && any);
  gtk_widget_set_sensitive (self->preview, idle && any && hbx_batch_form_is_ready (self->form));
  gtk_widget_set_sensitive (self->undo, idle);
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
  gtk_widget_set_visible (self->archive_note, members && !self->fixed);
  if (members)
    gtk_check_button_set_active (self->elsewhere, TRUE);
  hbx_batch_form_set_bodies (self->form, bodies);
}

void
hbx_batch_panel_set_destination (HbxBatchPanel *self, const char *folder)
{
  g_autofree char *name = g_filename_display_basename (folder);
  g_autofree char *text = g_strdup_printf (_ ("Changed meshes go to “%s”, as loose files."), name);

  g_free (self->folder);
  self->folder = g_strdup (folder);
  self->fixed = TRUE;
  hbx_label_set_or_hide (self->destination, text);
  gtk_widget_set_visible (GTK_WIDGET (self->in_place), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->elsewhere), FALSE);
}

void
hbx_batch_panel_show_paste (HbxBatchPanel *self)
{
  hbx_batch_form_show_paste (self->form);
}

static void
start (HbxBatchPanel *self, HbxBatch *batch, HbxBatchWork work)
{
  self->planning = work == HBX_BATCH_WORK_PLAN;
  hbx_batch_status_run (self->status, batch, work);
  update (self);
  g_object_notify (G_OBJECT (self), "writing");
}

static void
accepted_cb (HbxBatchPanel *self)
{
  g_autoptr (HbxBatch) batch = g_steal_pointer (&self->planned);

  if (batch != NULL)
    start (self, batch, HBX_BATCH_WORK_WRITE);
}

static void
finished_cb (HbxBatchPanel *self, HbxBatch *batch, gboolean stopped)
{
  const GPtrArray *written = hbx_batch_get_report (batch)->written;

  if (self->planning && !stopped) {
    g_set_object (&self->planned, batch);
    HBX_CONNECT (hbx_batch_dialog_preview (GTK_WIDGET (self), batch), "accepted", accepted_cb,
                 self);
  }
  update (self);
  g_object_notify (G_OBJECT (self), "writing");
  if (written->len > 0)
    g_signal_emit (self, written_signal, 0, written->pdata);
}

static void
plan (HbxBatchPanel *self, const char *folder)
{
  g_autoptr (HbxEdit) edit = hbx_batch_form_dup_edit (self->form);
  g_autoptr (HbxBatch) batch =
      edit != NULL ? hbx_batch_new_for_bodies (self->bodies, edit, folder) : NULL;

  g_clear_object (&self->planned);
  if (batch != NULL)
    start (self, batch, HBX_BATCH_WORK_PLAN);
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
  if (self->fixed || gtk_check_button_get_active (self->in_place))
    plan (self, self->fixed ? self->folder : NULL);
  else
    hbx_dialog_choose_folder (GTK_WIDGET (self), _ ("Folder for the Changed Meshes"),
                              _ ("_Preview"), self->folder, folder_chosen_cb, g_object_ref (self));
}

/* The window tells how the undo goes, and the last result no longer holds. */
static void
undo_cb (HbxBatchPanel *self)
{
  hbx_batch_status_say (self->status, "");
}

static void
hbx_batch_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  HbxBatchPanel *self = HBX_BATCH_PANEL (object);

  g_value_set_boolean (value, hbx_batch_status_get_work (self->status) == HBX_BATCH_WORK_WRITE);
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
  g_clear_object (&self->planned);
  G_OBJECT_CLASS (hbx_batch_panel_parent_class)->dispose (object);
}

static void
hbx_batch_panel_class_init (HbxBatchPanelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = hbx_batch_panel_get_property;
  object_class->dispose = hbx_batch_panel_dispose;
  g_object_class_install_property (
      object_class, 1, g_param_spec_boolean ("writing", NULL, NULL, FALSE, G_PARAM_READABLE));
  written_signal = HBX_SIGNAL (klass, "written", G_TYPE_STRV);
  gtk_widget_class_set_css_name (widget_class, "batchpanel");
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  HBX_TEMPLATE (klass, "hbx-batch-panel.ui", HBX_TYPE_BATCH_FORM, HBX_TYPE_BATCH_STATUS);
  HBX_TEMPLATE_CHILDREN (klass, HbxBatchPanel, title, form, status, in_place, elsewhere, preview,
                         undo, archive_note, destination);
  HBX_TEMPLATE_CALLBACKS (klass, preview_cb, undo_cb, finished_cb);
}

static void
hbx_batch_panel_init (HbxBatchPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->form, "changed", G_CALLBACK (update), self);
  update (self);
}
