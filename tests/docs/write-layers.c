/* Prints docs/layers.md from the tables in the code. */
#include <stdio.h>

#include "hbx-layers.h"

static const HbxGame games[] = { HBX_GAME_OBLIVION, HBX_GAME_FALLOUT3, HBX_GAME_SKYRIM,
                                 HBX_GAME_FALLOUT4 };

static void
print_head (const char *title, const char *first_column)
{
  printf ("\n## %s\n\n| %s | Oblivion | Fallout 3, New Vegas | Skyrim | Fallout 4 |\n"
          "|---|---|---|---|---|\n",
          title, first_column);
}

/* Notes in @colours, by name, each that it prints. */
static void
print_layers (GTree *colours)
{
  print_head ("Layers", "Layer");
  for (int layer = 0; layer < HBX_N_LAYERS; layer++) {
    g_autoptr (GString) cells = g_string_new (NULL);
    gboolean listed = FALSE;

    for (gsize i = 0; i < G_N_ELEMENTS (games); i++) {
      const char *name = hbx_layer_get_name (games[i], layer);
      const HbxColour *colour = hbx_layer_get_colour (games[i], layer);

      listed |= layer < hbx_layer_get_count (games[i]);
      g_string_append_printf (cells, " %s", name != NULL ? name : "–");
      if (colour != NULL) {
        g_string_append_printf (cells, " (%s)", colour->name);
        g_tree_insert (colours, (gpointer) colour->name, GUINT_TO_POINTER (colour->rgb));
      }
      g_string_append (cells, " |");
    }
    if (listed)
      printf ("| %d |%s\n", layer, cells->str);
  }
}

static void
print_parts (void)
{
  print_head ("Biped parts", "Part");
  for (int part = 0; part < HBX_N_BIPED_PARTS; part++) {
    printf ("| %d |", part);
    for (gsize i = 0; i < G_N_ELEMENTS (games); i++) {
      const char *name = hbx_biped_part_get_name (games[i], part);

      printf (" %s%s |", name != NULL ? name : "–",
              hbx_biped_part_is_inferred (games[i], part) ? " (inferred)" : "");
    }
    printf ("\n");
  }
}

static gboolean
print_colour_cb (gpointer name, gpointer rgb, gpointer user_data)
{
  printf ("| %s | `#%06X` |\n", (const char *) name, GPOINTER_TO_UINT (rgb));
  return FALSE;
}

int
main (void)
{
  g_autoptr (GTree) colours = g_tree_new ((GCompareFunc) g_strcmp0);

  printf ("<!-- Generated: _build/tests/docs/write-layers > docs/layers.md -->\n"
          "# Layers, colours and biped parts\n\n"
          "The Construction Set's colours are documented by name only, so the values here\n"
          "approximate them. Those of Skyrim and Fallout 4 are not documented: their layers take\n"
          "the colour of Fallout 3's layer of the same name. A layer with no colour is shown\n"
          "hatched. All of Fallout 4's names are [inferred](fallout4.md#what-is-inferred).\n"
          "Oblivion's layers past 57 are called Null too, and `check` reports them.\n");
  print_layers (colours);
  printf ("\n## Colours\n\n| Name | Drawn as |\n|---|---|\n");
  g_tree_foreach (colours, print_colour_cb, NULL);
  print_parts ();
  return 0;
}
