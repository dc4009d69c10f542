/* A way of storing Body Part Data that no game has. The plugin tests are linked with it once more,
 * in place of hbx-game-schemas.c, to show that nothing above the format layer knows the layout.
 * Its BPND is longer, and every number and flag in it has moved. One number is wider, a part has
 * one more subrecord, and gore_translate_z does not exist. */
#include "hbx-schema.h"

#define REQUIRED HBX_SUBRECORD_REQUIRED
#define FOREIGN HBX_SUBRECORD_FOREIGN
#define NEW HBX_SUBRECORD_NEW

/* clang-format off */
#define RECORD_ROWS(names, ragdoll) { \
  { "EDID", NEW | (names) }, { "MODL", NEW | (names) }, { "MODB" }, { "MODT" }, \
  { "MODS", HBX_SUBRECORD_TEXTURES }, { "MODD" }, \
  { "RAGA", HBX_SUBRECORD_AFTER_PARTS | (ragdoll), 4 }, { NULL } }

#define PART_ROWS(name, pose) { \
  { "BPTN", NEW | HBX_SUBRECORD_NAME | (name) }, { "PNAM", HBX_SUBRECORD_LEADS | (pose) }, \
  { "BPNN", NEW | REQUIRED | HBX_SUBRECORD_LEADS | HBX_SUBRECORD_CORE }, \
  { "BPNT", NEW | REQUIRED }, { "BPNI", NEW | REQUIRED }, \
  { "BPND", NEW | HBX_SUBRECORD_CORE, 101 }, { "NAM1", NEW | REQUIRED, .empties = "NAM5" }, \
  { "NAM4", NEW | REQUIRED }, { "NAM5", NEW }, { "ENAM" }, { NULL } }

static const HbxSubrecordRow early_record[] = RECORD_ROWS (REQUIRED, 0);
static const HbxSubrecordRow early_part[] = PART_ROWS (0, FOREIGN);
static const HbxSubrecordRow late_record[] = RECORD_ROWS (0, FOREIGN);
static const HbxSubrecordRow late_part[] = PART_ROWS (REQUIRED, 0);

#define PLACE_ROWS(actor_value, width) { \
  { "editor_id", "EDID" }, { "model", "MODL" }, { "ragdoll", "RAGA", 0, 4 }, \
  { "name", "BPTN" }, { "pose_matching", "PNAM" }, { "node", "BPNN" }, { "vats_target", "BPNT" }, \
  { "ik_start_node", "BPNI" }, { "limb_model", "NAM1" }, { "gore_bone", "NAM4" }, \
  { "limb_scale", "BPND", 1, 4 }, { "explode_debris", "BPND", 5, 4 }, \
  { "explode_explosion", "BPND", 9, 4 }, { "explode_debris_scale", "BPND", 13, 4 }, \
  { "sever_debris", "BPND", 17, 4 }, { "sever_explosion", "BPND", 21, 4 }, \
  { "sever_debris_scale", "BPND", 25, 4 }, { "damage_multiplier", "BPND", 29, 4 }, \
  { "gore_rotate_x", "BPND", 33, 4 }, { "gore_rotate_y", "BPND", 37, 4 }, \
  { "gore_rotate_z", "BPND", 41, 4 }, { "gore_translate_x", "BPND", 45, 4 }, \
  { "gore_translate_y", "BPND", 49, 4 }, { "ik_biped", "BPND", 53, 1, 0x10 }, \
  { "sever_impact_dataset", "BPND", 57, 4 }, { "explode_impact_dataset", "BPND", 61, 4 }, \
  { "sever_debris_count", "BPND", 65, 4 }, { "explode_debris_count", "BPND", 84, 4 }, \
  { "severable", "BPND", 72, 1, 0x80 }, { "ik_data", "BPND", 72, 1, 0x40 }, \
  { "explodable", "BPND", 73, 1, 0x01 }, { "ik_is_head", "BPND", 73, 1, 0x02 }, \
  { "ik_head_tracking", "BPND", 73, 1, 0x04 }, { "absolute_chance", "BPND", 73, 1, 0x08 }, \
  { "part_type", "BPND", 74, 1 }, { "health_percent", "BPND", 75, 1 }, \
  { actor_value, "BPND", 76, width }, { "to_hit_chance", "BPND", 80, 1 }, \
  { "explode_chance", "BPND", 81, 1 }, { "tracking_max_angle", "BPND", 90, 4 }, \
  { "explode_decal_count", "BPND", 99, 1 }, { "sever_decal_count", "BPND", 100, 1 }, \
  { NULL } }

static const HbxPlaceRow places[] = PLACE_ROWS ("actor_value", 1);
static const HbxPlaceRow form_places[] = PLACE_ROWS ("actor_value_form", 4);
/* clang-format on */

static const char later_groups[] =
    "ADDNAVIFRADSCAMSCPTHVTYPMATTIPCTIPDSARMAECZNLCTNMESGRGDLDOBJLGTMMUSC";

const HbxSchemaRows hbx_game_schemas[HBX_N_GAMES] = {
  [HBX_GAME_OBLIVION] = { early_record, early_part, places, later_groups },
  [HBX_GAME_FALLOUT3] = { early_record, early_part, places, later_groups },
  [HBX_GAME_FALLOUTNV] = { early_record, early_part, places, later_groups, .unnamed_parts = TRUE },
  [HBX_GAME_SKYRIM] = { late_record, late_part, places, later_groups },
  [HBX_GAME_SKYRIMSE] = { late_record, late_part, places, later_groups },
  [HBX_GAME_FALLOUT4] = { late_record, late_part, form_places, later_groups },
};
