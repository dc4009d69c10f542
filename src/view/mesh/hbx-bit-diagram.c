#include "hbx-bit-diagram.h"

#include <glib/gi18n.h>

#include "hbx-body-fields.h"
#include "hbx-template.h"

#define N_BITS 16

struct _HbxBitDiagram {
  GtkGrid parent_instance;

  GtkWidget *bits[N_BITS];
};

G_DEFINE_FINAL_TYPE (HbxBitDiagram, hbx_bit_diagram, GTK_TYPE_GRID)

/* One for each of the template's columns. */
static const HbxFilterField fields[] = {
  HBX_FILTER_LINK, HBX_FILTER_NO_COLLISION, HBX_FILTER_SCALED, HBX_FILTER_PART, HBX_FILTER_LAYER,
};

static const char *
show_bit (GtkWidget *label, gboolean set, gboolean mixed)
{
  const char *digit = set ? "1" : "0";
  const char *classes[] = { set && !mixed ? "set" : NULL, NULL };

  gtk_label_set_text (GTK_LABEL (label), mixed ? "?" : digit);
  gtk_widget_set_css_classes (label, classes);
  /* Setting a tooltip costs a round trip to the display, even when it is none. */
  if (mixed != gtk_widget_get_has_tooltip (label))
    gtk_widget_set_tooltip_text (label, mixed ? _ ("This bit differs within the selection") : NULL);
  return gtk_label_get_text (GTK_LABEL (label));
}

void
hbx_bit_diagram_set_filter (HbxBitDiagram *self, HbxFilter filter, guint32 mixed)
{
  g_autoptr (GString) spoken = g_string_new (NULL);

  for (int bit = N_BITS - 1; bit >= 0; bit--) {
    g_string_append (spoken,
                     show_bit (self->bits[bit], (filter >> bit & 1) != 0, (mixed >> bit & 1) != 0));
    if (bit > 0 && gtk_widget_get_next_sibling (self->bits[bit]) == NULL)
      g_string_append_c (spoken, ' ');
  }
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  spoken->str, -1);
}

void
hbx_bit_diagram_set_labelled (HbxBitDiagram *self, gboolean labelled)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gtk_widget_set_visible (child, labelled || gtk_widget_has_css_class (child, "field"));
}

static void
hbx_bit_diagram_class_init (HbxBitDiagramClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "bitdiagram");
  HBX_TEMPLATE (klass, "hbx-bit-diagram.ui");
}

static void
hbx_bit_diagram_init (HbxBitDiagram *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (int column = 0; column < (int) G_N_ELEMENTS (fields); column++) {
    const HbxFilterFieldInfo *info = &hbx_filter_fields[fields[column]];
    GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

    for (int bit = info->shift; bit < info->shift + info->width; bit++) {
      self->bits[bit] = gtk_label_new ("0");
      gtk_box_prepend (GTK_BOX (box), self->bits[bit]);
    }
    gtk_widget_add_css_class (box, "field");
    gtk_widget_set_tooltip_text (box, _ (hbx_filter_get_field (fields[column])->label));
    gtk_widget_set_direction (box, GTK_TEXT_DIR_LTR);
    gtk_widget_set_halign (box, GTK_ALIGN_START);
    gtk_grid_attach (GTK_GRID (self), box, column, 0, 1, 1);
  }
  gtk_widget_set_direction (GTK_WIDGET (self), GTK_TEXT_DIR_LTR);
}
