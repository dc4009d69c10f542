#include "hbx-process.h"

#include <fcntl.h>
#include <io.h>
#include <libintl.h>

#include "hbx-win32.h"

#define MAX_PATH_LENGTH 32768
/* Older consoles refuse more at once. */
#define MAX_CONSOLE_WRITE 8192

/* The C library's own reader of the command line, which no header of MinGW declares. */
int __wgetmainargs (int *argc, WCHAR ***argv, WCHAR ***environment, int wildcards, int *new_mode);

static void
add_argument (GStrvBuilder *arguments, const WCHAR *wide)
{
  g_autofree char *text = hbx_win32_narrow (wide);

  g_strv_builder_add (arguments, text != NULL ? text : "\uFFFD");
}

/* main()'s own arguments have lost what the system's code page cannot hold. */
GStrv
hbx_process_start (int argc, char **argv)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  g_autofree WCHAR *program = g_new0 (WCHAR, MAX_PATH_LENGTH + 1);
  WCHAR **wide = NULL, **environment;
  int count = 0;

  _setmode (_fileno (stdin), O_BINARY);
  _setmode (_fileno (stdout), O_BINARY);
  _setmode (_fileno (stderr), O_BINARY);
  GetModuleFileNameW (NULL, program, MAX_PATH_LENGTH);
  add_argument (arguments, program);
  __wgetmainargs (&count, &wide, &environment, TRUE, &(int){ 0 });
  for (int i = 1; i < count; i++)
    add_argument (arguments, wide[i]);
  return g_strv_builder_end (arguments);
}

/* Not wbindtextdomain(): in gettext 0.21 it finds nothing once GLib has bound its own messages. */
void
hbx_process_bind_messages (const char *domain, const char *folder)
{
  g_autofree char *narrow = g_win32_locale_filename_from_utf8 (folder);

  bindtextdomain (domain, narrow);
}

/* A console reads bytes in its own code page, so it is given UTF-16. */
void
hbx_process_print (FILE *stream, const char *text)
{
  HANDLE handle = (HANDLE) _get_osfhandle (_fileno (stream));
  g_autofree char *valid = NULL;
  g_autofree WCHAR *wide = NULL;
  DWORD mode, count;

  if (!_isatty (_fileno (stream)) || !GetConsoleMode (handle, &mode)) {
    fputs (text, stream);
    return;
  }
  valid = g_utf8_make_valid (text, -1);
  wide = hbx_win32_widen (valid);
  for (const WCHAR *at = wide; *at != 0; at += count) {
    count = wcsnlen (at, MAX_CONSOLE_WRITE);
    count -= IS_HIGH_SURROGATE (at[count - 1]);
    if (!WriteConsoleW (handle, at, count, &count, NULL) || count == 0)
      break;
  }
}
