#include "hbx-part-fields.h"

#include <glib/gi18n.h>

#include "hbx-part-names.h"

/* clang-format off */
#define TEXT .kind = HBX_FIELD_TEXT
#define FLAG .kind = HBX_FIELD_FLAG, .max = 1
#define FLOAT .kind = HBX_FIELD_FLOAT
#define FORM_ID(signature) .kind = HBX_FIELD_FORM_ID, .max = G_MAXUINT32, .target = (signature)
#define U8 .kind = HBX_FIELD_INTEGER, .max = G_MAXUINT8
#define I8 .kind = HBX_FIELD_INTEGER, .min = G_MININT8, .max = G_MAXINT8
#define U16 .kind = HBX_FIELD_INTEGER, .max = G_MAXUINT16
#define I32 .kind = HBX_FIELD_INTEGER, .min = G_MININT32, .max = G_MAXINT32
#define U32 .kind = HBX_FIELD_INTEGER, .max = G_MAXUINT32
#define OF_RECORD .owner = HBX_OWNER_RECORD
#define DERIVED .derived = TRUE, .read_only = N_ ("this selects parts, and cannot be set")

static const HbxField fields[] = {
  { "form_id", FORM_ID (NULL), OF_RECORD,
    .read_only = N_ ("a record’s form ID cannot be changed, since other records refer to it"),
    .label = N_("Form ID"),
    .tooltip = N_("The number by which other records refer to this one. Its first two digits "
                  "tell which file the record comes from.") },
  { "editor_id", TEXT, OF_RECORD, .optional = TRUE,
    .label = N_("Editor ID"),
    .tooltip = N_("The record’s name in the game’s editor. Players never see it.") },
  { "model", TEXT, OF_RECORD, .optional = TRUE, .is_model = TRUE,
    .label = N_("Skeleton"),
    .tooltip = N_("The mesh whose bones the parts name, relative to the Meshes folder.") },
  { "ragdoll", FORM_ID ("RGDL"), OF_RECORD, .optional = TRUE,
    .label = N_("Ragdoll"),
    .tooltip = N_("The form ID of a ragdoll (RGDL) record, in Fallout 3 and New Vegas only. Empty "
                  "for none.") },
  { "material_swap", FORM_ID ("MSWP"), OF_RECORD, .optional = TRUE,
    .label = N_("Material swap"),
    .tooltip = N_("The material swap (MSWP) of the record’s mesh. Skeletons seldom have one.") },
  { "deleted", FLAG, OF_RECORD, DERIVED },

  { "part", U32, DERIVED, .unlisted = TRUE },
  { "name", TEXT, .optional = TRUE,
    .label = N_("Name"),
    .tooltip = N_("What the player sees this part called, as in VATS.") },
  { "name_id", U32, DERIVED },
  { "pose_matching", TEXT, .optional = TRUE,
    .label = N_("Pose matching"),
    .tooltip = N_("A pose-matching file for this part, in Skyrim only. Most parts have none.") },
  { "node", TEXT, .bone = HBX_BONE_NEEDED,
    .label = N_("Node"),
    .tooltip = N_("The bone of the skeleton at which this part begins.") },
  { "vats_target", TEXT, .bone = HBX_BONE_NEEDED,
    .label = N_("VATS target"),
    .tooltip = N_("The bone that VATS aims at.") },
  { "ik_start_node", TEXT, .bone = HBX_BONE_OCCASIONAL,
    .label = N_("IK start node"),
    .tooltip = N_("The first bone of the inverse kinematics chain. A path that begins with BASE, "
                  "or a lone underscore, means that no bone is chosen.") },
  { "limb_model", TEXT, .is_model = TRUE,
    .label = N_("Limb replacement model"),
    .tooltip = N_("The mesh that takes the limb’s place once it is destroyed.") },
  { "gore_bone", TEXT, .bone = HBX_BONE_OCCASIONAL,
    .label = N_("Gore target bone"),
    .tooltip = N_("The bone that gore effects are attached to. A path that begins with BASE, or "
                  "a lone underscore, means that no bone is chosen.") },
  { "hit_reaction_start", TEXT, .optional = TRUE, .bone = HBX_BONE_OCCASIONAL,
    .label = N_("Hit reaction start"),
    .tooltip = N_("The first bone of the chain that flinches at a hit. A path that begins with "
                  "BASE means that no bone is chosen.") },
  { "hit_reaction_end", TEXT, .optional = TRUE, .bone = HBX_BONE_OCCASIONAL,
    .label = N_("Hit reaction end"),
    .tooltip = N_("The last bone of the chain that flinches at a hit. A path that begins with "
                  "BASE means that no bone is chosen.") },
  { "twist_variable_prefix", TEXT, .optional = TRUE,
    .label = N_("Twist variable prefix"),
    .tooltip = N_("How the names of this part’s twist variables in the animation begin. Most "
                  "parts have none.") },

  { "damage_multiplier", FLOAT, .initial = 1,
    .label = N_("Damage multiplier"),
    .tooltip = N_("Damage from a hit on this part is multiplied by this.") },
  { "severable", FLAG,
    .label = N_("Severable"),
    .tooltip = N_("The part can be cut off.") },
  { "ik_data", FLAG,
    .label = N_("IK data"),
    .tooltip = N_("The part uses inverse kinematics.") },
  { "ik_biped", FLAG,
    .label = N_("Biped data"),
    .tooltip = N_("The inverse kinematics chain is part of a biped.") },
  { "explodable", FLAG,
    .label = N_("Explodable"),
    .tooltip = N_("The part can be blown apart.") },
  { "ik_is_head", FLAG,
    .label = N_("Is head"),
    .tooltip = N_("Inverse kinematics treats this part as the head.") },
  { "ik_head_tracking", FLAG,
    .label = N_("Head tracking"),
    .tooltip = N_("The part turns towards what the actor is looking at.") },
  { "absolute_chance", FLAG,
    .label = N_("Absolute chance"),
    .tooltip = N_("The chance is used as it stands, without modifiers. xEdit ties this to the "
                  "to-hit chance, and the GECK wiki to the explosion chance.") },
  { "hit_reaction", FLAG,
    .label = N_("Hit reaction"),
    .tooltip = N_("The part flinches when it is hit.") },
  { "hit_reaction_default", FLAG,
    .label = N_("Default hit reaction"),
    .tooltip = N_("This is the actor’s default hit reaction.") },
  { "meat_cap_sever", FLAG,
    .label = N_("Meat cap on sever"),
    .tooltip = N_("A cut is covered with a meat cap.") },
  { "on_cripple", FLAG,
    .label = N_("On cripple"),
    .tooltip = N_("The part has effects of its own when it is crippled.") },
  { "show_cripple_geometry", FLAG,
    .label = N_("Show cripple geometry"),
    .tooltip = N_("The mesh’s crippled look is shown once the part is crippled.") },
  { "part_type", U8, .get_name = hbx_part_type_get_name,
    .label = N_("Part type"),
    .tooltip = N_("The slot that this part fills, once in each record. It need not match the "
                  "anatomy: wings can use the arm slots.") },
  { "part_type_name", TEXT, DERIVED, .spells = "part_type" },
  { "health_percent", U8, .initial = 5, .unit = HBX_UNIT_PERCENT,
    .label = N_("Health"),
    .tooltip = N_("The part’s health, as a percentage of the actor’s.") },
  { "actor_value", I8, .initial = -1, .get_name = hbx_actor_value_get_name,
    .label = N_("Actor value"),
    .tooltip = N_("The value that holds this part’s condition. VATS groups parts that share one.") },
  { "actor_value_name", TEXT, DERIVED, .spells = "actor_value" },
  { "actor_value_form", FORM_ID ("AVIF"), .get_name = hbx_actor_value_form_get_name,
    .parse = hbx_actor_value_form_parse,
    .label = N_("Actor value"),
    .tooltip = N_("The actor value (AVIF) that holds this part’s condition; 0 for none.") },
  { "actor_value_form_name", TEXT, DERIVED, .spells = "actor_value_form" },
  { "to_hit_chance", U8, .initial = 100, .unit = HBX_UNIT_PERCENT,
    .label = N_("To-hit chance"),
    .tooltip = N_("The base chance of hitting this part in VATS.") },
  { "tracking_max_angle", FLOAT, .unit = HBX_UNIT_DEGREES,
    .label = N_("Tracking max angle"),
    .tooltip = N_("How far head tracking may turn the part, in degrees.") },
  { "nonlethal_dismember_chance", U8, .unit = HBX_UNIT_PERCENT,
    .label = N_("Non-lethal dismember chance"),
    .tooltip = N_("The chance that the part comes off while the actor lives.") },
  { "geometry_segment", U8, .unit = HBX_UNIT_ID,
    .label = N_("Geometry segment"),
    .tooltip = N_("The segment of the actor’s mesh that belongs to this part.") },

  { "explode_chance", U8, .unit = HBX_UNIT_PERCENT,
    .label = N_("Explosion chance"),
    .tooltip = N_("The chance that the part explodes when it is destroyed.") },
  { "explode_debris_count", U16,
    .label = N_("Explode debris count"),
    .tooltip = N_("How many pieces of debris fly when the part explodes.") },
  { "explode_debris", FORM_ID ("DEBR"),
    .label = N_("Explode debris"),
    .tooltip = N_("The debris (DEBR) record used when the part explodes; 0 for none.") },
  { "explode_explosion", FORM_ID ("EXPL"),
    .label = N_("Explode explosion"),
    .tooltip = N_("The explosion (EXPL) record played when the part explodes; 0 for none.") },
  { "explode_debris_scale", FLOAT, .initial = 1,
    .label = N_("Explode debris scale"),
    .tooltip = N_("The size of the debris when the part explodes; 1 is its own size.") },
  { "explode_impact_dataset", FORM_ID ("IPDS"),
    .label = N_("Explode impact data set"),
    .tooltip = N_("The impact data set (IPDS) for decals when the part explodes; 0 for none.") },
  { "explode_decal_count", U8,
    .label = N_("Explode decal count"),
    .tooltip = N_("How many decals are left when the part explodes.") },

  { "sever_debris_count", I32,
    .label = N_("Sever debris count"),
    .tooltip = N_("How many pieces of debris fly when the part is cut off.") },
  { "sever_debris", FORM_ID ("DEBR"),
    .label = N_("Sever debris"),
    .tooltip = N_("The debris (DEBR) record used when the part is cut off; 0 for none.") },
  { "sever_explosion", FORM_ID ("EXPL"),
    .label = N_("Sever explosion"),
    .tooltip = N_("The explosion (EXPL) record played when the part is cut off; 0 for none.") },
  { "sever_debris_scale", FLOAT, .initial = 1,
    .label = N_("Sever debris scale"),
    .tooltip = N_("The size of the debris when the part is cut off; 1 is its own size.") },
  { "sever_impact_dataset", FORM_ID ("IPDS"),
    .label = N_("Sever impact data set"),
    .tooltip = N_("The impact data set (IPDS) for decals when the part is cut off; 0 for none.") },
  { "sever_decal_count", U8,
    .label = N_("Sever decal count"),
    .tooltip = N_("How many decals are left when the part is cut off.") },

  { "cripple_debris_count", U8,
    .label = N_("Cripple debris count"),
    .tooltip = N_("How many pieces of debris fly when the part is crippled.") },
  { "cripple_debris", FORM_ID ("DEBR"),
    .label = N_("Cripple debris"),
    .tooltip = N_("The debris (DEBR) record used when the part is crippled; 0 for none.") },
  { "cripple_explosion", FORM_ID ("EXPL"),
    .label = N_("Cripple explosion"),
    .tooltip = N_("The explosion (EXPL) record played when the part is crippled; 0 for none.") },
  { "cripple_debris_scale", FLOAT, .initial = 1,
    .label = N_("Cripple debris scale"),
    .tooltip = N_("The size of the debris when the part is crippled; 1 is its own size.") },
  { "cripple_impact_dataset", FORM_ID ("IPDS"),
    .label = N_("Cripple impact data set"),
    .tooltip = N_("The impact data set (IPDS) for decals when the part is crippled; 0 for none.") },
  { "cripple_decal_count", U8,
    .label = N_("Cripple decal count"),
    .tooltip = N_("How many decals are left when the part is crippled.") },
  { "cripple_art_object", FORM_ID ("ARTO"),
    .label = N_("Cripple art object"),
    .tooltip = N_("The art object (ARTO) shown when the part is crippled; 0 for none.") },

  { "cut_min", FLOAT,
    .label = N_("Cut minimum"),
    .tooltip = N_("It is not known what this number does.") },
  { "cut_max", FLOAT,
    .label = N_("Cut maximum"),
    .tooltip = N_("It is not known what this number does.") },
  { "cut_radius", FLOAT,
    .label = N_("Cut radius"),
    .tooltip = N_("It is not known what this number does.") },
  { "cut_tessellation", FLOAT,
    .label = N_("Cut tessellation"),
    .tooltip = N_("It is not known what this number does.") },

  { "gore_translate_x", FLOAT,
    .label = N_("Gore offset X"),
    .tooltip = N_("Moves gore effects along the target bone’s X axis, in game units.") },
  { "gore_translate_y", FLOAT,
    .label = N_("Gore offset Y"),
    .tooltip = N_("Moves gore effects along the target bone’s Y axis, in game units.") },
  { "gore_translate_z", FLOAT,
    .label = N_("Gore offset Z"),
    .tooltip = N_("Moves gore effects along the target bone’s Z axis, in game units.") },
  { "gore_rotate_x", FLOAT, .unit = HBX_UNIT_RADIANS,
    .label = N_("Gore rotation X"),
    .tooltip = N_("Turns gore effects about the target bone’s X axis, in degrees.") },
  { "gore_rotate_y", FLOAT, .unit = HBX_UNIT_RADIANS,
    .label = N_("Gore rotation Y"),
    .tooltip = N_("Turns gore effects about the target bone’s Y axis, in degrees.") },
  { "gore_rotate_z", FLOAT, .unit = HBX_UNIT_RADIANS,
    .label = N_("Gore rotation Z"),
    .tooltip = N_("Turns gore effects about the target bone’s Z axis, in degrees.") },
  { "limb_scale", FLOAT, .initial = 1,
    .label = N_("Limb replacement scale"),
    .tooltip = N_("The size of the limb replacement model; 1 is its own size.") },

  { "dismember_blood_art", FORM_ID ("ARTO"), .optional = TRUE,
    .label = N_("Dismember blood art"),
    .tooltip = N_("The art object (ARTO) for the blood of a lost limb. Empty for none.") },
  { "blood_material", FORM_ID ("MATT"), .optional = TRUE,
    .label = N_("Blood material"),
    .tooltip = N_("The material type (MATT) that chooses the effect of a hit. Empty for none.") },
  { "cripple_blood_material", FORM_ID ("MATT"), .optional = TRUE,
    .label = N_("Cripple blood material"),
    .tooltip = N_("The material type (MATT) that takes over once the part is crippled. Empty for "
                  "none.") },
  { "meat_cap_texture_set", FORM_ID ("TXST"), .optional = TRUE,
    .label = N_("Meat cap textures"),
    .tooltip = N_("The texture set (TXST) of the cap that covers a cut. Empty for none.") },
  { "collar_texture_set", FORM_ID ("TXST"), .optional = TRUE,
    .label = N_("Collar textures"),
    .tooltip = N_("The texture set (TXST) of the collar around a cut. Empty for none.") },
};
/* clang-format on */

const HbxField *const *
hbx_bptd_fields (void)
{
  static const HbxField *const *list;

  return hbx_fields_list_once (&list, fields, sizeof fields[0], G_N_ELEMENTS (fields));
}

const HbxField *
hbx_bptd_find_field (const char *key)
{
  return hbx_fields_find (hbx_bptd_fields (), key);
}

guint
hbx_bptd_field_get_index (const HbxField *field)
{
  return field - fields;
}
