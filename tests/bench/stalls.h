/* The longest turn of the main loop. It goes by the clock; the thread's own processor time would
 * hide a wait for a lock or a file. */
#pragma once

#include <gtk/gtk.h>

/* Starts to measure, and to count the frames of @window. */
void stalls_start (GtkWindow *window);
/* Runs the main loop until @is_busy has said no for a while. What was done since the last call
 * counts as a turn too. */
void stalls_run (gboolean (*is_busy) (void));
/* Prints the longest turn since the last report. */
void stalls_report (const char *what, guint rows);
/* Whether any that was reported is over the target. */
gboolean stalls_missed (void);
