#include <locale.h>

#include "hbx-application.h"
#include "hbx-desktop.h"
#include "hbx-installation.h"
#include "hbx-process.h"

int
main (int argc, char **argv)
{
  g_autoptr (HbxApplication) application = NULL;
  g_auto (GStrv) line = hbx_process_start (argc, argv);
  g_autofree char *root = hbx_installation_find_root (line[0]);

  hbx_desktop_prepare ();
  setlocale (LC_ALL, "");
  hbx_installation_bind_translations (root);
  application = hbx_application_new (root);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
