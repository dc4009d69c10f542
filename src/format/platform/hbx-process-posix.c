#include "hbx-process.h"

#include <libintl.h>

GStrv
hbx_process_start (int argc, char **argv)
{
  return g_strdupv (argc > 0 ? argv : (char *[]){ (char[]){ "" }, NULL });
}

void
hbx_process_mend_path (char **path)
{
}

void
hbx_process_bind_messages (const char *domain, const char *folder)
{
  bindtextdomain (domain, folder);
}

void
hbx_process_print (FILE *stream, const char *text)
{
  fputs (text, stream);
}
