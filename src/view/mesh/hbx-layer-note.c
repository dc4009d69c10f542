#include "hbx-layer-note.h"

#include <glib/gi18n.h>

#include "hbx-swatch.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxLayerNote {
  GtkBox parent_instance;

  GtkLabel *title, *colour, *flags, *partners;
  GtkWidget *colour_row;
  HbxSwatch *swatch;
  HbxColour shown; /* The swatch does not copy it. */
};

HBX_DEFINE_TEMPLATE_TYPE (HbxLayerNote, hbx_layer_note, GTK_TYPE_BOX)

/* NULL if it has none. */
static char *
describe_flags (HbxCollFlags flags)
{
  const char *const names[] = { _ ("Trigger volume"), _ ("Sensor"), _ ("Navmesh obstacle") };
  GString *text = g_string_new (NULL);

  for (gsize bit = 0; bit < G_N_ELEMENTS (names); bit++)
    if ((flags >> bit & 1) != 0)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", names[bit]);
  return g_string_free (text, text->len == 0);
}

void
hbx_layer_note_show (HbxLayerNote *self, const HbxLayerTable *table, const HbxLayer *layer)
{
  g_autofree char *source = NULL;
  g_autofree char *title = NULL;
  g_autofree char *colour = NULL;
  g_autofree char *flags = NULL;
  g_autofree char *partners = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), layer != NULL);
  if (layer == NULL)
    return;
  source = hbx_layer_describe_source (layer);
  title = g_strdup_printf (_ ("%d %s, from %s"), layer->index, layer->name, source);
  flags = describe_flags (layer->flags);
  partners = hbx_layer_table_describe_partners (table, layer);
  if (layer->colour.name != NULL)
    colour = g_strdup_printf (_ ("Debug colour in %s: %s"), layer->source, layer->colour.name);
  self->shown = (HbxColour){ "", layer->colour.rgb };
  hbx_swatch_set_colour (self->swatch, &self->shown);
  gtk_widget_set_visible (self->colour_row, colour != NULL);
  hbx_label_set_line (self->title, title);
  hbx_label_set_line (self->colour, colour);
  hbx_label_set_or_hide (self->flags, flags);
  gtk_label_set_text (self->partners, partners);
}

static void
hbx_layer_note_class_init (HbxLayerNoteClass *klass)
{
  HBX_TEMPLATE (klass, "hbx-layer-note.ui", HBX_TYPE_SWATCH);
  HBX_TEMPLATE_CHILDREN (klass, HbxLayerNote, title, colour, flags, partners, colour_row, swatch);
}
