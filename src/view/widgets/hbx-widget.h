/* Small things that many widgets do. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-finding.h"

/* Shows @text, or with NULL nothing, as one paragraph. A name may hold line breaks, with which GTK
 * measures a wrapping label wrongly, and a table's rows would differ in height. */
void hbx_label_set_line (GtkLabel *label, const char *text);

/* The same for a label that is hidden while its text is NULL. */
void hbx_label_set_or_hide (GtkLabel *label, const char *text);

/* Makes @label show its whole text as a tooltip while it is shortened. This is for a table's cells,
 * since setting a tooltip's text costs a trip to the display server. */
void hbx_label_offer_whole_text (GtkLabel *label);

/* Adds the style class @name to @widget, or removes it. */
void hbx_widget_set_style (gpointer widget, const char *name, gboolean on);

/* This is what a screen reader calls @widget. */
void hbx_widget_set_accessible_name (gpointer widget, const char *name);

/* Gives @button its @menu, whose widgets are built only when it is first opened. @align is the
 * popover's. */
void hbx_menu_button_set_menu (GtkMenuButton *button, GMenuModel *menu, GtkAlign align);

/* Gives @image the icon of @severity, or a tick for one past the last. */
void hbx_image_set_severity (GtkImage *image, HbxSeverity severity);
