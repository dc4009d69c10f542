#include "hbx-shape-panel.h"

#include <glib/gi18n.h>

#include "hbx-field-choices.h"
#include "hbx-field-row.h"
#include "hbx-filter-selection.h"
#include "hbx-filter-text.h"
#include "hbx-template.h"
#include "hbx-widget.h"

/* Past this many, a piece's own row is the way to its material. */
#define MAX_LINES 12

typedef struct {
  GtkLabel *count;
  HbxChooser *chooser;
} Line;

struct _HbxShapePanel {
  HbxPane parent_instance;

  HbxFilterSelection *selection;

  GtkSizeGroup *column;
  GtkBox *materials;
  Line lines[MAX_LINES]; /* made when first needed */
  GtkLabel *note;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxShapePanel, hbx_shape_panel, HBX_TYPE_PANE)

static HbxGame
get_format (HbxShapePanel *self)
{
  return hbx_mesh_document_get_mesh (hbx_filter_selection_get_document (self->selection))
      ->nif->game;
}

static void
picked_cb (HbxShapePanel *self, gint64 material, HbxChooser *chooser)
{
  g_autofree char *text =
      hbx_field_choices_spell (hbx_body_find_field ("material"), get_format (self), material);
  g_autoptr (GError) error = NULL;

  if (!hbx_filter_selection_replace_material (self->selection, hbx_chooser_get_value (chooser),
                                              text, &error))
    hbx_label_set_or_hide (self->note, error->message);
}

static void
add_line (HbxShapePanel *self, Line *line)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));

  line->count = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, NULL);
  line->chooser = g_object_new (HBX_TYPE_CHOOSER, "searchable", TRUE, "hexpand", TRUE,
                                "tooltip-text", _ ("Replaces only this material"), NULL);
  hbx_field_choices_fill (line->chooser, hbx_body_find_field ("material"), get_format (self), NULL,
                          NULL);
  g_signal_connect_swapped (line->chooser, "picked", G_CALLBACK (picked_cb), self);
  gtk_widget_add_css_class (GTK_WIDGET (line->count), "dim-label");
  gtk_widget_add_css_class (GTK_WIDGET (box), "material-line");
  gtk_size_group_add_widget (self->column, GTK_WIDGET (line->count));
  gtk_box_append (box, GTK_WIDGET (line->count));
  gtk_box_append (box, GTK_WIDGET (line->chooser));
  gtk_box_append (self->materials, GTK_WIDGET (box));
}

static void
show_line (HbxShapePanel *self, Line *line, HbxMaterialUse use)
{
  g_autofree char *count =
      g_strdup_printf (ngettext ("%u shape", "%u shapes", use.count), use.count);
  g_autofree char *material = hbx_describe_material (use.material, get_format (self));
  g_autofree char *name = g_strdup_printf (_ ("Replace %s"), material);

  if (line->chooser == NULL)
    add_line (self, line);
  gtk_label_set_text (line->count, count);
  hbx_chooser_set_value (line->chooser, use.material);
  hbx_widget_set_accessible_name (line->chooser, name);
}

static void
show_materials (HbxShapePanel *self, const GArray *uses)
{
  gtk_widget_set_visible (GTK_WIDGET (self->materials), uses->len > 1);
  gtk_widget_set_sensitive (
      GTK_WIDGET (self->materials),
      hbx_body_field_check_editable (hbx_body_find_field ("material"), get_format (self), NULL));
  for (guint i = 0; uses->len > 1 && i < MAX_LINES; i++) {
    if (i < uses->len)
      show_line (self, &self->lines[i], g_array_index (uses, HbxMaterialUse, i));
    if (self->lines[i].chooser != NULL)
      gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->lines[i].chooser)),
                              i < uses->len);
  }
}

static void
update (HbxShapePanel *self)
{
  g_auto (HbxFieldState) size = { 0 };
  g_autoptr (GArray) uses = hbx_filter_selection_is_empty (self->selection) ||
                                    hbx_filter_selection_get_document (self->selection) == NULL
                                ? NULL
                                : hbx_filter_selection_count_materials (self->selection);
  g_autofree char *note = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), uses != NULL && uses->len > 0);
  if (uses == NULL)
    return;
  show_materials (self, uses);
  hbx_field_model_read (HBX_FIELD_MODEL (self->selection), hbx_body_find_field ("size"), &size);
  if (size.locked != NULL)
    note = g_strdup_printf (_ ("It cannot be resized: %s."), size.locked->message);
  else if (size.offered)
    note = g_strdup_printf (_ ("One Havok unit is %.0f game units."),
                            hbx_games[get_format (self)].havok_unit);
  hbx_label_set_or_hide (self->note, note);
}

static void
hbx_shape_panel_class_init (HbxShapePanelClass *klass)
{
  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxShapePanel, selection);
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (update);
  HBX_TEMPLATE (klass, "hbx-shape-panel.ui", HBX_TYPE_FIELD_ROW);
  HBX_TEMPLATE_CHILDREN (klass, HbxShapePanel, column, materials, note);
}
