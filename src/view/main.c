#include <glib/gi18n.h>
#include <locale.h>

#include "hbx-application.h"
#include "hbx-installation.h"

int
main (int argc, char **argv)
{
  g_autoptr (HbxApplication) application = NULL;
  g_autofree char *root = hbx_installation_find_root (argc > 0 ? argv[0] : "");

  setlocale (LC_ALL, "");
  hbx_installation_bind_translations (root);
  application = hbx_application_new (root);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
