/* Labels that show text from files. */
#pragma once

#include <gtk/gtk.h>

/* Shows @text, or with NULL nothing, as one paragraph. A name may hold line breaks, with which
 * GTK measures a wrapping label wrongly, and a table's rows would differ in height. */
void hbx_label_set_line (GtkLabel *label, const char *text);
