#include "hbx-process.h"

#include <libintl.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

GStrv
hbx_process_start (int argc, char **argv)
{
#ifdef __GLIBC__
  struct rlimit cap;

  /* Each thread's own arena would take 64 MiB of a capped address space. */
  if (getrlimit (RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY)
    mallopt (M_ARENA_MAX, 1);
#endif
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
