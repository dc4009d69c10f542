
#include <glib/gi18n.h>

#include "hbx-cli.h"

#include "hbx-process.h"

#define FIRST_AFTER (500 * G_TIME_SPAN_MILLISECOND)
#define THEN_EVERY (100 * G_TIME_SPAN_MILLISECOND)

static gint64 due;
static int shown_width;

/* Makes room for other output. The next call above may bring the line back. */
static void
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

static void
make_room (FILE *stream)
{
  static int stdout_is_terminal = -1;

  if (stdout_is_terminal < 0)
    stdout_is_terminal = g_log_writer_supports_color (fileno (stdout));
  if (stream == stderr || stdout_is_terminal)
    hbx_cli_progress_hide ();
}

void
hbx_cli_write (const char *text)
{
  if (*text != '\0')
    make_room (stdout);
  hbx_process_print (stdout, text);
}

void
hbx_cli_append_plain (GString *out, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at)) {
    gunichar character = g_utf8_get_char (at);

    if (g_ascii_isprint (*at))
      g_string_append_c (out, *at);
    else if (hbx_text_is_control (character))
      g_string_append_printf (out, character <= 0xFF ? "\\x%02X" : "\\u%04X", character);
    else
      g_string_append_unichar (out, character);
  }
}

G_GNUC_PRINTF (3, 0)
static void
write_line (FILE *stream, const char *prefix, const char *format, va_list args)
{
  g_autofree char *text = g_strdup_vprintf (format, args);
  g_autoptr (GString) line = g_string_new (prefix);

  hbx_cli_append_plain (line, text);
  g_string_append_c (line, '\n');
  make_room (stream);
  hbx_process_print (stream, line->str);
}

void
hbx_cli_say (const char *format, ...)
{
  va_list args;

  va_start (args, format);
  write_line (stdout, "", format, args);
  va_end (args);
}

HbxExit
hbx_cli_fail (const char *format, ...)
{
  va_list args;

  fflush (stdout);
  va_start (args, format);
  write_line (stderr, "hitbox-cli: ", format, args);
  va_end (args);
  return HBX_EXIT_FAILED;
}

HbxExit
hbx_cli_report (const char *path, const GError *error)
{
  return path != NULL ? hbx_cli_fail ("%s: %s", path, error->message)
                      : hbx_cli_fail ("%s", error->message);
}
