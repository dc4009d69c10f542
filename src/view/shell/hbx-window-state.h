/* Remembers the window's size and where its panes are divided. */
#pragma once

#include <gtk/gtk.h>

/* For a window that is not shown yet. From now on, each GtkPaned in it that has a builder ID is
 * remembered under that ID, which is therefore stored data. */
void hbx_window_state_restore (GtkWindow *window);
/* Stores the window's size. A pane is stored whenever it goes out of sight. */
void hbx_window_state_store (GtkWindow *window);
