#include "hbx-start-page.h"

#include "hbx-launch-row.h"
#include "hbx-recent-list.h"
#include "hbx-samples.h"

struct _HbxStartPage {
  GtkBox parent_instance;

  GtkListBox *samples;
};

G_DEFINE_FINAL_TYPE (HbxStartPage, hbx_start_page, GTK_TYPE_BOX)

static void
hbx_start_page_class_init (HbxStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (HBX_TYPE_RECENT_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxStartPage, samples);
}

static void
hbx_start_page_init (HbxStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (HbxSample sample = 0; sample < HBX_N_SAMPLES; sample++) {
    HbxLaunchRow *row =
        hbx_launch_row_new (hbx_sample_get_file_name (sample), hbx_sample_get_description (sample),
                            "win.open-sample", g_variant_new_int32 (sample));

    gtk_list_box_append (self->samples, GTK_WIDGET (row));
  }
}
