/* Parts on the desktop's clipboard: an HbxPartClip for this program, and text for others.
 * @widget is any in the window. The parts or records are of one plugin, and there is at least one.
 */
#pragma once

#include <gtk/gtk.h>

/* @parts holds HbxPart. */
void hbx_part_clipboard_copy (GtkWidget *widget, const GPtrArray *parts);
gboolean hbx_part_clipboard_has_parts (GtkWidget *widget);
/* Into each of @records (HbxPluginRecord). A refusal is shown, and may offer a patch. */
void hbx_part_clipboard_paste (GtkWidget *widget, GPtrArray *records);
