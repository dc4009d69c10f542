
#include <glib/gi18n.h>

#include "hbx-cli.h"
#include "hbx-mesh-request.h"

static HbxExit
run (const HbxArguments *arguments)
{
  HbxGame game = arguments->game != HBX_GAME_DETECT ? arguments->game : HBX_GAME_OBLIVION;
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxRequest) request =
      hbx_request_new (NULL, (const char *const *) arguments->set, &error);
  g_autofree char *text = NULL;
  HbxFilterEdit edit;

  if (arguments->set == NULL)
    return hbx_cli_fail ("%s", _ ("nothing to set; give --set FIELD=VALUE"));
  for (guint i = 0; request != NULL && i < request->set->len; i++)
    if (g_array_index (request->set, HbxTerm, i).multiply)
      return hbx_cli_fail (_ ("“%s”: encode has no value to multiply"), arguments->set[i]);
  if (request == NULL || !hbx_filter_edit_parse (&edit, request->set, game, &error))
    return hbx_cli_report (NULL, error);
  text = hbx_filter_format (hbx_filter_apply (0, edit));
  hbx_cli_say ("%s", text);
  return HBX_EXIT_DONE;
}

const HbxCommand hbx_command_encode = {
  .name = "encode",
  .usage = "--set FIELD=VALUE…",
  .summary = N_ ("Work out a collision filter from its fields"),
  .examples = "encode --set layer=Biped --set part=Head\n"
              "encode --set layer=Props --set link=true --set part=3",
  .options = HBX_OPTION_GAME | HBX_OPTION_SET,
  .run = run,
};
