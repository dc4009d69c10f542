#include "hbx-choice-view.h"

#include "hbx-label.h"
#include "hbx-swatch.h"

struct _HbxChoiceView {
  GtkBox parent_instance;

  HbxChoice *choice;

  HbxSwatch *swatch;
  GtkLabel *label;
  GtkLabel *detail;
  GtkWidget *tick;
};

G_DEFINE_FINAL_TYPE (HbxChoiceView, hbx_choice_view, GTK_TYPE_BOX)

HbxChoice *
hbx_choice_view_get_choice (HbxChoiceView *self)
{
  return self->choice;
}

void
hbx_choice_view_set_choice (HbxChoiceView *self, HbxChoice *choice, gboolean with_swatch)
{
  const char *detail = hbx_choice_get_detail (choice);

  g_set_object (&self->choice, choice);
  hbx_swatch_set_colour (self->swatch, hbx_choice_get_colour (choice));
  gtk_widget_set_visible (GTK_WIDGET (self->swatch), with_swatch);
  hbx_label_set_line (self->label, hbx_choice_get_label (choice));
  hbx_label_set_line (self->detail, detail);
  gtk_widget_set_visible (GTK_WIDGET (self->detail), detail != NULL);
}

void
hbx_choice_view_set_ticked (HbxChoiceView *self, gboolean ticked)
{
  gtk_widget_set_visible (self->tick, ticked);
}

static void
hbx_choice_view_finalize (GObject *object)
{
  g_clear_object (&HBX_CHOICE_VIEW (object)->choice);
  G_OBJECT_CLASS (hbx_choice_view_parent_class)->finalize (object);
}

static void
hbx_choice_view_class_init (HbxChoiceViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hbx_choice_view_finalize;
  g_type_ensure (HBX_TYPE_SWATCH);
  gtk_widget_class_set_css_name (widget_class, "choice");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-choice-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxChoiceView, swatch);
  gtk_widget_class_bind_template_child (widget_class, HbxChoiceView, label);
  gtk_widget_class_bind_template_child (widget_class, HbxChoiceView, detail);
  gtk_widget_class_bind_template_child (widget_class, HbxChoiceView, tick);
}

static void
hbx_choice_view_init (HbxChoiceView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
