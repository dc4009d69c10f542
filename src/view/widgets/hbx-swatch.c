#include "hbx-swatch.h"

struct _HbxSwatch {
  GtkWidget parent_instance;

  const HbxColour *colour;
};

G_DEFINE_FINAL_TYPE (HbxSwatch, hbx_swatch, GTK_TYPE_WIDGET)

const HbxColour *
hbx_swatch_get_colour (HbxSwatch *self)
{
  return self->colour;
}

void
hbx_swatch_set_colour (HbxSwatch *self, const HbxColour *colour)
{
  self->colour = colour;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static float
get_channel (const HbxColour *colour, int shift)
{
  return (float) ((colour->rgb >> shift) & 0xFF) / 255;
}

/* The style sheet draws the outline and the hatching, which a colour covers. */
static void
hbx_swatch_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const HbxColour *colour = HBX_SWATCH (widget)->colour;
  graphene_rect_t bounds;
  GdkRGBA rgba;

  if (colour == NULL)
    return;
  rgba = (GdkRGBA){ get_channel (colour, 16), get_channel (colour, 8), get_channel (colour, 0), 1 };
  graphene_rect_init (&bounds, 0, 0, (float) gtk_widget_get_width (widget),
                      (float) gtk_widget_get_height (widget));
  gtk_snapshot_append_color (snapshot, &rgba, &bounds);
}

static void
hbx_swatch_class_init (HbxSwatchClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = hbx_swatch_snapshot;
  gtk_widget_class_set_css_name (widget_class, "swatch");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
hbx_swatch_init (HbxSwatch *self)
{
  gtk_widget_set_halign (GTK_WIDGET (self), GTK_ALIGN_CENTER);
  gtk_widget_set_valign (GTK_WIDGET (self), GTK_ALIGN_CENTER);
}
