#include "hbx-undo-bar.h"

#include <glib/gi18n.h>

#include "hbx-batch-status.h"
#include "hbx-dialogs.h"
#include "hbx-template.h"

/* The window's data under this key is its bar. */
#define BAR_KEY "hbx-undo-bar"

#define HBX_TYPE_UNDO_BAR (hbx_undo_bar_get_type ())
G_DECLARE_FINAL_TYPE (HbxUndoBar, hbx_undo_bar, HBX, UNDO_BAR, GtkBox)

struct _HbxUndoBar {
  GtkBox parent_instance;

  /* The start of the batch that is on offer, or 0. Its journal is not held meanwhile, so that the
   * command line can undo it too. */
  gint64 offered;

  HbxBatchStatus *status;
  GtkWidget *undo, *keep, *close;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxUndoBar, hbx_undo_bar, GTK_TYPE_BOX)

/* Why the journal is being read. */
typedef enum {
  WISH_OFFER_INTERRUPTED,
  WISH_OFFER,
  WISH_UNDO_OWN,
  WISH_UNDO_OFFERED,
  WISH_KEEP_OFFERED,
} Wish;

typedef struct {
  HbxWindow *window; /* weak */
  Wish wish;
  gint64 offered;
} Request;

static HbxWindow *
get_window (HbxUndoBar *self)
{
  return HBX_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
}

static gboolean
is_at_work (HbxUndoBar *self)
{
  return self != NULL && hbx_batch_status_get_work (self->status) != HBX_BATCH_WORK_NONE;
}

static void
show (HbxUndoBar *self, gint64 offered)
{
  self->offered = offered;
  gtk_widget_set_visible (self->undo, offered != 0);
  gtk_widget_set_visible (self->keep, offered != 0);
  gtk_widget_set_visible (self->close, offered == 0 && !is_at_work (self));
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

static HbxUndoBar *
ensure_bar (HbxWindow *window)
{
  HbxUndoBar *self = g_object_get_data (G_OBJECT (window), BAR_KEY);

  if (self == NULL) {
    self = g_object_new (HBX_TYPE_UNDO_BAR, NULL);
    g_object_set_data (G_OBJECT (window), BAR_KEY, self);
    hbx_window_add_bar (window, GTK_WIDGET (self));
  }
  return self;
}

/* Takes @journal. */
static void
fulfil (const Request *request, HbxJournal *journal)
{
  HbxUndoBar *self = ensure_bar (request->window);
  gboolean is_offered = journal->started == request->offered;
  g_autofree char *description = hbx_journal_describe (journal);
  g_autoptr (HbxBatch) batch = NULL;

  if (request->wish == WISH_UNDO_OWN ? journal->own
                                     : request->wish == WISH_UNDO_OFFERED && is_offered) {
    batch = hbx_batch_new_undo (journal, NULL);
    hbx_batch_status_run (self->status, batch, HBX_BATCH_WORK_UNDO);
    show (self, 0);
    return;
  }
  if (request->wish != WISH_KEEP_OFFERED) {
    hbx_batch_status_say (self->status, description);
    show (self, journal->started);
  } else if (is_offered) {
    hbx_journal_close (journal, HBX_JOURNAL_SETTLED);
  }
  hbx_journal_free (journal);
}

static void
opened_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Request *request = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxJournal) journal = hbx_journal_open_finish (result, &error);

  if (request->window != NULL && journal != NULL)
    fulfil (request, g_steal_pointer (&journal));
  else if (request->window != NULL && error != NULL)
    hbx_dialog_show_error (GTK_WIDGET (request->window), _ ("Nothing Was Changed"), error->message);
  g_clear_weak_pointer (&request->window);
  g_application_release (g_application_get_default ());
}

static void
ask (HbxWindow *window, Wish wish)
{
  HbxUndoBar *self = g_object_get_data (G_OBJECT (window), BAR_KEY);
  Request *request;

  if (is_at_work (self))
    return;
  request = g_new (Request, 1);
  *request = (Request){ NULL, wish, self != NULL ? self->offered : 0 };
  g_set_weak_pointer (&request->window, window);
  if (self != NULL)
    gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  g_application_hold (g_application_get_default ());
  hbx_journal_open_async (wish == WISH_OFFER_INTERRUPTED || wish == WISH_KEEP_OFFERED, opened_cb,
                          request);
}

void
hbx_undo_bar_offer_interrupted (HbxWindow *window)
{
  ask (window, WISH_OFFER_INTERRUPTED);
}

void
hbx_undo_bar_offer (HbxWindow *window)
{
  ask (window, WISH_OFFER);
}

void
hbx_undo_bar_undo_own (HbxWindow *window)
{
  ask (window, WISH_UNDO_OWN);
}

static void
undo_cb (HbxUndoBar *self)
{
  ask (get_window (self), WISH_UNDO_OFFERED);
}

static void
keep_cb (HbxUndoBar *self)
{
  ask (get_window (self), WISH_KEEP_OFFERED);
}

/* An interrupted batch may lie below the one that was undone. */
static void
close_cb (HbxUndoBar *self)
{
  ask (get_window (self), WISH_OFFER_INTERRUPTED);
}

static void
finished_cb (HbxUndoBar *self, HbxBatch *batch)
{
  show (self, 0);
  hbx_window_files_written (get_window (self),
                            (const char *const *) hbx_batch_get_report (batch)->written->pdata);
}

static void
hbx_undo_bar_class_init (HbxUndoBarClass *klass)
{
  HBX_TEMPLATE (klass, "hbx-undo-bar.ui", HBX_TYPE_BATCH_STATUS);
  HBX_TEMPLATE_CHILDREN (klass, HbxUndoBar, status, undo, keep, close);
  HBX_TEMPLATE_CALLBACKS (klass, undo_cb, keep_cb, close_cb, finished_cb);
}
