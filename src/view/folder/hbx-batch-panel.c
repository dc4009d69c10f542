#include "hbx-batch-panel.h"

struct _HbxBatchPanel {
  GtkWidget parent_instance;

  GArray *bodies;
  gboolean writing;
};

G_DEFINE_FINAL_TYPE (HbxBatchPanel, hbx_batch_panel, GTK_TYPE_WIDGET)

void
hbx_batch_panel_set_bodies (HbxBatchPanel *self, GArray *bodies)
{
  g_array_ref (bodies);
  g_clear_pointer (&self->bodies, g_array_unref);
  self->bodies = bodies;
}

gboolean
hbx_batch_panel_get_writing (HbxBatchPanel *self)
{
  return self->writing;
}

static void
hbx_batch_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, HBX_BATCH_PANEL (object)->writing);
}

static void
hbx_batch_panel_dispose (GObject *object)
{
  g_clear_pointer (&HBX_BATCH_PANEL (object)->bodies, g_array_unref);
  G_OBJECT_CLASS (hbx_batch_panel_parent_class)->dispose (object);
}

static void
hbx_batch_panel_class_init (HbxBatchPanelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = hbx_batch_panel_get_property;
  object_class->dispose = hbx_batch_panel_dispose;
  g_object_class_install_property (
      object_class, 1, g_param_spec_boolean ("writing", NULL, NULL, FALSE, G_PARAM_READABLE));
  g_signal_new ("written", HBX_TYPE_BATCH_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRV);
}

static void
hbx_batch_panel_init (HbxBatchPanel *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), 310, -1);
}
