/* Prints docs/layers.md from the tables in the code. */
#include <stdio.h>

#include "hbx-layers.h"

static const HbxGame games[] = { HBX_GAME_OBLIVION, HBX_GAME_FALLOUT3, HBX_GAME_SKYRIM };

/* Notes its colour in @colours, by name. */
static void
print_layer (HbxGame game, int layer, GTree *colours)
{
  const char *name = hbx_layer_get_name (game, layer);
  const HbxColour *colour = hbx_layer_get_colour (game, layer);

  printf (" %s", name != NULL ? name : "–");
  if (colour != NULL) {
    printf (" (%s)", colour->name);
    g_tree_insert (colours, (gpointer) colour->name, GUINT_TO_POINTER (colour->rgb));
  }
  printf (" |");
}

static void
print_layers (GTree *colours)
{
  printf (
      "\n## Layers\n\n| Layer | Oblivion | Fallout 3, New Vegas | Skyrim |\n|---|---|---|---|\n");
  for (int layer = 0; layer < hbx_layer_get_count (HBX_GAME_OBLIVION); layer++) {
    printf ("| %d |", layer);
    for (gsize i = 0; i < G_N_ELEMENTS (games); i++)
      print_layer (games[i], layer, colours);
    printf ("\n");
  }
  printf ("\nFallout 4 has Skyrim's layers, but for these:\n\n| Layer | Fallout 4 |\n|---|---|\n");
  for (int layer = 0; layer < HBX_N_LAYERS; layer++) {
    if (g_strcmp0 (hbx_layer_get_name (HBX_GAME_FALLOUT4, layer),
                   hbx_layer_get_name (HBX_GAME_SKYRIM, layer)) != 0) {
      printf ("| %d |", layer);
      print_layer (HBX_GAME_FALLOUT4, layer, colours);
      printf ("\n");
    }
  }
}

static void
print_parts (void)
{
  printf ("\n## Biped parts\n\n| Part | Oblivion | Later games |\n|---|---|---|\n");
  for (int part = 0; hbx_biped_part_get_name (HBX_GAME_SKYRIM, part) != NULL; part++) {
    const char *early = hbx_biped_part_get_name (HBX_GAME_OBLIVION, part);
    const char *later = hbx_biped_part_get_name (HBX_GAME_SKYRIM, part);

    for (HbxGame game = HBX_GAME_FALLOUT3; game < HBX_N_GAMES; game++)
      g_assert_cmpstr (hbx_biped_part_get_name (game, part), ==, later);
    printf ("| %d | %s%s | %s |\n", part, early != NULL ? early : "–",
            hbx_biped_part_is_inferred (HBX_GAME_OBLIVION, part) ? " (inferred)" : "", later);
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

  printf (
      "<!-- Generated: _build/tests/docs/write-layers > docs/layers.md -->\n"
      "# Layers, colours and biped parts\n\n"
      "The Construction Set's colours are documented by name only, so the values here\n"
      "approximate them. Those of Skyrim and Fallout 4 are not documented: their layers take\n"
      "the colour of Fallout 3's layer of the same name. A layer with no colour is shown\n"
      "hatched. Fallout 4's layers, and its parts past 16, are [inferred](games.md#fallout-4).\n"
      "Oblivion's layers past 57 are called Null too, and `check` reports them.\n");
  print_layers (colours);
  printf ("\n## Colours\n\n| Name | Drawn as |\n|---|---|\n");
  g_tree_foreach (colours, print_colour_cb, NULL);
  print_parts ();
  return 0;
}
