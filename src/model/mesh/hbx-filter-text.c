#include "hbx-filter-text.h"

#include <glib/gi18n.h>

#include "hbx-body-fields.h"
#include "hbx-layers.h"
#include "hbx-text.h"

char *
hbx_describe_body (const HbxBody *body)
{
  if (body->node == NULL || *body->node == '\0')
    return g_strdup_printf (_ ("(block %u)"), body->block);
  /* A line break in a name would make its row taller than the rest. */
  return hbx_text_flatten (body->node);
}

char *
hbx_describe_row (HbxFilterRow *row)
{
  if (!hbx_filter_row_is_body (row))
    /* Translators: one of the pieces of a collision shape. */
    return g_strdup_printf (_ ("Piece %u"), hbx_filter_row_get_site (row)->index);
  return hbx_describe_body (hbx_filter_row_get_body (row));
}

char *
hbx_describe_block (HbxFilterRow *row)
{
  /* Translators: a block's type and its number in the file. */
  return g_strdup_printf (_ ("%s, block %u"), hbx_filter_row_get_block_type (row),
                          hbx_site_get_shown_block (hbx_filter_row_get_site (row)));
}

char *
hbx_describe_layer (const GPtrArray *names, HbxFilter filter, HbxGame game)
{
  return hbx_layer_format (names, game, (int) hbx_filter_get (filter, HBX_FILTER_LAYER));
}

char *
hbx_describe_colour (int layer, HbxGame game)
{
  const HbxColour *colour = hbx_layer_get_colour (game, layer);

  if (colour == NULL)
    return g_strdup (_ ("no known colour in the CS"));
  if (hbx_layer_colours_are_borrowed (game))
    /* Translators: %s is a colour. The later games' are not documented. */
    return g_strdup_printf (_ ("%s in the CS, going by Fallout 3"), _ (colour->name));
  /* Translators: %s is a colour, and the CS is the Construction Set. */
  return g_strdup_printf (_ ("%s in the CS"), _ (colour->name));
}

char *
hbx_describe_part (HbxFilter filter, HbxGame game)
{
  guint part = hbx_filter_get (filter, HBX_FILTER_PART);
  g_autofree char *limb = NULL;

  if (!hbx_layer_is_biped (game, (int) hbx_filter_get (filter, HBX_FILTER_LAYER))) {
    if (hbx_filter_get (filter, HBX_FILTER_LINK) != 0)
      /* Translators: a body's place in a chain. */
      return g_strdup_printf (_ ("Position %u"), part);
    return part != 0 ? g_strdup_printf ("%u", part) : g_strdup ("");
  }
  limb = hbx_format_named (hbx_biped_part_get_name, game, (int) part);
  if (hbx_biped_part_is_inferred (game, (int) part))
    return g_strdup_printf (_ ("%s (inferred)"), limb);
  return g_steal_pointer (&limb);
}

char *
hbx_describe_bits (HbxFilter filter)
{
  g_autofree char *value = hbx_filter_format (filter);
  GString *text = g_string_new (value);
  const char *separator = " ";

  for (HbxFilterField field = HBX_FILTER_LINK; field <= HBX_FILTER_SCALED; field++) {
    if (hbx_filter_get (filter, field) != 0) {
      g_string_append_printf (text, "%s%s", separator, _ (hbx_filter_get_field (field)->label));
      separator = ", ";
    }
  }
  return g_string_free (text, FALSE);
}

char *
hbx_describe_filter (HbxFilter filter, HbxGame game)
{
  g_autofree char *layer = hbx_describe_layer (NULL, filter, game);
  g_autofree char *value = hbx_filter_format (filter);

  return g_strdup_printf ("%s (%s)", layer, value);
}

char *
hbx_describe_material (guint32 material, HbxGame format)
{
  const char *name = hbx_material_get_name (format, (int) material);

  return name != NULL ? g_strdup (name) : g_strdup_printf ("%u", material);
}

char *
hbx_describe_materials (const HbxMesh *mesh, const HbxFilterSite *site)
{
  g_autoptr (GPtrArray) shapes = hbx_mesh_list_shapes (mesh, site);
  g_autoptr (GArray) uses = hbx_mesh_count_materials (mesh, shapes);

  if (uses->len == 1)
    return hbx_describe_material (g_array_index (uses, HbxMaterialUse, 0).material,
                                  mesh->nif->game);
  return uses->len > 0
             ? g_strdup_printf (ngettext ("%u material", "%u materials", uses->len), uses->len)
             : g_strdup ("");
}

char *
hbx_describe_mass (double mass)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (g_ascii_formatd (buffer, sizeof buffer, "%.6g", mass));
}
