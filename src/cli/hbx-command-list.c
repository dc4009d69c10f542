
#include <glib/gi18n.h>

#include "hbx-body-fields.h"
#include "hbx-bptd-field.h"
#include "hbx-cli-table.h"
#include "hbx-cli.h"
#include "hbx-filter-text.h"
#include "hbx-layers.h"
#include "hbx-listing.h"
#include "hbx-part-fields.h"
#include "hbx-sheet.h"

static char *
describe_bits (HbxFilter filter)
{
  GString *text = g_string_new (NULL);

  for (HbxFilterField field = 0; field < HBX_N_FILTER_FIELDS; field++)
    if (hbx_filter_fields[field].width == 1 && hbx_filter_get (filter, field))
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "",
                              hbx_filter_get_field (field)->key);
  return g_string_free (text, FALSE);
}

/* A row that is @alone has no body's row above it, so it names its node itself. */
static void
add_filter (HbxTable *table, const HbxContents *contents, const HbxFilterSite *site, gboolean alone)
{
  HbxFilter filter = hbx_mesh_get_filter (contents->mesh, site);

  hbx_table_add (table, "%u", hbx_site_get_shown_block (site));
  if (site->slot == HBX_SLOT_BODY)
    hbx_table_take (table, g_strdup (site->body->node));
  else if (alone)
    hbx_table_add (table, "%s (%s %u)",
                   site->body != NULL && site->body->node != NULL ? site->body->node : "",
                   hbx_slot_get_name (site->slot), site->index);
  else if (site->slot == HBX_SLOT_COPY)
    hbx_table_add (table, "  %s", _ ("! its copy differs"));
  else
    hbx_table_add (table, _ ("  piece %u"), site->index);
  hbx_table_add (table, "%s", hbx_mesh_describe_shape (contents->mesh, site));
  if (hbx_mesh_site_inherits (contents->mesh, site))
    hbx_table_add (table, "%s", _ ("as the body"));
  else
    hbx_table_add_layer (table, contents->mesh->layer_names, contents->context.game,
                         (int) hbx_filter_get (filter, HBX_FILTER_LAYER));
  hbx_table_take (table, hbx_filter_format_part (filter, contents->context.game));
  hbx_table_take (table, hbx_filter_format (filter));
  hbx_table_take (table, describe_bits (filter));
  hbx_table_take (table, hbx_describe_materials (contents->mesh, site));
}

static gboolean
has_inferred_names (const HbxContents *contents)
{
  const HbxMesh *mesh = contents->mesh;

  for (guint i = 0; i < mesh->n_sites; i++)
    if (hbx_layer_is_inferred (mesh->layer_names, contents->context.game,
                               (int) hbx_mesh_get_layer (mesh, &mesh->sites[i])))
      return TRUE;
  return FALSE;
}

static void
append_mesh (GString *out, const HbxContents *contents, const GArray *items)
{
  const char *const titles[] = { _ ("Block"), _ ("Node"),  _ ("Shape"), _ ("Layer"),
                                 _ ("Part"),  _ ("Value"), _ ("Bits"),  _ ("Material") };
  g_autoptr (HbxTable) table = hbx_table_new (G_N_ELEMENTS (titles));
  const HbxMesh *mesh = contents->mesh;
  g_autofree char *unconverted = hbx_mesh_describe_unconverted (mesh);

  if (mesh->n_sites == 0 || unconverted != NULL)
    g_string_append_printf (out, "  %s\n", unconverted != NULL ? unconverted : _ ("No collision"));
  if (mesh->n_sites == 0)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    hbx_table_add (table, "%s", titles[i]);
  for (guint i = 0; items != NULL && i < items->len; i++)
    if (g_array_index (items, HbxItem, i).site != NULL)
      add_filter (table, contents, g_array_index (items, HbxItem, i).site, TRUE);
  for (guint i = 0; items == NULL && i < mesh->n_bodies; i++) {
    const HbxBody *body = &mesh->bodies[i];

    add_filter (table, contents, body->filter, FALSE);
    if (hbx_mesh_body_has_drifted (mesh, body))
      add_filter (table, contents, body->copy, FALSE);
    for (guint j = 0; j < body->n_shape_sites; j++)
      add_filter (table, contents, hbx_mesh_get_shape_site (mesh, body, j), FALSE);
  }
  for (guint i = 0; items == NULL && i < mesh->n_sites; i++)
    if (mesh->sites[i].body == NULL)
      add_filter (table, contents, &mesh->sites[i], FALSE);
  hbx_table_append_to (table, out, "  ");
  if (has_inferred_names (contents))
    g_string_append_printf (out, "  %s\n", _ ("The layers’ names are inferred."));
}

void
hbx_cli_append_record (GString *out, const GArray *items, guint *next)
{
  static const char *const own_keys[] = { "form_id", "editor_id", "model" };
  static const char *const keys[] = { "name",           "part_type",    "node", "damage_multiplier",
                                      "health_percent", "to_hit_chance" };
  const HbxBptd *record = g_array_index (items, HbxItem, *next).record;
  HbxTextContext context = g_array_index (items, HbxItem, *next).context;
  g_autoptr (HbxTable) heading = hbx_table_new (G_N_ELEMENTS (own_keys));
  g_autoptr (HbxTable) table = hbx_table_new (G_N_ELEMENTS (keys));

  for (gsize i = 0; i < G_N_ELEMENTS (own_keys); i++)
    hbx_table_take (heading, hbx_field_format (hbx_bptd_find_field (own_keys[i]), record,
                                               HBX_NO_PART, context));
  for (gsize i = 0; record->n_parts > 0 && i < G_N_ELEMENTS (keys); i++)
    hbx_table_add (table, "%s", keys[i]);
  for (; *next < items->len && g_array_index (items, HbxItem, *next).record == record; ++*next)
    for (gsize i = 0; g_array_index (items, HbxItem, *next).part >= 0 && i < G_N_ELEMENTS (keys);
         i++)
      hbx_table_take (table, hbx_item_format (&g_array_index (items, HbxItem, *next),
                                              hbx_bptd_find_field (keys[i])));
  hbx_table_append_to (heading, out, "  ");
  hbx_table_append_to (table, out, "    ");
}

static void
append_plugin (GString *out, const HbxContents *contents, const GArray *items)
{
  g_autoptr (GArray) all = items == NULL ? hbx_contents_list_items (contents) : NULL;
  const GArray *listed = items != NULL ? items : all;

  if (contents->plugin->records->len == 0)
    g_string_append_printf (out, "  %s\n", _ ("No Body Part Data"));
  for (guint next = 0; next < listed->len;)
    hbx_cli_append_record (out, listed, &next);
}

static void
append_line (GString *out, const char *heading, const char *text)
{
  if (*text == '\0')
    return;
  g_string_append_printf (out, "  %s: ", heading);
  hbx_cli_append_plain (out, text);
  g_string_append_c (out, '\n');
}

static void
append_text (GString *out, const HbxInput *input, const HbxContents *contents, const GArray *items)
{
  g_autofree char *provider = hbx_input_describe_provider (input);
  g_autofree char *hidden = hbx_input_describe_hidden (input);

  hbx_cli_append_plain (out, input->path);
  g_string_append_printf (out, " (%s)\n", hbx_game_get_title (contents->context.game));
  append_line (out, _ ("Provided By"), provider);
  append_line (out, _ ("Hides"), hidden);
  if (contents->mesh != NULL)
    append_mesh (out, contents, items);
  else
    append_plugin (out, contents, items);
}

static HbxExit
describe_cb (const HbxArguments *arguments, const HbxInput *input, HbxContents *contents,
             const GArray *items, GString *out)
{
  if (arguments->json)
    hbx_listing_append (out, input->path, contents, items);
  else
    append_text (out, input, contents, items);
  return HBX_EXIT_DONE;
}

/* Whether the rows of a sheet may come from several plugins. */
static gboolean
needs_paths (const HbxArguments *arguments)
{
  return arguments->setup != NULL || arguments->operands[1] != NULL ||
         g_file_test (arguments->operands[0], G_FILE_TEST_IS_DIR);
}

static HbxExit
tabulate_cb (const HbxArguments *arguments, const HbxInput *input, HbxContents *contents,
             const GArray *items, GString *out)
{
  g_autoptr (GArray) all = items == NULL ? hbx_contents_list_items (contents) : NULL;

  hbx_sheet_append (out, arguments->sheet_games, contents->plugin, items != NULL ? items : all,
                    needs_paths (arguments) ? input->path : NULL);
  return HBX_EXIT_DONE;
}

static void
append_setup (GString *out, const HbxSetup *setup, const GPtrArray *selected)
{
  g_autoptr (HbxTable) plugins = hbx_table_new (2);

  hbx_cli_append_plain (out, setup->title);
  g_string_append_c (out, '\n');
  for (guint i = 0; i < setup->order->files->len; i++) {
    const HbxPluginFile *file = setup->order->files->pdata[i];

    hbx_table_add (plugins, "%s", file->name);
    hbx_table_add (plugins, "%s",
                   hbx_data_tree_find_top (hbx_setup_get_tree (setup), file->name)->provider);
  }
  hbx_table_append_to (plugins, out, "  ");
  for (guint i = 0; i < selected->len; i++) {
    const GArray *items = selected->pdata[i];

    for (HbxListedText which = HBX_LISTED_ID; items->len > 0 && which < HBX_N_LISTED_TEXTS;
         which++) {
      g_autofree char *text = hbx_listed_record_dup_text (setup->records->pdata[i], which);

      g_string_append (out, which == HBX_LISTED_ID ? "\n" : "");
      append_line (out, hbx_listed_text_get_title (which), text);
    }
    if (items->len > 0)
      hbx_cli_append_record (out, items, &(guint){ 0 });
  }
}

static HbxExit
list_winners (const HbxArguments *arguments)
{
  const HbxSetup *setup = arguments->setup;
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxEdit) where = hbx_edit_parse ((const char *const *) arguments->where, NULL, &error);
  g_autoptr (GPtrArray) selected = NULL;
  g_autoptr (GString) out = g_string_new (NULL);
  gboolean matched = arguments->where == NULL;

  if (where != NULL && hbx_cli_check_record_keys (where, &error))
    selected = hbx_setup_select (setup, arguments->where != NULL ? where : NULL,
                                 arguments->read.data, &error);
  if (selected == NULL)
    return hbx_cli_report (NULL, error);
  for (guint i = 0; i < selected->len; i++) {
    if (arguments->conflicts && !hbx_listed_record_has_conflict (setup->records->pdata[i]))
      g_array_set_size (selected->pdata[i], 0);
    matched |= ((const GArray *) selected->pdata[i])->len > 0;
  }
  if (!matched) {
    hbx_cli_fail ("%s", _ ("nothing matched"));
    return HBX_EXIT_FINDINGS;
  }
  for (guint i = 0; arguments->csv && i < selected->len; i++) {
    const HbxPluginFile *file = hbx_listed_record_get_winner (setup->records->pdata[i]).file;

    hbx_sheet_append (out, arguments->sheet_games, file, selected->pdata[i], file->path);
  }
  if (arguments->json)
    hbx_setup_append_json (out, setup, selected, setup->findings);
  else if (!arguments->csv)
    append_setup (out, setup, selected);
  hbx_cli_write (out->str);
  return HBX_EXIT_DONE;
}

/* The headings come first, so the games whose fields they name are found before any row. */
static guint
find_sheet_games (const HbxArguments *arguments)
{
  g_autoptr (GArray) inputs = NULL;
  guint games = 0;

  if (arguments->setup != NULL)
    return 1U << arguments->setup->game;
  inputs = hbx_inputs_collect ((const char *const *) arguments->operands, NULL);
  for (guint i = 0; i < inputs->len; i++) {
    const HbxInput *input = &g_array_index (inputs, HbxInput, i);
    g_autoptr (HbxSource) source =
        input->named || hbx_file_kind_from_name (input->path) == HBX_FILE_PLUGIN
            ? hbx_input_open (input, NULL)
            : NULL;
    g_autoptr (HbxPlugin) plugin = source != NULL ? hbx_plugin_read (source, NULL) : NULL;

    if (plugin != NULL && (plugin->records->len > 0 || inputs->len == 1))
      games |= 1U << plugin->game;
  }
  return games != 0 ? games : 1U << MAX (arguments->read.game, 0);
}

static HbxExit
list_sheet (const HbxArguments *given)
{
  HbxArguments arguments = *given;
  g_autoptr (GString) headings = NULL;

  arguments.sheet_games = find_sheet_games (given);
  headings = hbx_sheet_new (arguments.sheet_games, needs_paths (given));
  hbx_cli_write (headings->str);
  return hbx_cli_wants_winners (given) ? list_winners (&arguments)
                                       : hbx_cli_scan_plugins (&arguments, tabulate_cb);
}

static HbxExit
run (const HbxArguments *arguments)
{
  if (arguments->csv && arguments->json)
    return hbx_cli_fail ("%s", _ ("give either --json or --csv"));
  if (arguments->conflicts && !hbx_cli_wants_winners (arguments))
    return hbx_cli_fail ("%s", _ ("--conflicts needs --setup DIR, and no path"));
  if (arguments->csv)
    return list_sheet (arguments);
  return hbx_cli_wants_winners (arguments) ? list_winners (arguments)
                                           : hbx_cli_scan (arguments, describe_cb);
}

const HbxCommand hbx_command_list = {
  .name = "list",
  .usage = "PATH…",
  .summary = N_ ("Show the filters in meshes, and the body parts in plugins"),
  .examples = "list sample-scene.nif\n"
              "list . --json\n"
              "list sample-parts.esp --csv\n"
              "list sample-parts.esp --where \"damage_multiplier>1\"\n"
              "list --setup sample-setup --conflicts\n"
              "list --setup sample-setup meshes",
  .options = HBX_OPTION_GAME | HBX_OPTION_JSON | HBX_OPTION_CSV | HBX_OPTION_WHERE |
             HBX_OPTION_DATA | HBX_OPTION_SETUP | HBX_OPTION_CONFLICTS,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
