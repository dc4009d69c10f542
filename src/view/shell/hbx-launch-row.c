#include "hbx-launch-row.h"

struct _HbxLaunchRow {
  GtkListBoxRow parent_instance;

  GtkLabel *title;
  GtkLabel *detail;
};

G_DEFINE_FINAL_TYPE (HbxLaunchRow, hbx_launch_row, GTK_TYPE_LIST_BOX_ROW)

HbxLaunchRow *
hbx_launch_row_new (const char *title, const char *detail, const char *action, GVariant *target)
{
  HbxLaunchRow *self = g_object_new (HBX_TYPE_LAUNCH_ROW, NULL);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->detail, detail);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, detail, -1);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (self), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), action);
  return self;
}

void
hbx_launch_row_shorten_detail (HbxLaunchRow *self)
{
  gtk_label_set_wrap (self->detail, FALSE);
  gtk_label_set_ellipsize (self->detail, PANGO_ELLIPSIZE_START);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), gtk_label_get_text (self->detail));
}

static void
hbx_launch_row_class_init (HbxLaunchRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-launch-row.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxLaunchRow, title);
  gtk_widget_class_bind_template_child (widget_class, HbxLaunchRow, detail);
}

static void
hbx_launch_row_init (HbxLaunchRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
