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

static gboolean
query_tooltip_cb (GtkLabel *label, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (label));
  return pango_layout_is_ellipsized (gtk_label_get_layout (label));
}

void
hbx_label_offer_whole_text (GtkLabel *label)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (label), TRUE);
  g_signal_connect (label, "query-tooltip", G_CALLBACK (query_tooltip_cb), NULL);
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

typedef struct {
  GMenuModel *menu;
  GtkAlign align;
} Popup;

static void
popup_free (gpointer data)
{
  g_object_unref (((Popup *) data)->menu);
  g_free (data);
}

static void
create_popup_cb (GtkMenuButton *button, gpointer user_data)
{
  const Popup *popup = user_data;

  if (gtk_menu_button_get_menu_model (button) == popup->menu)
    return;
  gtk_menu_button_set_menu_model (button, popup->menu);
  gtk_widget_set_halign (GTK_WIDGET (gtk_menu_button_get_popover (button)), popup->align);
}

void
hbx_menu_button_set_menu (GtkMenuButton *button, GMenuModel *menu, GtkAlign align)
{
  Popup popup = { g_object_ref (menu), align };

  gtk_menu_button_set_create_popup_func (button, create_popup_cb, g_memdup2 (&popup, sizeof popup),
                                         popup_free);
}

void
hbx_image_set_severity (GtkImage *image, HbxSeverity severity)
{
  static const char *const icons[] = { "dialog-error-symbolic", "dialog-warning-symbolic",
                                       "dialog-information-symbolic", "dialog-question-symbolic",
                                       "object-select-symbolic" };
  static const char *const styles[] = { "is-error", "is-warning", NULL, NULL, NULL };

  if (g_strcmp0 (gtk_image_get_icon_name (image), icons[severity]) == 0)
    return;
  gtk_image_set_from_icon_name (image, icons[severity]);
  gtk_widget_set_css_classes (GTK_WIDGET (image), (const char *[]){ styles[severity], NULL });
}
