/* Body Part Data as each game stores it. The tests link another file in this one's place. */
#include "hbx-schema.h"

#define REQUIRED HBX_SUBRECORD_REQUIRED
#define FOREIGN HBX_SUBRECORD_FOREIGN
#define NEW HBX_SUBRECORD_NEW

/* Fallout 3, New Vegas and Skyrim differ only in which subrecords they need and allow. */
/* clang-format off */
#define RECORD_ROWS(names, ragdoll) { \
  { "EDID", NEW | (names) }, { "MODL", NEW | (names) }, { "MODB" }, { "MODT" }, \
  { "MODS", HBX_SUBRECORD_TEXTURES }, { "MODD" }, \
  { "RAGA", HBX_SUBRECORD_AFTER_PARTS | (ragdoll), 4 }, { NULL } }
#define PART_ROWS(name, pose) { \
  { "BPTN", NEW | HBX_SUBRECORD_NAME | (name) }, { "PNAM", HBX_SUBRECORD_LEADS | (pose) }, \
  { "BPNN", NEW | REQUIRED | HBX_SUBRECORD_LEADS | HBX_SUBRECORD_CORE }, \
  { "BPNT", NEW | REQUIRED }, { "BPNI", NEW | REQUIRED }, \
  { "BPND", NEW | HBX_SUBRECORD_CORE, 84 }, { "NAM1", NEW | REQUIRED, .empties = "NAM5" }, \
  { "NAM4", NEW | REQUIRED }, { "NAM5", NEW }, { NULL } }

static const HbxSubrecordRow fallout_record[] = RECORD_ROWS (REQUIRED, 0);
static const HbxSubrecordRow fallout_part[] = PART_ROWS (0, FOREIGN);
static const HbxSubrecordRow skyrim_record[] = RECORD_ROWS (0, FOREIGN);
static const HbxSubrecordRow skyrim_part[] = PART_ROWS (REQUIRED, 0);

static const HbxPlaceRow places[] = {
  { "editor_id", "EDID" },
  { "model", "MODL" },
  { "ragdoll", "RAGA", 0, 4 },
  { "name", "BPTN" },
  { "pose_matching", "PNAM" },
  { "node", "BPNN" },
  { "vats_target", "BPNT" },
  { "ik_start_node", "BPNI" },
  { "limb_model", "NAM1" },
  { "gore_bone", "NAM4" },
  { "damage_multiplier", "BPND", 0, 4 },
  { "severable", "BPND", 4, 1, 0x01 },
  { "ik_data", "BPND", 4, 1, 0x02 },
  { "ik_biped", "BPND", 4, 1, 0x04 },
  { "explodable", "BPND", 4, 1, 0x08 },
  { "ik_is_head", "BPND", 4, 1, 0x10 },
  { "ik_head_tracking", "BPND", 4, 1, 0x20 },
  { "absolute_chance", "BPND", 4, 1, 0x40 },
  { "part_type", "BPND", 5, 1 },
  { "health_percent", "BPND", 6, 1 },
  { "actor_value", "BPND", 7, 1 },
  { "to_hit_chance", "BPND", 8, 1 },
  { "explode_chance", "BPND", 9, 1 },
  { "explode_debris_count", "BPND", 10, 2 },
  { "explode_debris", "BPND", 12, 4 },
  { "explode_explosion", "BPND", 16, 4 },
  { "tracking_max_angle", "BPND", 20, 4 },
  { "explode_debris_scale", "BPND", 24, 4 },
  { "sever_debris_count", "BPND", 28, 4 },
  { "sever_debris", "BPND", 32, 4 },
  { "sever_explosion", "BPND", 36, 4 },
  { "sever_debris_scale", "BPND", 40, 4 },
  { "gore_translate_x", "BPND", 44, 4 },
  { "gore_translate_y", "BPND", 48, 4 },
  { "gore_translate_z", "BPND", 52, 4 },
  { "gore_rotate_x", "BPND", 56, 4 },
  { "gore_rotate_y", "BPND", 60, 4 },
  { "gore_rotate_z", "BPND", 64, 4 },
  { "sever_impact_dataset", "BPND", 68, 4 },
  { "explode_impact_dataset", "BPND", 72, 4 },
  { "sever_decal_count", "BPND", 76, 1 },
  { "explode_decal_count", "BPND", 77, 1 },
  { "limb_scale", "BPND", 80, 4 },
  { NULL },
};

static const char later_groups[] =
    "ADDNAVIFRADSCAMSCPTHVTYPMATTIPCTIPDSARMAECZNLCTNMESGRGDLDOBJLGTMMUSC";

static const HbxSubrecordRow fallout4_record[] = {
  { "EDID", NEW }, { "MODL", NEW }, { "MODT" }, { "MODC" }, { "MODS", 0, 4 }, { "MODF" }, { NULL },
};

static const HbxSubrecordRow fallout4_part[] = {
  { "BPTN", NEW | HBX_SUBRECORD_NAME },
  { "BPNN", NEW | REQUIRED | HBX_SUBRECORD_LEADS | HBX_SUBRECORD_CORE }, { "BPNT", NEW | REQUIRED },
  { "BPND", NEW | HBX_SUBRECORD_CORE, 101 }, { "NAM1", NEW | REQUIRED, .empties = "NAM5" },
  { "NAM4", NEW | REQUIRED }, { "NAM5", NEW, .empty_size = 4 }, { "ENAM", NEW }, { "FNAM", NEW },
  { "BNAM", 0, 4 }, { "INAM", 0, 4 }, { "JNAM", 0, 4 }, { "CNAM", 0, 4 }, { "NAM2", 0, 4 },
  { "DNAM", NEW }, { NULL },
};

static const HbxPlaceRow fallout4_places[] = {
  { "editor_id", "EDID" },
  { "model", "MODL" },
  { "material_swap", "MODS", 0, 4 },
  { "name", "BPTN" },
  { "node", "BPNN" },
  { "vats_target", "BPNT" },
  { "limb_model", "NAM1" },
  { "gore_bone", "NAM4" },
  { "hit_reaction_start", "ENAM" },
  { "hit_reaction_end", "FNAM" },
  { "dismember_blood_art", "BNAM", 0, 4 },
  { "blood_material", "INAM", 0, 4 },
  { "cripple_blood_material", "JNAM", 0, 4 },
  { "meat_cap_texture_set", "CNAM", 0, 4 },
  { "collar_texture_set", "NAM2", 0, 4 },
  { "twist_variable_prefix", "DNAM" },
  { "damage_multiplier", "BPND", 0, 4 },
  { "explode_debris", "BPND", 4, 4 },
  { "explode_explosion", "BPND", 8, 4 },
  { "explode_debris_scale", "BPND", 12, 4 },
  { "sever_debris", "BPND", 16, 4 },
  { "sever_explosion", "BPND", 20, 4 },
  { "sever_debris_scale", "BPND", 24, 4 },
  { "cut_min", "BPND", 28, 4 },
  { "cut_max", "BPND", 32, 4 },
  { "cut_radius", "BPND", 36, 4 },
  { "gore_rotate_x", "BPND", 40, 4 },
  { "gore_rotate_y", "BPND", 44, 4 },
  { "cut_tessellation", "BPND", 48, 4 },
  { "sever_impact_dataset", "BPND", 52, 4 },
  { "explode_impact_dataset", "BPND", 56, 4 },
  { "limb_scale", "BPND", 60, 4 },
  { "severable", "BPND", 64, 1, 0x01 },
  { "hit_reaction", "BPND", 64, 1, 0x02 },
  { "hit_reaction_default", "BPND", 64, 1, 0x04 },
  { "explodable", "BPND", 64, 1, 0x08 },
  { "meat_cap_sever", "BPND", 64, 1, 0x10 },
  { "on_cripple", "BPND", 64, 1, 0x20 },
  { "absolute_chance", "BPND", 64, 1, 0x40 },
  { "show_cripple_geometry", "BPND", 64, 1, 0x80 },
  { "part_type", "BPND", 65, 1 },
  { "health_percent", "BPND", 66, 1 },
  { "actor_value_form", "BPND", 67, 4 },
  { "to_hit_chance", "BPND", 71, 1 },
  { "explode_chance", "BPND", 72, 1 },
  { "nonlethal_dismember_chance", "BPND", 73, 1 },
  { "sever_debris_count", "BPND", 74, 1 },
  { "explode_debris_count", "BPND", 75, 1 },
  { "sever_decal_count", "BPND", 76, 1 },
  { "explode_decal_count", "BPND", 77, 1 },
  { "geometry_segment", "BPND", 78, 1 },
  { "cripple_art_object", "BPND", 79, 4 },
  { "cripple_debris", "BPND", 83, 4 },
  { "cripple_explosion", "BPND", 87, 4 },
  { "cripple_impact_dataset", "BPND", 91, 4 },
  { "cripple_debris_scale", "BPND", 95, 4 },
  { "cripple_debris_count", "BPND", 99, 1 },
  { "cripple_decal_count", "BPND", 100, 1 },
  { NULL },
};

static const char fallout4_later_groups[] =
    "ADDNAVIFCAMSCPTHVTYPMATTIPCTIPDSARMAECZNLCTNMESGDOBJDFOBLGTMMUSCFSTPFSTSSMBNSMQNSMENDLBRMUST"
    "DLVWEQUPRELASCENASTPOTFTARTOMATOMOVTSNDRDUALSNCTSOPMCOLLCLFMREVBPKINRFGPAMDLLAYRCOBJOMODMSWP"
    "ZOOMINNRKSSMAECHSCCOAORUSCSNSTAGNOCMLENSGDRYOVIS";
/* clang-format on */

const HbxSchemaRows hbx_game_schemas[HBX_N_GAMES] = {
  /* Oblivion has no such record, but may be chosen for its names. */
  [HBX_GAME_OBLIVION] = { fallout_record, fallout_part, places, later_groups },
  [HBX_GAME_FALLOUT3] = { fallout_record, fallout_part, places, later_groups },
  [HBX_GAME_FALLOUTNV] = { fallout_record, fallout_part, places, later_groups,
                           .unnamed_parts = TRUE },
  [HBX_GAME_SKYRIM] = { skyrim_record, skyrim_part, places, later_groups },
  [HBX_GAME_SKYRIMSE] = { skyrim_record, skyrim_part, places, later_groups },
  [HBX_GAME_FALLOUT4] = { fallout4_record, fallout4_part, fallout4_places, fallout4_later_groups,
                          .unnamed_parts = TRUE, .marker_parts = TRUE, .bare_gore = TRUE },
};
