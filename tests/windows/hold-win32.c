/* Keeps a file open until its input ends, as a game or the Construction Set does.
 * Usage: hold FILE SHARE, where SHARE is CreateFile's mask of what others may do meanwhile. */
#include <stdio.h>

#include "hbx-process.h"
#include "hbx-win32.h"

int
main (int argc, char **argv)
{
  g_auto (GStrv) line = hbx_process_start (argc, argv);
  g_autofree WCHAR *path = hbx_win32_widen (line[1]);
  DWORD share = g_ascii_strtoull (line[2], NULL, 10);

  if (CreateFileW (path, GENERIC_READ, share, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE)
    return 1;
  puts ("held");
  fflush (stdout);
  while (getchar () != EOF) {
  }
  return 0;
}
