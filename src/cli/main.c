#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>

#include "hbx-cli.h"
#include "hbx-installation.h"
#include "hbx-process.h"

static const HbxCommand *const commands[] = {
  &hbx_command_decode, &hbx_command_encode,   &hbx_command_list,   &hbx_command_edit,
  &hbx_command_apply,  &hbx_command_check,    &hbx_command_shapes, &hbx_command_override,
  &hbx_command_zones,  &hbx_command_generate, &hbx_command_undo,   &hbx_command_samples,
};

static HbxExit
print_help (void)
{
  hbx_cli_say ("%s", _ ("Usage: hitbox-cli COMMAND [OPTION…]"));
  hbx_cli_write ("\n");
  hbx_cli_say ("%s",
               _ ("Reads and edits collision filters in meshes, and Body Part Data in plugins."));
  hbx_cli_write ("\n");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    hbx_cli_say ("  %-10s%s", commands[i]->name, _ (commands[i]->summary));
  hbx_cli_write ("\n");
  hbx_cli_say ("%s", _ ("“hitbox-cli COMMAND --help” has each command's options and examples."));
  return HBX_EXIT_DONE;
}

static HbxExit
dispatch (GStrv *args)
{
  const char *name = (*args)[0];
  const char *names[G_N_ELEMENTS (commands)];
  g_autoptr (GError) error = NULL;

  if (name == NULL)
    return hbx_cli_fail ("%s", _ ("a command is needed; see “hitbox-cli --help”"));
  if (g_str_equal (name, "--help") || g_str_equal (name, "-h") || g_str_equal (name, "help"))
    return print_help ();
  if (g_str_equal (name, "--version")) {
    hbx_cli_say ("hitbox-cli %s", HBX_VERSION);
    return HBX_EXIT_DONE;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++) {
    if (g_str_equal (name, commands[i]->name))
      return hbx_cli_run (commands[i], args);
    names[i] = commands[i]->name;
  }
  hbx_parse_fail_unknown (&error, name, names, G_N_ELEMENTS (names));
  return hbx_cli_report (NULL, error);
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) line = hbx_process_start (argc, argv);
  g_auto (GStrv) args = g_strdupv (line + 1);
  g_autofree char *root = hbx_installation_find_root (line[0]);
  HbxExit status;

  setlocale (LC_ALL, "");
  hbx_installation_bind_translations (root);

  status = dispatch (&args);
  if (fflush (stdout) != 0 || ferror (stdout))
    status = hbx_cli_fail (_ ("cannot write the output: %s"), g_strerror (errno));
  return status;
}
