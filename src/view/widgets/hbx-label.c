#include "hbx-label.h"

#include "hbx-text.h"

void
hbx_label_set_line (GtkLabel *label, const char *text)
{
  g_autofree char *line = hbx_text_flatten (text != NULL ? text : "");

  gtk_label_set_text (label, line);
}
