
#include <glib/gi18n.h>

#include "hbx-cli-table.h"
#include "hbx-cli.h"
#include "hbx-export.h"
#include "hbx-json-writer.h"
#include "hbx-layers.h"
#include "hbx-mesh-json.h"

static void
append_text (GString *out, HbxFilter filter, HbxGame game)
{
  g_autoptr (HbxTable) table = hbx_table_new (3);

  hbx_table_add (table, "value");
  hbx_table_take (table, hbx_filter_format (filter));
  hbx_table_add (table, "%s", hbx_game_get_title (game));
  for (HbxFilterField field = 0; field < HBX_N_FILTER_FIELDS; field++) {
    int value = (int) hbx_filter_get (filter, field);
    const HbxColour *colour = field == HBX_FILTER_LAYER ? hbx_layer_get_colour (game, value) : NULL;

    hbx_table_add (table, "%s", hbx_filter_fields[field].key);
    if (field == HBX_FILTER_LAYER)
      hbx_table_add_layer (table, game, value);
    else if (field == HBX_FILTER_PART)
      hbx_table_take (table, hbx_filter_format_part (filter, game));
    else if (hbx_filter_fields[field].width == 1)
      hbx_table_add (table, "%s", value ? "true" : "false");
    else
      hbx_table_add (table, "%d", value);
    hbx_table_take (table,
                    colour != NULL ? g_strdup_printf (_ ("%s in the CS"), _ (colour->name)) : NULL);
  }
  hbx_table_append_to (table, out, "");
}

static HbxExit
run (const HbxArguments *arguments)
{
  HbxGame game = arguments->game != HBX_GAME_DETECT ? arguments->game : HBX_GAME_OBLIVION;
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  HbxFilter filter;

  if (!hbx_filter_parse (arguments->operands[0], &filter, &error))
    return hbx_cli_report (NULL, error);
  if (arguments->json) {
    hbx_json_begin_object (out, NULL);
    hbx_filter_append_json (out, filter, game);
    hbx_export_end (out);
  } else {
    append_text (out, filter, game);
  }
  hbx_cli_write (out->str);
  return HBX_EXIT_DONE;
}

const HbxCommand hbx_command_decode = {
  .name = "decode",
  .usage = "VALUE",
  .summary = N_ ("Show the fields of a collision filter"),
  .examples = "decode 0x0108\n"
              "decode 31 --game skyrim --json",
  .options = HBX_OPTION_GAME | HBX_OPTION_JSON,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
