/* One line on standard error that counts the files done. It appears only on a terminal, and only
 * once the work has gone on for a while. Call these from one thread at a time. */
#pragma once

#include <glib.h>

/* The line goes when @done reaches @total. */
void hbx_cli_progress (guint done, guint total);
/* Makes room for other output. The next call above may bring the line back. */
void hbx_cli_progress_hide (void);
