#include "hbx-field-cells.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-dialogs.h"
#include "hbx-plugin-item.h"
#include "hbx-rows.h"
#include "hbx-widget.h"

/* Ticks */

#define HBX_TYPE_FIELD_TICK (hbx_field_tick_get_type ())
G_DECLARE_FINAL_TYPE (HbxFieldTick, hbx_field_tick, HBX, FIELD_TICK, HbxFieldView)

struct _HbxFieldTick {
  HbxFieldView parent_instance;

  GtkCheckButton *check;
  gboolean ticked; /* what the model says */
};

G_DEFINE_FINAL_TYPE (HbxFieldTick, hbx_field_tick, HBX_TYPE_FIELD_VIEW)

static GObject *
hbx_field_tick_get_target (HbxFieldView *view, const char **property)
{
  *property = "active";
  return G_OBJECT (HBX_FIELD_TICK (view)->check);
}

static gboolean
hbx_field_tick_show (HbxFieldView *view, const HbxFieldState *state, GValue *value)
{
  HbxFieldTick *self = HBX_FIELD_TICK (view);

  self->ticked = state->number != 0;
  gtk_check_button_set_inconsistent (self->check, state->text == NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->check), state->locked == NULL);
  g_value_set_boolean (value, self->ticked);
  return TRUE;
}

/* The edit may move or remove the row, and this cell with it. */
static void
toggled_cb (HbxFieldTick *tick)
{
  g_autoptr (HbxFieldView) self = g_object_ref (HBX_FIELD_VIEW (tick));
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));
  g_autoptr (GError) error = NULL;

  if (gtk_check_button_get_active (tick->check) == tick->ticked ||
      hbx_field_model_set_number (hbx_field_view_get_model (self), hbx_field_view_get_field (self),
                                  !tick->ticked, &error))
    return;
  hbx_field_view_refresh (self);
  hbx_dialog_show_error (window, _ ("Nothing Was Changed"), error->message);
}

static void
hbx_field_tick_class_init (HbxFieldTickClass *klass)
{
  HBX_FIELD_VIEW_CLASS (klass)->get_target = hbx_field_tick_get_target;
  HBX_FIELD_VIEW_CLASS (klass)->show = hbx_field_tick_show;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "fieldtick");
}

static void
hbx_field_tick_init (HbxFieldTick *self)
{
  self->check = g_object_new (GTK_TYPE_CHECK_BUTTON, "focusable", FALSE, NULL);
  g_signal_connect_swapped (self->check, "toggled", G_CALLBACK (toggled_cb), self);
  gtk_widget_set_parent (GTK_WIDGET (self->check), GTK_WIDGET (self));
}

static GtkWidget *
create_tick (const HbxField *field)
{
  HbxFieldTick *self =
      g_object_new (HBX_TYPE_FIELD_TICK, "key", field->key, "halign", GTK_ALIGN_CENTER, NULL);

  hbx_widget_set_accessible_name (self->check, _ (field->label));
  return GTK_WIDGET (self);
}

/* Text */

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
  const char *name =
      hbx_field_view_get_field (view)->target != NULL
          ? hbx_field_get_built_in_name (hbx_field_view_get_field (view), (guint32) state->number)
          : NULL;

  if (any && hbx_field_view_get_field (view)->target != NULL && state->number == 0)
    g_value_set_string (value, C_ ("form ID", "None"));
  else if (name != NULL)
    g_value_set_string (value, name);
  else
    g_value_take_string (value, hbx_text_flatten (any                   ? state->text
                                                  : state->text == NULL ? absent
                                                                        : _ ("(empty)")));
  hbx_widget_set_style (HBX_FIELD_LABEL (view)->label, "no-value", !any);
  return TRUE;
}

static GtkWidget *
create_cell (GtkListItem *item, gpointer field)
{
  if (((const HbxField *) field)->kind == HBX_FIELD_FLAG)
    return create_tick (field);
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

static void
hbx_field_label_class_init (HbxFieldLabelClass *klass)
{
  HBX_FIELD_VIEW_CLASS (klass)->get_target = hbx_field_label_get_target;
  HBX_FIELD_VIEW_CLASS (klass)->show = hbx_field_label_show;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "fieldlabel");
}

static void
hbx_field_label_init (HbxFieldLabel *self)
{
  self->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                              "single-line-mode", TRUE, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->label), GTK_WIDGET (self));
  hbx_label_offer_whole_text (self->label);
}
