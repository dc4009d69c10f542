#include "hbx-choice-view.h"

#include "hbx-swatch.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxChoiceView {
  GtkBox parent_instance;

  HbxChoice *choice;

  HbxSwatch *swatch;
  GtkLabel *label;
  GtkLabel *detail;
  GtkWidget *tick;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxChoiceView, hbx_choice_view, GTK_TYPE_BOX)

HbxChoice *
hbx_choice_view_get_choice (HbxChoiceView *self)
{
  return self->choice;
}

void
hbx_choice_view_set_choice (HbxChoiceView *self, HbxChoice *choice, gboolean with_swatch)
{
  const char *detail = choice->detail;

  g_set_object (&self->choice, choice);
  hbx_swatch_set_colour (self->swatch, choice->colour);
  gtk_widget_set_visible (GTK_WIDGET (self->swatch), with_swatch);
  hbx_label_set_line (self->label, choice->label);
  hbx_label_set_or_hide (self->detail, detail);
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
  G_OBJECT_CLASS (klass)->finalize = hbx_choice_view_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "choice");
  HBX_TEMPLATE (klass, "hbx-choice-view.ui", HBX_TYPE_SWATCH);
  HBX_TEMPLATE_CHILDREN (klass, HbxChoiceView, swatch, label, detail, tick);
}
