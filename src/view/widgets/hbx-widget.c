#include "hbx-widget.h"

#include "hbx-text.h"

void
hbx_label_set_line (GtkLabel *label, const char *text)
{
  g_autofree char *line = hbx_text_flatten (text != NULL ? text : "");

  gtk_label_set_text (label, line);
}

void
hbx_label_set_or_hide (GtkLabel *label, const char *text)
{
  hbx_label_set_line (label, text);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

void
hbx_widget_set_style (gpointer widget, const char *name, gboolean on)
{
  (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, name);
}

void
hbx_widget_set_accessible_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}
