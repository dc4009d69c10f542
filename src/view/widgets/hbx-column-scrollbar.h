/* Scrolls a table sideways by whole columns, as a spreadsheet does, so that its first ones stay in
 * sight. GtkColumnView cannot freeze a column, so those that are scrolled past are hidden. */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_COLUMN_SCROLLBAR (hbx_column_scrollbar_get_type ())
G_DECLARE_FINAL_TYPE (HbxColumnScrollbar, hbx_column_scrollbar, HBX, COLUMN_SCROLLBAR, GtkBox)

/* Call it once. The scrolled window around @view needs the horizontal policy "external". */
void hbx_column_scrollbar_attach (HbxColumnScrollbar *self, GtkColumnView *view, guint n_frozen);

/* Scrolls back to the start. Call it before showing or hiding columns. */
void hbx_column_scrollbar_rewind (HbxColumnScrollbar *self);
