
#include <glib/gi18n.h>

#include "hbx-cli-scan.h"
#include "hbx-cli-table.h"
#include "hbx-export.h"
#include "hbx-field.h"

static char *
describe_bits (HbxFilter filter)
{
  GString *text = g_string_new (NULL);

  for (HbxFilterField field = 0; field < HBX_N_FILTER_FIELDS; field++)
    if (hbx_filter_fields[field].width == 1 && hbx_filter_get (filter, field))
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", hbx_filter_fields[field].key);
  return g_string_free (text, FALSE);
}

static void
add_filter (HbxTable *table, const HbxContents *contents, const HbxFilterSite *site)
{
  HbxFilter filter = hbx_mesh_get_filter (contents->mesh, site);

  hbx_table_add (table, "%u", site->block);
  if (site->slot == HBX_SLOT_BODY)
    hbx_table_take (table, g_strdup (site->body->node));
  else if (site->slot == HBX_SLOT_COPY)
    hbx_table_add (table, "  %s", _ ("! its copy differs"));
  else
    hbx_table_add (table, _ ("  shape %u"), site->index);
  hbx_table_add (table, "%s", hbx_mesh_describe_shape (contents->mesh, site));
  if (hbx_mesh_site_inherits (contents->mesh, site))
    hbx_table_add (table, "%s", _ ("as the body"));
  else
    hbx_table_add_layer (table, contents->game, (int) hbx_filter_get (filter, HBX_FILTER_LAYER));
  hbx_table_take (table, hbx_filter_format_part (filter, contents->game));
  hbx_table_take (table, hbx_filter_format (filter));
  hbx_table_take (table, describe_bits (filter));
}

static void
append_mesh (GString *out, const HbxContents *contents)
{
  const char *const titles[] = { _ ("Block"), _ ("Node"),  _ ("Shape"), _ ("Layer"),
                                 _ ("Part"),  _ ("Value"), _ ("Bits") };
  g_autoptr (HbxTable) table = hbx_table_new (G_N_ELEMENTS (titles));
  const HbxMesh *mesh = contents->mesh;

  if (mesh->n_sites == 0) {
    g_string_append_printf (out, "  %s\n", _ ("No collision"));
    return;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    hbx_table_add (table, "%s", titles[i]);
  for (guint i = 0; i < mesh->n_bodies; i++) {
    const HbxBody *body = &mesh->bodies[i];

    add_filter (table, contents, body->filter);
    if (hbx_mesh_body_has_drifted (mesh, body))
      add_filter (table, contents, body->copy);
    for (guint j = 0; j < body->n_shape_sites; j++)
      add_filter (table, contents, hbx_mesh_get_shape_site (mesh, body, j));
  }
  for (guint i = 0; i < mesh->n_sites; i++)
    if (mesh->sites[i].body == NULL)
      add_filter (table, contents, &mesh->sites[i]);
  hbx_table_append_to (table, out, "  ");
}

static void
append_record (GString *out, const HbxBptd *record, HbxTextContext context)
{
  static const char *const own_keys[] = { "form_id", "editor_id", "model" };
  static const char *const keys[] = { "name",           "part_type",    "node", "damage_multiplier",
                                      "health_percent", "to_hit_chance" };
  g_autoptr (HbxTable) heading = hbx_table_new (G_N_ELEMENTS (own_keys));
  g_autoptr (HbxTable) table = hbx_table_new (G_N_ELEMENTS (keys));

  for (gsize i = 0; i < G_N_ELEMENTS (own_keys); i++)
    hbx_table_take (heading,
                    hbx_field_format (hbx_field_find (own_keys[i]), record, HBX_NO_PART, context));
  for (gsize i = 0; record->n_parts > 0 && i < G_N_ELEMENTS (keys); i++)
    hbx_table_add (table, "%s", keys[i]);
  for (int part = 0; part < record->n_parts; part++)
    for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
      hbx_table_take (table, hbx_field_format (hbx_field_find (keys[i]), record, part, context));
  hbx_table_append_to (heading, out, "  ");
  hbx_table_append_to (table, out, "    ");
}

static void
append_text (GString *out, const char *path, const HbxContents *contents)
{
  hbx_cli_append_plain (out, path);
  g_string_append_printf (out, " (%s)\n", hbx_game_get_title (contents->game));
  if (contents->mesh != NULL) {
    append_mesh (out, contents);
    return;
  }
  if (contents->plugin->records->len == 0)
    g_string_append_printf (out, "  %s\n", _ ("No Body Part Data"));
  for (guint i = 0; i < contents->plugin->records->len; i++)
    append_record (out, contents->plugin->records->pdata[i], contents->context);
}

static HbxExit
describe_cb (const HbxArguments *arguments, const HbxInput *input, const HbxContents *contents,
             GString *out)
{
  if (arguments->json)
    hbx_export_listing (out, input->path, contents);
  else
    append_text (out, input->path, contents);
  return HBX_EXIT_DONE;
}

static HbxExit
run (const HbxArguments *arguments)
{
  return hbx_cli_scan (arguments, describe_cb);
}

const HbxCommand hbx_command_list = {
  .name = "list",
  .usage = "PATH…",
  .summary = N_ ("Show the filters in meshes, and the body parts in plugins"),
  .examples = "list sample-scene.nif\n"
              "list . --json",
  .options = HBX_OPTION_GAME | HBX_OPTION_JSON | HBX_OPTION_DATA,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
