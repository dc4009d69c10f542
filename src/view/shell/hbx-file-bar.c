#include "hbx-file-bar.h"

#include <glib/gi18n.h>

#include "hbx-file-watch.h"
#include "hbx-object.h"
#include "hbx-template.h"

struct _HbxFileBar {
  GtkBox parent_instance;

  GtkLabel *message;
  GtkButton *reload;
  GtkWidget *carry;

  HbxDocument *document; /* the watch holds it */
  HbxFileWatch *watch;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxFileBar, hbx_file_bar, GTK_TYPE_BOX)

static guint reload_signal;

static const char *
describe (HbxFileState state, gboolean modified)
{
  if (state == HBX_FILE_STATE_REMOVED)
    return _ ("The file was removed or moved.");
  if (state == HBX_FILE_STATE_UNREADABLE)
    return _ ("The file can no longer be read.");
  return modified ? _ ("The file has changed on disk. Reloading it drops your unsaved edits.")
                  : _ ("The file has changed on disk.");
}

gboolean
hbx_file_bar_is_stranded (HbxFileBar *self)
{
  return self->watch != NULL && hbx_file_watch_get_state (self->watch) != HBX_FILE_STATE_SAME &&
         hbx_document_needs_file (self->document);
}

static void
update (HbxFileBar *self)
{
  HbxFileState state =
      self->watch != NULL ? hbx_file_watch_get_state (self->watch) : HBX_FILE_STATE_SAME;
  gboolean modified = self->document != NULL && hbx_document_get_modified (self->document);

  gtk_label_set_text (self->message, describe (state, modified));
  gtk_button_set_label (self->reload, modified ? _ ("Drop Edits and Reload") : _ ("Reload"));
  gtk_widget_set_visible (GTK_WIDGET (self->reload), state == HBX_FILE_STATE_CHANGED);
  gtk_widget_set_visible (self->carry, modified && hbx_file_bar_is_stranded (self));
  gtk_widget_set_visible (GTK_WIDGET (self), state != HBX_FILE_STATE_SAME);
}

static void
stop_watching (HbxFileBar *self)
{
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->document), self);
  g_clear_object (&self->watch);
}

void
hbx_file_bar_set_document (HbxFileBar *self, HbxDocument *document)
{
  stop_watching (self);
  if (document != NULL) {
    self->document = document;
    self->watch = hbx_file_watch_new (document);
    g_signal_connect_swapped (self->watch, "changed", G_CALLBACK (update), self);
    g_signal_connect_swapped (document, "notify::modified", G_CALLBACK (update), self);
  }
  update (self);
}

void
hbx_file_bar_check (HbxFileBar *self)
{
  if (self->watch != NULL)
    hbx_file_watch_check (self->watch);
}

static void
clicked_cb (HbxFileBar *self)
{
  g_signal_emit (self, reload_signal, 0);
}

static void
carry_cb (HbxFileBar *self)
{
  g_signal_emit_by_name (self, "carry");
}

static void
hbx_file_bar_dispose (GObject *object)
{
  stop_watching (HBX_FILE_BAR (object));
  gtk_widget_dispose_template (GTK_WIDGET (object), HBX_TYPE_FILE_BAR);
  G_OBJECT_CLASS (hbx_file_bar_parent_class)->dispose (object);
}

static void
hbx_file_bar_class_init (HbxFileBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_file_bar_dispose;
  reload_signal = HBX_SIGNAL (klass, "reload");
  HBX_SIGNAL (klass, "carry");
  HBX_TEMPLATE (klass, "hbx-file-bar.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxFileBar, message, reload, carry);
  HBX_TEMPLATE_CALLBACKS (klass, clicked_cb, carry_cb);
}
