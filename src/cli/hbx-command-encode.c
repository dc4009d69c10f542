
#include <glib/gi18n.h>

#include "hbx-cli.h"
#include "hbx-edit.h"

static HbxExit
run (const HbxArguments *arguments)
{
  HbxGame game = arguments->read.game != HBX_GAME_DETECT ? arguments->read.game : HBX_GAME_OBLIVION;
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxEdit) edit = hbx_edit_parse (NULL, (const char *const *) arguments->set, &error);
  g_autofree char *text = NULL;
  HbxFilter filter = 0;

  if (arguments->set == NULL)
    return hbx_cli_fail ("%s", _ ("nothing to set; give --set FIELD=VALUE"));
  for (guint i = 0; edit != NULL && i < edit->operations->len; i++)
    if (g_array_index (edit->operations, HbxTerm, i).op != HBX_OP_SET)
      return hbx_cli_fail (_ ("“%s”: encode has no value to multiply or add to"),
                           arguments->set[i]);
  if (edit == NULL || !hbx_edit_apply_to_filter (edit, &filter, game, HBX_BLAME_KEYS, &error))
    return hbx_cli_report (NULL, error);
  text = hbx_filter_format (filter);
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
