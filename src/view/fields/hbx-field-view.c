#include "hbx-field-view.h"

#define SCROLL_MARGIN 24

typedef struct {
  const HbxField *field;
  HbxFieldModel *model;
  GBinding *binding;
} HbxFieldViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HbxFieldView, hbx_field_view, GTK_TYPE_WIDGET)

enum {
  PROP_KEY = 1,
  PROP_MODEL,
  N_PROPS,
};

static GParamSpec *props[N_PROPS];

#define PRIVATE(self) ((HbxFieldViewPrivate *) hbx_field_view_get_instance_private (self))

const HbxField *
hbx_field_view_get_field (HbxFieldView *self)
{
  return PRIVATE (self)->field;
}

HbxFieldModel *
hbx_field_view_get_model (HbxFieldView *self)
{
  return PRIVATE (self)->model;
}

/* The property gives the value alone, so whether it is absent, mixed or locked is asked of the
 * model. */
static gboolean
transform_cb (GBinding *binding, const GValue *from, GValue *to, gpointer self)
{
  g_auto (HbxFieldState) state = { 0 };

  if (PRIVATE (self)->model != NULL)
    hbx_field_model_read (PRIVATE (self)->model, PRIVATE (self)->field, &state);
  return HBX_FIELD_VIEW_GET_CLASS (self)->show (self, &state, to);
}

static void
unbind (HbxFieldViewPrivate *priv)
{
  if (priv->binding != NULL)
    g_binding_unbind (priv->binding);
  g_clear_object (&priv->binding);
}

void
hbx_field_view_refresh (HbxFieldView *self)
{
  HbxFieldViewPrivate *priv = PRIVATE (self);
  const char *property;
  GObject *target = HBX_FIELD_VIEW_GET_CLASS (self)->get_target (self, &property);
  g_auto (GValue) value = G_VALUE_INIT;

  unbind (priv);
  if (priv->model != NULL) {
    priv->binding = g_object_ref (
        g_object_bind_property_full (priv->model, priv->field->key, target, property,
                                     G_BINDING_SYNC_CREATE, transform_cb, NULL, self, NULL));
    return;
  }
  g_value_init (&value,
                g_object_class_find_property (G_OBJECT_GET_CLASS (target), property)->value_type);
  if (transform_cb (NULL, NULL, &value, self))
    g_object_set_property (target, property, &value);
}

static void
scroll_into_sight (GtkWidget *widget)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t area;

  if (viewport == NULL ||
      !gtk_widget_compute_bounds (widget, gtk_viewport_get_child (GTK_VIEWPORT (viewport)), &area))
    return;
  graphene_rect_inset (&area, -SCROLL_MARGIN, -SCROLL_MARGIN);
  gtk_adjustment_clamp_page (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (viewport)),
                             area.origin.x, area.origin.x + area.size.width);
  gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)),
                             area.origin.y, area.origin.y + area.size.height);
}

/* A frame's ticks come before its layout, so this waits for the second. */
static gboolean
reveal_tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  guint *ticks = data;

  if (++*ticks < 2)
    return G_SOURCE_CONTINUE;
  scroll_into_sight (widget);
  return G_SOURCE_REMOVE;
}

void
hbx_field_view_reveal (HbxFieldView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_tick_cb, g_new0 (guint, 1), g_free);
}

static void
set_model (HbxFieldView *self, HbxFieldModel *model)
{
  if (g_set_object (&PRIVATE (self)->model, model))
    hbx_field_view_refresh (self);
}

HbxFieldView *
hbx_field_view_find (GtkWidget *widget, const HbxField *field)
{
  HbxFieldView *found = NULL;

  if (HBX_IS_FIELD_VIEW (widget))
    return PRIVATE (HBX_FIELD_VIEW (widget))->field == field ? HBX_FIELD_VIEW (widget) : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = hbx_field_view_find (child, field);
  return found;
}

void
hbx_field_view_aim_all (GtkWidget *widget, gpointer model)
{
  if (HBX_IS_FIELD_VIEW (widget)) {
    set_model (HBX_FIELD_VIEW (widget), model);
    return;
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    hbx_field_view_aim_all (child, model);
}

static void
hbx_field_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HbxFieldView *self = HBX_FIELD_VIEW (object);

  if (id == PROP_KEY)
    PRIVATE (self)->field = hbx_field_model_find_field (g_value_get_string (value));
  else
    set_model (self, g_value_get_object (value));
}

static void
hbx_field_view_dispose (GObject *object)
{
  GtkWidget *child;

  unbind (PRIVATE (HBX_FIELD_VIEW (object)));
  g_clear_object (&PRIVATE (HBX_FIELD_VIEW (object))->model);
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (hbx_field_view_parent_class)->dispose (object);
}

static void
hbx_field_view_class_init (HbxFieldViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = hbx_field_view_set_property;
  object_class->dispose = hbx_field_view_dispose;

  props[PROP_KEY] = g_param_spec_string ("key", NULL, NULL, NULL, flags | G_PARAM_CONSTRUCT_ONLY);
  props[PROP_MODEL] = g_param_spec_object ("model", NULL, NULL, HBX_TYPE_FIELD_MODEL, flags);
  g_object_class_install_properties (object_class, N_PROPS, props);
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (klass), GTK_TYPE_BOX_LAYOUT);
}

static void
hbx_field_view_init (HbxFieldView *self)
{
}
