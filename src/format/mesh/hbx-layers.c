#include "hbx-layers.h"

#include <glib/gi18n.h>

typedef enum {
  NO_COLOUR,
  WHITE,
  RED,
  MAGENTA,
  LIGHT_PINK,
  LIGHT_BLUE,
  ORANGE,
  LIGHT_ORANGE,
  CYAN,
  GREEN,
  LIGHT_BROWN,
  LIGHT_GREY,
  LIGHT_YELLOW,
  GREENISH_GREY,
  YELLOW,
  DARK_YELLOW,
  YELLOWISH_GREEN,
} Colour;

static const HbxColour colours[] = {
  [WHITE] = { N_ ("white"), 0xFFFFFF },
  [RED] = { N_ ("red"), 0xFF0000 },
  [MAGENTA] = { N_ ("magenta"), 0xFF00FF },
  [LIGHT_PINK] = { N_ ("light pink"), 0xFFC8D2 },
  [LIGHT_BLUE] = { N_ ("light blue"), 0x8080FF },
  [ORANGE] = { N_ ("orange"), 0xFF9900 },
  [LIGHT_ORANGE] = { N_ ("light orange"), 0xFFCC66 },
  [CYAN] = { N_ ("cyan"), 0x00FFFF },
  [GREEN] = { N_ ("green"), 0x00FF00 },
  [LIGHT_BROWN] = { N_ ("light brown"), 0xC49A6C },
  [LIGHT_GREY] = { N_ ("light grey"), 0xC0C0C0 },
  [LIGHT_YELLOW] = { N_ ("light yellow"), 0xFFFF99 },
  [GREENISH_GREY] = { N_ ("greenish grey"), 0x9FB39F },
  [YELLOW] = { N_ ("yellow"), 0xFFFF00 },
  [DARK_YELLOW] = { N_ ("dark yellow"), 0xB8A000 },
  [YELLOWISH_GREEN] = { N_ ("yellowish green"), 0x9ACD32 },
};

typedef struct {
  const char *name;
  Colour colour;
} Layer;

static const Layer common_layers[] = {
  [0] = { "Unidentified", WHITE },
  [1] = { "Static", RED },
  [2] = { "AnimStatic", MAGENTA },
  [3] = { "Transparent", LIGHT_PINK },
  [4] = { "Clutter", LIGHT_BLUE },
  [5] = { "Weapon", ORANGE },
  [6] = { "Projectile", LIGHT_ORANGE },
  [7] = { "Spell", CYAN },
  [8] = { "Biped", GREEN },
  [9] = { "Trees", LIGHT_BROWN },
  [10] = { "Props", MAGENTA },
  [11] = { "Water", CYAN },
  [12] = { "Trigger", LIGHT_GREY },
  [13] = { "Terrain", LIGHT_YELLOW },
  [14] = { "Trap", LIGHT_GREY },
  [15] = { "NonCollidable", WHITE },
  [16] = { "CloudTrap", GREENISH_GREY },
  [17] = { "Ground", NO_COLOUR },
  [18] = { "Portal", GREEN },
};

static const Layer oblivion_layers[] = {
  [19] = { "Stairs", WHITE },
  [20] = { "CharController", YELLOW },
  [21] = { "AvoidBox", DARK_YELLOW },
  [22] = { NULL, WHITE },
  [23] = { NULL, WHITE },
  [24] = { "CameraPick", WHITE },
  [25] = { "ItemPick", WHITE },
  [26] = { "LineOfSight", WHITE },
  [27] = { "PathPick", WHITE },
  [28] = { "CustomPick1", WHITE },
  [29] = { "CustomPick2", WHITE },
  [30] = { "SpellExplosion", WHITE },
  [31] = { "DroppingPick", WHITE },
  [32] = { "Other", WHITE },
  [33] = { "Head", NO_COLOUR },
  [34] = { "Body", NO_COLOUR },
  [35] = { "Spine1", NO_COLOUR },
  [36] = { "Spine2", NO_COLOUR },
  [37] = { "LUpperArm", NO_COLOUR },
  [38] = { "LForeArm", NO_COLOUR },
  [39] = { "LHand", NO_COLOUR },
  [40] = { "LThigh", NO_COLOUR },
  [41] = { "LCalf", NO_COLOUR },
  [42] = { "LFoot", NO_COLOUR },
  [43] = { "RUpperArm", NO_COLOUR },
  [44] = { "RForeArm", NO_COLOUR },
  [45] = { "RHand", NO_COLOUR },
  [46] = { "RThigh", NO_COLOUR },
  [47] = { "RCalf", NO_COLOUR },
  [48] = { "RFoot", NO_COLOUR },
  [49] = { "Tail", NO_COLOUR },
  [50] = { "SideWeapon", NO_COLOUR },
  [51] = { "Shield", NO_COLOUR },
  [52] = { "Quiver", NO_COLOUR },
  [53] = { "BackWeapon", NO_COLOUR },
  [54] = { "BackWeapon2", NO_COLOUR },
  [55] = { "PonyTail", NO_COLOUR },
  [56] = { "Wing", NO_COLOUR },
  [57] = { "Null", NO_COLOUR },
};

static const Layer fallout_layers[] = {
  [19] = { "DebrisSmall", WHITE },    [20] = { "DebrisLarge", WHITE },
  [21] = { "AcousticSpace", WHITE },  [22] = { "ActorZone", WHITE },
  [23] = { "ProjectileZone", WHITE }, [24] = { "GasTrap", YELLOWISH_GREEN },
  [25] = { "ShellCasing", WHITE },    [26] = { "TransparentSmall", WHITE },
  [27] = { "InvisibleWall", WHITE },  [28] = { "TransparentSmallAnim", WHITE },
  [29] = { "DeadBip", GREEN },        [30] = { "CharController", YELLOW },
  [31] = { "AvoidBox", ORANGE },      [32] = { "CollisionBox", WHITE },
  [33] = { "CameraSphere", WHITE },   [34] = { "DoorDetection", WHITE },
  [35] = { "CameraPick", WHITE },     [36] = { "ItemPick", WHITE },
  [37] = { "LineOfSight", WHITE },    [38] = { "PathPick", WHITE },
  [39] = { "CustomPick1", WHITE },    [40] = { "CustomPick2", WHITE },
  [41] = { "SpellExplosion", WHITE }, [42] = { "DroppingPick", WHITE },
  [43] = { "Null", WHITE },
};

/* No colours are documented for Skyrim: each is that of the Fallout layer of the same name. */
static const Layer skyrim_layers[] = {
  [19] = { "DebrisSmall", WHITE },       [20] = { "DebrisLarge", WHITE },
  [21] = { "AcousticSpace", WHITE },     [22] = { "ActorZone", WHITE },
  [23] = { "ProjectileZone", WHITE },    [24] = { "GasTrap", YELLOWISH_GREEN },
  [25] = { "ShellCasing", WHITE },       [26] = { "TransparentSmall", WHITE },
  [27] = { "InvisibleWall", WHITE },     [28] = { "TransparentSmallAnim", WHITE },
  [29] = { "Ward", NO_COLOUR },          [30] = { "CharController", YELLOW },
  [31] = { "StairHelper", NO_COLOUR },   [32] = { "DeadBip", GREEN },
  [33] = { "BipedNoCC", NO_COLOUR },     [34] = { "AvoidBox", ORANGE },
  [35] = { "CollisionBox", WHITE },      [36] = { "CameraSphere", WHITE },
  [37] = { "DoorDetection", WHITE },     [38] = { "ConeProjectile", NO_COLOUR },
  [39] = { "CameraPick", WHITE },        [40] = { "ItemPick", WHITE },
  [41] = { "LineOfSight", WHITE },       [42] = { "PathPick", WHITE },
  [43] = { "CustomPick1", WHITE },       [44] = { "CustomPick2", WHITE },
  [45] = { "SpellExplosion", WHITE },    [46] = { "DroppingPick", WHITE },
  [47] = { "DeadActorZone", NO_COLOUR }, [48] = { "TriggerFallingTrap", NO_COLOUR },
  [49] = { "NavCut", NO_COLOUR },        [50] = { "Critter", NO_COLOUR },
  [51] = { "SpellTrigger", NO_COLOUR },  [52] = { "LivingAndDeadActors", NO_COLOUR },
  [53] = { "Detection", NO_COLOUR },     [54] = { "TrapTrigger", NO_COLOUR },
};

/* No source numbers Fallout 4's layers. Its records are in Skyrim's order up to 46, but for two.
 * Ten more follow in an unknown order, of which real meshes show one. */
#define LAST_LAYER_AS_IN_SKYRIM 46
/* Its skeletons confirm the biped parts up to this one. */
#define LAST_LIMB_PART 16

static const Layer fallout4_layers[57] = {
  [29] = { "ClutterLarge", NO_COLOUR },
  [44] = { "FXCollider", NO_COLOUR },
  [49] = { "NavCut", NO_COLOUR },
};

static const struct {
  const Layer *layers;
  int count;
  gboolean borrows_colours, inferred;
} families[HBX_N_FAMILIES] = {
  [HBX_FAMILY_OBLIVION] = { oblivion_layers, G_N_ELEMENTS (oblivion_layers) },
  [HBX_FAMILY_FALLOUT] = { fallout_layers, G_N_ELEMENTS (fallout_layers) },
  [HBX_FAMILY_SKYRIM] = { skyrim_layers, G_N_ELEMENTS (skyrim_layers), TRUE },
  [HBX_FAMILY_FALLOUT4] = { fallout4_layers, G_N_ELEMENTS (fallout4_layers), TRUE, TRUE },
};

static const char *const common_parts[] = {
  [0] = "Other", "Head",  "Body",   "Spine1", "Spine2", "LUpperArm",
  "LForeArm",    "LHand", "LThigh", "LCalf",  "LFoot",  "RUpperArm",
  "RForeArm",    "RHand", "RThigh", "RCalf",  "RFoot",  "Tail",
};

static const char *const oblivion_parts[HBX_N_BIPED_PARTS] = {
  [18] = "SideWeapon", "Shield", "Quiver", "BackWeapon", "BackWeapon2", "PonyTail", "Wing",
};

#define FIRST_INFERRED_PART 19

static const char *const later_parts[HBX_N_BIPED_PARTS] = {
  [18] = "Shield", "Quiver",    "Weapon",     "PonyTail", "Wing",     "Pack",
  "Chain",         "AddonHead", "AddonChest", "AddonLeg", "AddonArm",
};

static Layer
get_layer (HbxGame game, int layer)
{
  const Layer *own = families[hbx_game_get_family (game)].layers;

  /* The source calls all of Oblivion's layers Null from its last on. */
  if (game == HBX_GAME_OBLIVION && layer < HBX_N_LAYERS)
    layer = MIN (layer, hbx_layer_get_count (game) - 1);
  if (layer < 0 || layer >= hbx_layer_get_count (game))
    return (Layer){ NULL, NO_COLOUR };
  if (layer < (int) G_N_ELEMENTS (common_layers))
    return common_layers[layer];
  if (own == fallout4_layers && own[layer].name == NULL && layer <= LAST_LAYER_AS_IN_SKYRIM)
    return skyrim_layers[layer];
  return own[layer];
}

const char *
hbx_layer_get_name (HbxGame game, int layer)
{
  return get_layer (game, layer).name;
}

const HbxColour *
hbx_layer_get_colour (HbxGame game, int layer)
{
  Colour colour = get_layer (game, layer).colour;

  return colour != NO_COLOUR ? &colours[colour] : NULL;
}

const char *
hbx_layer_get_given_name (const GPtrArray *given, HbxGame game, int layer)
{
  return given != NULL && families[hbx_game_get_family (game)].inferred ? given->pdata[layer]
                                                                        : NULL;
}

const char *
hbx_layer_choose_name (const GPtrArray *given, HbxGame game, int layer)
{
  const char *name = hbx_layer_get_given_name (given, game, layer);

  return name != NULL ? name : hbx_layer_get_name (game, layer);
}

char *
hbx_layer_format (const GPtrArray *given, HbxGame game, int layer)
{
  const char *name = hbx_layer_choose_name (given, game, layer);

  return g_strdup_printf ("%d%s%s", layer, name != NULL ? " " : "", name != NULL ? name : "");
}

gboolean
hbx_layer_is_inferred (const GPtrArray *given, HbxGame game, int layer)
{
  return families[hbx_game_get_family (game)].inferred &&
         hbx_layer_get_name (game, layer) != NULL &&
         hbx_layer_get_given_name (given, game, layer) == NULL;
}

gboolean
hbx_layer_colours_are_borrowed (HbxGame game)
{
  return families[hbx_game_get_family (game)].borrows_colours;
}

int
hbx_layer_get_count (HbxGame game)
{
  return families[hbx_game_get_family (game)].count;
}

gboolean
hbx_layer_is_biped (HbxGame game, int layer)
{
  const char *name = hbx_layer_get_name (game, layer);

  return layer == HBX_LAYER_BIPED ||
         (layer > HBX_LAYER_NONCOLLIDABLE &&
          (g_strcmp0 (name, "DeadBip") == 0 || g_strcmp0 (name, "BipedNoCC") == 0));
}

static const char *
get_meaning (HbxGame game, int layer)
{
  const char *name = hbx_layer_get_name (game, layer);

  return g_strcmp0 (name, "StairHelper") == 0 ? "Stairs" : name;
}

int
hbx_layer_find_counterpart (HbxGame from, int layer, HbxGame to)
{
  const char *meaning = get_meaning (from, layer);

  for (int other = 0; meaning != NULL && other < hbx_layer_get_count (to); other++)
    if (g_strcmp0 (get_meaning (to, other), meaning) == 0)
      return other;
  return -1;
}

const char *
hbx_biped_part_get_name (HbxGame game, int part)
{
  if (part < 0 || part >= HBX_N_BIPED_PARTS)
    return NULL;
  if (part < (int) G_N_ELEMENTS (common_parts))
    return common_parts[part];
  return game == HBX_GAME_OBLIVION ? oblivion_parts[part] : later_parts[part];
}

gboolean
hbx_biped_part_is_inferred (HbxGame game, int part)
{
  return ((game == HBX_GAME_OBLIVION && part >= FIRST_INFERRED_PART) ||
          (families[hbx_game_get_family (game)].inferred && part > LAST_LIMB_PART)) &&
         hbx_biped_part_get_name (game, part) != NULL;
}
