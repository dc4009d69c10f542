#include <glib/gi18n.h>
#include <locale.h>

#include "hbx-application.h"
#include "hbx-installation.h"

int
main (int argc, char **argv)
{
  g_autoptr (HbxApplication) application = NULL;
  g_autofree char *build = hbx_installation_find_build (argc > 0 ? argv[0] : "");

  setlocale (LC_ALL, "");
  hbx_installation_bind_translations (build);
  application = hbx_application_new (build);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
