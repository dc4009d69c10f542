#include "hbx-process.h"

#include <fcntl.h>
#include <io.h>
#include <libintl.h>

#include "hbx-platform.h"
#include "hbx-win32.h"

#include <shellapi.h>

#define MAX_PATH_LENGTH 32768
/* Older consoles refuse more at once. */
#define MAX_CONSOLE_WRITE 8192

static char *
narrow (const WCHAR *wide)
{
  char *text = hbx_win32_narrow (wide);

  return text != NULL ? text : g_strdup ("\uFFFD");
}

/* Adds the files that the last part of @path matches, in order. Windows' own matching would also
 * try short names, by which *.nif takes a.nif_backup. */
static gboolean
add_matches (GStrvBuilder *arguments, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *pattern = g_utf8_casefold (name, -1);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GArray) entries = NULL;
  gboolean matched = FALSE;

  if (strpbrk (name, "*?") == NULL || !g_str_has_suffix (path, name) ||
      (entries = hbx_platform_list_folder (folder)) == NULL)
    return FALSE;
  g_array_sort (entries, hbx_folder_entry_compare);
  for (guint i = 0; i < entries->len; i++) {
    const char *found = g_array_index (entries, HbxFolderEntry, i).name;
    g_autofree char *folded = g_utf8_casefold (found, -1);
    g_autofree char *whole =
        g_strdup_printf ("%.*s%s", (int) (strlen (path) - strlen (name)), path, found);

    if (*found != '.' && g_pattern_match_simple (pattern, folded)) {
      g_strv_builder_add (arguments, whole);
      matched = TRUE;
    }
  }
  return matched;
}

static void
add_argument (GStrvBuilder *arguments, const WCHAR *wide)
{
  g_autofree char *text = narrow (wide);

  if (!add_matches (arguments, text))
    g_strv_builder_add (arguments, text);
}

/* main()'s own arguments have lost what the system's code page cannot hold. */
GStrv
hbx_process_start (int argc, char **argv)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  g_autofree WCHAR *module = g_new0 (WCHAR, MAX_PATH_LENGTH + 1);
  g_autofree char *program = NULL;
  int count = 0;
  WCHAR **wide = CommandLineToArgvW (GetCommandLineW (), &count);

  _setmode (_fileno (stdin), O_BINARY);
  _setmode (_fileno (stdout), O_BINARY);
  _setmode (_fileno (stderr), O_BINARY);
  setvbuf (stderr, NULL, _IONBF, 0);
  GetModuleFileNameW (NULL, module, MAX_PATH_LENGTH);
  program = narrow (module);
  g_strv_builder_add (arguments, program);
  for (int i = 1; i < count; i++)
    add_argument (arguments, wide[i]);
  LocalFree (wide);
  return g_strv_builder_end (arguments);
}

/* C: is that drive's current folder, but GLib would join names to it as to the root. */
void
hbx_process_mend_path (char **path)
{
  if (*path != NULL && g_ascii_isalpha (**path) && g_str_equal (*path + 1, ":")) {
    g_autofree char *drive = *path;

    *path = g_strconcat (drive, ".", NULL);
  }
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
