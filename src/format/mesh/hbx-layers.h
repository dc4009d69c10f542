/* Each game's collision layers, their Construction Set colours, and its biped parts.
 * Layer and part names are identifiers as modders know them, and are not translated. */
#pragma once

#include "hbx-game.h"

#define HBX_N_LAYERS 256
#define HBX_N_BIPED_PARTS 32

/* The layers that code refers to. Up to 18 every game agrees. */
enum {
  HBX_LAYER_UNIDENTIFIED = 0,
  HBX_LAYER_STATIC = 1,
  HBX_LAYER_ANIM_STATIC = 2,
  HBX_LAYER_CLUTTER = 4,
  HBX_LAYER_WEAPON = 5,
  HBX_LAYER_BIPED = 8,
  HBX_LAYER_TREES = 9,
  HBX_LAYER_PROPS = 10,
  HBX_LAYER_WATER = 11,
  HBX_LAYER_TRIGGER = 12,
  HBX_LAYER_NONCOLLIDABLE = 15,
};

/* The sources name each colour and give no value, so @rgb is an approximation. */
typedef struct {
  const char *name; /* in English; show it through _() */
  guint32 rgb;      /* 0xRRGGBB */
} HbxColour;

/* NULL for a layer with no name. Any of the 256 values may stand in a file. */
const char *hbx_layer_get_name (HbxGame game, int layer);
/* NULL when no colour is documented, which a swatch shows hatched. */
const HbxColour *hbx_layer_get_colour (HbxGame game, int layer);
/* Whether the colours are those of Fallout 3's layers of the same names. */
gboolean hbx_layer_colours_are_borrowed (HbxGame game);
/* How many layers, from 0, the game's table lists. Some of them have no known name. */
int hbx_layer_get_count (HbxGame game);
/* Whether the part field names a limb on this layer. Elsewhere it is a position in a chain. */
gboolean hbx_layer_is_biped (HbxGame game, int layer);

/* Fallout 4's names are inferred from the order of its records, so those that a setup's own records
 * give take their place. @given has a name or NULL for each of the 256 layers, or is NULL itself.
 */
const char *hbx_layer_choose_name (const GPtrArray *given, HbxGame game, int layer);
/* Only the name from @given that takes that place, or NULL. */
const char *hbx_layer_get_given_name (const GPtrArray *given, HbxGame game, int layer);
/* "4 Clutter", with the chosen name. */
char *hbx_layer_format (const GPtrArray *given, HbxGame game, int layer);
/* Whether that name is an inferred one. */
gboolean hbx_layer_is_inferred (const GPtrArray *given, HbxGame game, int layer);

/* The layer of @to that means what @layer does in @from, or -1. */
int hbx_layer_find_counterpart (HbxGame from, int layer, HbxGame to);

/* NULL for a part with no name. */
const char *hbx_biped_part_get_name (HbxGame game, int part);
/* Whether the name is inferred from the order of Oblivion's layers 32 to 56, not documented. */
gboolean hbx_biped_part_is_inferred (HbxGame game, int part);
