#include "hbx-part-form.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-field-row.h"
#include "hbx-part-fields.h"

struct _HbxPartForm {
  GtkBox parent_instance;

  GtkWidget *notice;
  GtkLabel *notice_label;
};

G_DEFINE_FINAL_TYPE (HbxPartForm, hbx_part_form, GTK_TYPE_BOX)

void
hbx_part_form_set_part (HbxPartForm *self, HbxPart *part)
{
  HbxPluginItem *item = HBX_PLUGIN_ITEM (part);
  const HbxBptd *bptd = item != NULL ? hbx_plugin_item_get_bptd (item) : NULL;
  g_autoptr (GError) reason = NULL;

  if (bptd != NULL && !hbx_field_check_editable (hbx_bptd_find_field ("damage_multiplier"), bptd,
                                                 hbx_plugin_item_get_part (item), &reason)) {
    g_autofree char *text =
        g_strdup_printf (_ ("The numbers and flags are read-only: %s."), reason->message);

    gtk_label_set_text (self->notice_label, text);
  }
  gtk_widget_set_visible (self->notice, reason != NULL);
  hbx_field_view_aim_all (GTK_WIDGET (self), part);
}

static void
hbx_part_form_class_init (HbxPartFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (HBX_TYPE_FIELD_ROW);
  gtk_widget_class_set_template_from_resource (widget_class, "/dev/hitbox/Hitbox/hbx-part-form.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxPartForm, notice);
  gtk_widget_class_bind_template_child (widget_class, HbxPartForm, notice_label);
}

static void
hbx_part_form_init (HbxPartForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
