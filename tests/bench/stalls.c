#include "stalls.h"

#include <stdio.h>

#include "hbx-test.h"

#define TARGET_MS 100.0
/* Longer than a frame, so that drawing the result is counted. */
#define QUIET_US 100000

static gint64 mark, longest;
static guint frames;
static gboolean missed;

void
stalls_start (GtkWindow *window)
{
  g_signal_connect_swapped (gtk_widget_get_frame_clock (GTK_WIDGET (window)), "paint",
                            G_CALLBACK (hbx_test_count_cb), &frames);
  longest = 0;
  mark = g_get_monotonic_time ();
}

void
stalls_run (gboolean (*is_busy) (void))
{
  gint64 active = g_get_monotonic_time ();

  longest = MAX (longest, active - mark);
  for (gint64 start = active; start - active < QUIET_US; start = g_get_monotonic_time ()) {
    gboolean busy = is_busy ();

    if (g_main_context_iteration (NULL, FALSE))
      longest = MAX (longest, g_get_monotonic_time () - start);
    else
      g_usleep (200);
    if (busy)
      active = g_get_monotonic_time ();
  }
  mark = g_get_monotonic_time ();
}

void
stalls_report (const char *what, guint rows)
{
  gboolean over = (double) longest / 1000 > TARGET_MS;

  printf ("%s: longest stall %.0f ms, target %.0f; %u rows, %u frames%s\n", what,
          (double) longest / 1000, TARGET_MS, rows, frames, over ? " MISSED" : "");
  missed |= over;
  frames = 0;
  longest = 0;
}

gboolean
stalls_missed (void)
{
  return missed;
}
