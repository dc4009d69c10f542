#include "hbx-pane.h"

typedef struct {
  GObject *model;
} HbxPanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HbxPane, hbx_pane, GTK_TYPE_BOX)

#define MODEL(object)                                                                              \
  (((HbxPanePrivate *) hbx_pane_get_instance_private (HBX_PANE (object)))->model)

static void
hbx_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, MODEL (object));
}

static void
hbx_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  const HbxPaneClass *klass = HBX_PANE_GET_CLASS (object);
  GObject *model = g_value_get_object (value);

  if (model == MODEL (object))
    return;
  g_return_if_fail (MODEL (object) == NULL);
  MODEL (object) = g_object_ref (model);
  G_STRUCT_MEMBER (gpointer, object, klass->model_offset) = model;
  if (klass->bind != NULL)
    klass->bind (HBX_PANE (object), model);
  if (klass->update != NULL) {
    g_signal_connect_swapped (model, "changed", klass->update, object);
    ((void (*) (gpointer)) klass->update) (object);
  }
}

static void
hbx_pane_dispose (GObject *object)
{
  if (MODEL (object) != NULL)
    g_signal_handlers_disconnect_by_data (MODEL (object), object);
  G_OBJECT_CLASS (hbx_pane_parent_class)->dispose (object);
}

static void
hbx_pane_finalize (GObject *object)
{
  g_clear_object (&MODEL (object));
  G_OBJECT_CLASS (hbx_pane_parent_class)->finalize (object);
}

static void
hbx_pane_class_init (HbxPaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = hbx_pane_get_property;
  object_class->set_property = hbx_pane_set_property;
  object_class->dispose = hbx_pane_dispose;
  object_class->finalize = hbx_pane_finalize;
  g_object_class_install_property (
      object_class, 1, g_param_spec_object ("model", NULL, NULL, G_TYPE_OBJECT, G_PARAM_READWRITE));
}

static void
hbx_pane_init (HbxPane *self)
{
}
