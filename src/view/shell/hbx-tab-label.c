#include "hbx-tab-label.h"

#include <glib/gi18n.h>

/* A title up to this long is never shortened; the row of tabs scrolls instead. */
#define MAX_TITLE_CHARS 32

struct _HbxTabLabel {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkWidget *close;
  HbxTab *tab;
};

G_DEFINE_FINAL_TYPE (HbxTabLabel, hbx_tab_label, GTK_TYPE_BOX)

static void
update (HbxTabLabel *self)
{
  const char *origin = hbx_tab_get_origin (self->tab);
  g_autofree char *path =
      origin != NULL ? g_build_filename (origin, hbx_tab_get_member (self->tab), NULL) : NULL;
  g_autofree char *title = hbx_tab_dup_marked_title (self->tab);
  g_autofree char *tooltip = path != NULL ? g_filename_display_name (path) : NULL;
  g_autofree char *close = g_strdup_printf (_ ("Close %s"), hbx_tab_get_title (self->tab));
  GtkWidget *handle = gtk_widget_get_parent (GTK_WIDGET (self));
  gboolean shorten = g_utf8_strlen (title, -1) > MAX_TITLE_CHARS;

  gtk_label_set_text (self->title, title);
  gtk_label_set_ellipsize (self->title, shorten ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE);
  gtk_label_set_width_chars (self->title, shorten ? MAX_TITLE_CHARS : -1);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->close), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  close, -1);
  /* The notebook calls each of its handles "Tab". */
  if (handle != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (handle), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                    -1);
}

static void
close_cb (HbxTabLabel *self)
{
  g_signal_emit_by_name (self->tab, "close-request");
}

GtkWidget *
hbx_tab_label_new (HbxTab *tab)
{
  HbxTabLabel *self = g_object_new (HBX_TYPE_TAB_LABEL, NULL);

  self->tab = tab;
  g_signal_connect_object (tab, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}

static void
hbx_tab_label_class_init (HbxTabLabelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/dev/hitbox/Hitbox/hbx-tab-label.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxTabLabel, title);
  gtk_widget_class_bind_template_child (widget_class, HbxTabLabel, close);
  gtk_widget_class_bind_template_callback (widget_class, close_cb);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
hbx_tab_label_init (HbxTabLabel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
