#include "hbx-field-label.h"

#include "hbx-label.h"

#include <glib/gi18n.h>

struct _HbxFieldLabel {
  HbxFieldView parent_instance;

  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (HbxFieldLabel, hbx_field_label, HBX_TYPE_FIELD_VIEW)

static void
hbx_field_label_refresh (HbxFieldView *view, const HbxField *field, HbxPluginItem *item)
{
  GtkLabel *label = HBX_FIELD_LABEL (view)->label;
  g_autofree char *text = item != NULL ? hbx_plugin_item_format (item, field) : NULL;
  const char *absent = field->kind == HBX_FIELD_TEXT ? _ ("(absent)") : "—";

  if (text != NULL && *text != '\0') {
    hbx_label_set_line (label, text);
    gtk_widget_remove_css_class (GTK_WIDGET (label), "no-value");
  } else {
    gtk_label_set_text (label, text == NULL ? absent : _ ("(empty)"));
    gtk_widget_add_css_class (GTK_WIDGET (label), "no-value");
  }
}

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
  HBX_FIELD_VIEW_CLASS (klass)->refresh = hbx_field_label_refresh;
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
