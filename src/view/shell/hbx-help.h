/* The windows that tell about the editor itself. Each is built when asked for, and is modal. */
#pragma once

#include <gtk/gtk.h>

void hbx_help_show_shortcuts (GtkWindow *parent);
void hbx_help_show_about (GtkWindow *parent);
