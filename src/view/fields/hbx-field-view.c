#include "hbx-field-view.h"

#include "hbx-plugin-item.h"
#include "hbx-rows.h"
#include "hbx-widget.h"

#include <glib/gi18n.h>
#include <math.h>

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

struct _HbxFieldLabel {
  HbxFieldView parent_instance;

  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (HbxFieldLabel, hbx_field_label, HBX_TYPE_FIELD_VIEW)

static GObject *
hbx_field_label_get_target (HbxFieldView *view, const char **property)
{
  *property = "label";
  return G_OBJECT (HBX_FIELD_LABEL (view)->label);
}

static gboolean
hbx_field_label_show (HbxFieldView *view, const HbxFieldState *state, GValue *value)
{
  const char *absent =
      hbx_field_view_get_field (view)->kind == HBX_FIELD_TEXT ? _ ("(absent)") : "—";
  gboolean any = state->text != NULL && *state->text != '\0';

  g_value_take_string (value, hbx_text_flatten (any                   ? state->text
                                                : state->text == NULL ? absent
                                                                      : _ ("(empty)")));
  hbx_widget_set_style (HBX_FIELD_LABEL (view)->label, "no-value", !any);
  return TRUE;
}

static GtkWidget *
create_cell (GtkListItem *item, gpointer field)
{
  return g_object_new (HBX_TYPE_FIELD_LABEL, "key", ((const HbxField *) field)->key, "halign",
                       hbx_field_is_quantity (field) ? GTK_ALIGN_END : GTK_ALIGN_FILL, NULL);
}

static void
show_cell (GtkWidget *cell, gpointer item, gpointer field)
{
  hbx_field_view_aim_all (cell,
                          item != NULL && ((const HbxField *) field)->owner == HBX_OWNER_RECORD
                              ? hbx_plugin_item_get_record (item)
                              : item);
}

/* What is no number comes first. */
static int
compare_cells (gconstpointer a, gconstpointer b, gpointer field)
{
  g_auto (HbxFieldState) left = { 0 };
  g_auto (HbxFieldState) right = { 0 };
  double difference;

  hbx_field_model_read ((HbxFieldModel *) a, field, &left);
  hbx_field_model_read ((HbxFieldModel *) b, field, &right);
  if (((const HbxField *) field)->kind == HBX_FIELD_TEXT)
    return hbx_rows_compare_text (left.text != NULL ? left.text : "",
                                  right.text != NULL ? right.text : "");
  difference = fmax (left.text != NULL ? left.number : NAN, -INFINITY) -
               fmax (right.text != NULL ? right.number : NAN, -INFINITY);
  return (difference > 0) - (difference < 0);
}

const HbxCellType hbx_field_cells = { NULL, create_cell, show_cell };
const HbxCellType hbx_sorted_field_cells = { NULL, create_cell, show_cell, compare_cells };

static gboolean
hbx_field_label_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                               GtkTooltip *tooltip)
{
  GtkLabel *label = HBX_FIELD_LABEL (widget)->label;

  gtk_tooltip_set_text (tooltip, gtk_label_get_text (label));
  return pango_layout_is_ellipsized (gtk_label_get_layout (label));
}

static void
hbx_field_label_class_init (HbxFieldLabelClass *klass)
{
  HBX_FIELD_VIEW_CLASS (klass)->get_target = hbx_field_label_get_target;
  HBX_FIELD_VIEW_CLASS (klass)->show = hbx_field_label_show;
  GTK_WIDGET_CLASS (klass)->query_tooltip = hbx_field_label_query_tooltip;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "fieldlabel");
}

static void
hbx_field_label_init (HbxFieldLabel *self)
{
  self->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                              "single-line-mode", TRUE, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->label), GTK_WIDGET (self));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}
