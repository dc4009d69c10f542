
#include <glib/gi18n.h>

#include "hbx-body-fields.h"
#include "hbx-cli-table.h"
#include "hbx-cli.h"
#include "hbx-filter-text.h"
#include "hbx-json-writer.h"
#include "hbx-layers.h"
#include "hbx-listing.h"

static void
append_text (GString *out, const HbxItem *item)
{
  HbxFilter filter = item->filter;
  HbxGame game = item->context.game;
  g_autoptr (HbxTable) table = hbx_table_new (3);

  hbx_table_add (table, "value");
  hbx_table_take (table, hbx_filter_format (filter));
  hbx_table_add (table, "%s", hbx_game_get_title (game));
  for (HbxFilterField bits = 0; bits < HBX_N_FILTER_FIELDS; bits++) {
    int value = (int) hbx_filter_get (filter, bits);
    const HbxColour *colour = bits == HBX_FILTER_LAYER ? hbx_layer_get_colour (game, value) : NULL;

    hbx_table_add (table, "%s", hbx_filter_get_field (bits)->key);
    if (bits == HBX_FILTER_LAYER)
      hbx_table_add_layer (table, NULL, game, value);
    else
      hbx_table_take (table, hbx_item_format (item, hbx_filter_get_field (bits)));
    hbx_table_take (table, colour != NULL ? hbx_describe_colour (value, game) : NULL);
  }
  hbx_table_append_to (table, out, "");
  if (hbx_layer_is_inferred (NULL, game, (int) hbx_filter_get (filter, HBX_FILTER_LAYER)))
    g_string_append_printf (out, "%s\n", _ ("The layer’s name is inferred."));
}

static HbxExit
run (const HbxArguments *arguments)
{
  HbxGame game = arguments->read.game != HBX_GAME_DETECT ? arguments->read.game : HBX_GAME_OBLIVION;
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  HbxItem item;
  double value;

  if (!hbx_field_parse_number (hbx_body_find_field ("value"), arguments->operands[0], game, &value,
                               &error))
    return hbx_cli_report (NULL, error);
  item = hbx_item_for_filter ((HbxFilter) value, game);
  if (arguments->json) {
    hbx_json_begin_object (out, NULL);
    hbx_listing_append_item (out, &item);
    hbx_listing_end (out);
  } else {
    append_text (out, &item);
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
