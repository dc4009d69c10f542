#include "hbx-cli-progress.h"

#include <glib/gi18n.h>

#include "hbx-process.h"

#define FIRST_AFTER (500 * G_TIME_SPAN_MILLISECOND)
#define THEN_EVERY (100 * G_TIME_SPAN_MILLISECOND)

static gint64 due;
static int shown_width;

void
hbx_cli_progress_hide (void)
{
  g_autofree char *blank = shown_width > 0 ? g_strdup_printf ("\r%*s\r", shown_width, "") : NULL;

  if (blank != NULL)
    hbx_process_print (stderr, blank);
  shown_width = 0;
}

void
hbx_cli_progress (guint done, guint total)
{
  gint64 now = g_get_monotonic_time ();
  g_autofree char *line = NULL;

  if (due == 0)
    due = g_log_writer_supports_color (fileno (stderr)) ? now + FIRST_AFTER : G_MAXINT64;
  if (done == total)
    hbx_cli_progress_hide ();
  if (done == total || now < due)
    return;
  due = now + THEN_EVERY;
  line = g_strdup_printf (ngettext ("%u of %u file", "%u of %u files", total), done, total);
  shown_width = (int) g_utf8_strlen (line, -1);
  hbx_process_print (stderr, "\r");
  hbx_process_print (stderr, line);
}
