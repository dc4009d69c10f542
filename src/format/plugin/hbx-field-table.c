#include <glib/gi18n.h>

#include "hbx-field.h"
#include "hbx-part-names.h"

/* clang-format off */
#define TEXT(signature) .kind = HBX_FIELD_TEXT, .subrecord = (signature)
#define BPND(type, at, bytes) .kind = (type), .subrecord = "BPND", .offset = (at), .size = (bytes)
#define FLAG(mask) BPND (HBX_FIELD_FLAG, 4, 1), .bit = (mask), .max = 1
#define FLOAT(at) BPND (HBX_FIELD_FLOAT, at, 4)
#define FORM_ID(at, signature) BPND (HBX_FIELD_FORM_ID, at, 4), .target = (signature)
#define U8(at) BPND (HBX_FIELD_INTEGER, at, 1), .max = G_MAXUINT8
#define I8(at) BPND (HBX_FIELD_INTEGER, at, 1), .min = G_MININT8, .max = G_MAXINT8
#define U16(at) BPND (HBX_FIELD_INTEGER, at, 2), .max = G_MAXUINT16
#define I32(at) BPND (HBX_FIELD_INTEGER, at, 4), .min = G_MININT32, .max = G_MAXINT32

static const HbxField record_fields[] = {
  { "form_id", .kind = HBX_FIELD_FORM_ID, .of_record = TRUE, .size = 4,
    .label = N_("Form ID"),
    .tooltip = N_("The number by which other records refer to this one. Its first two digits "
                  "tell which file the record comes from.") },
  { "editor_id", TEXT ("EDID"), .of_record = TRUE, .optional = TRUE,
    .label = N_("Editor ID"),
    .tooltip = N_("The record’s name in the game’s editor. Players never see it.") },
  { "model", TEXT ("MODL"), .of_record = TRUE, .optional = TRUE,
    .label = N_("Skeleton"),
    .tooltip = N_("The mesh whose bones the parts name, relative to the Meshes folder.") },
  { "ragdoll", .kind = HBX_FIELD_FORM_ID, .of_record = TRUE, .subrecord = "RAGA", .size = 4,
    .optional = TRUE, .absent_from = HBX_FAMILY_SKYRIM, .target = "RGDL",
    .label = N_("Ragdoll"),
    .tooltip = N_("The form ID of a ragdoll (RGDL) record, in Fallout only. Empty for none.") },
};

static const HbxField part_fields[] = {
  { "name", TEXT ("BPTN"), .optional = TRUE,
    .label = N_("Name"),
    .tooltip = N_("What the player sees this part called, as in VATS.") },
  { "pose_matching", TEXT ("PNAM"), .optional = TRUE, .absent_from = HBX_FAMILY_FALLOUT,
    .label = N_("Pose matching"),
    .tooltip = N_("A pose-matching file for this part, in Skyrim only. Most parts have none.") },
  { "node", TEXT ("BPNN"),
    .label = N_("Part node"),
    .tooltip = N_("The bone of the skeleton at which this part begins.") },
  { "vats_target", TEXT ("BPNT"),
    .label = N_("VATS target"),
    .tooltip = N_("The bone that VATS aims at.") },
  { "ik_start_node", TEXT ("BPNI"),
    .label = N_("IK start node"),
    .tooltip = N_("The first bone of the inverse kinematics chain. A path that begins with BASE, "
                  "or a lone underscore, means that no bone is chosen.") },
  { "limb_model", TEXT ("NAM1"),
    .label = N_("Limb replacement model"),
    .tooltip = N_("The mesh that takes the limb’s place once it is destroyed.") },
  { "gore_bone", TEXT ("NAM4"),
    .label = N_("Gore target bone"),
    .tooltip = N_("The bone that gore effects are attached to. A path that begins with BASE, or "
                  "a lone underscore, means that no bone is chosen.") },

  { "damage_multiplier", FLOAT (0), .initial = 1,
    .label = N_("Damage multiplier"),
    .tooltip = N_("Damage from a hit on this part is multiplied by this.") },
  { "severable", FLAG (0x01),
    .label = N_("Severable"),
    .tooltip = N_("The part can be cut off.") },
  { "ik_data", FLAG (0x02),
    .label = N_("IK data"),
    .tooltip = N_("The part uses inverse kinematics.") },
  { "ik_biped", FLAG (0x04),
    .label = N_("Biped data"),
    .tooltip = N_("The inverse kinematics chain is part of a biped.") },
  { "explodable", FLAG (0x08),
    .label = N_("Explodable"),
    .tooltip = N_("The part can be blown apart.") },
  { "ik_is_head", FLAG (0x10),
    .label = N_("Is head"),
    .tooltip = N_("Inverse kinematics treats this part as the head.") },
  { "ik_head_tracking", FLAG (0x20),
    .label = N_("Head tracking"),
    .tooltip = N_("The part turns towards what the actor is looking at.") },
  { "absolute_chance", FLAG (0x40),
    .label = N_("Absolute chance"),
    .tooltip = N_("The chance is used as it stands, without modifiers. xEdit ties this to the "
                  "to-hit chance, and the GECK wiki to the explosion chance.") },
  { "part_type", U8 (5), .get_name = hbx_part_type_get_name,
    .label = N_("Part type"),
    .tooltip = N_("The slot that this part fills, once in each record. It need not match the "
                  "anatomy: wings can use the arm slots.") },
  { "health_percent", U8 (6), .initial = 5, .unit = HBX_UNIT_PERCENT,
    .label = N_("Health"),
    .tooltip = N_("The part’s health, as a percentage of the actor’s.") },
  { "actor_value", I8 (7), .initial = -1, .get_name = hbx_actor_value_get_name,
    .label = N_("Actor value"),
    .tooltip = N_("The value that holds this part’s condition. VATS groups parts that share one.") },
  { "to_hit_chance", U8 (8), .initial = 100, .unit = HBX_UNIT_PERCENT,
    .label = N_("To-hit chance"),
    .tooltip = N_("The base chance of hitting this part in VATS.") },
  { "tracking_max_angle", FLOAT (20), .unit = HBX_UNIT_DEGREES,
    .label = N_("Tracking max angle"),
    .tooltip = N_("How far head tracking may turn the part, in degrees.") },

  { "explode_chance", U8 (9), .unit = HBX_UNIT_PERCENT,
    .label = N_("Explosion chance"),
    .tooltip = N_("The chance that the part explodes when it is destroyed.") },
  { "explode_debris_count", U16 (10),
    .label = N_("Explode debris count"),
    .tooltip = N_("How many pieces of debris fly when the part explodes.") },
  { "explode_debris", FORM_ID (12, "DEBR"),
    .label = N_("Explode debris"),
    .tooltip = N_("The debris (DEBR) record used when the part explodes; 0 for none.") },
  { "explode_explosion", FORM_ID (16, "EXPL"),
    .label = N_("Explode explosion"),
    .tooltip = N_("The explosion (EXPL) record played when the part explodes; 0 for none.") },
  { "explode_debris_scale", FLOAT (24), .initial = 1,
    .label = N_("Explode debris scale"),
    .tooltip = N_("The size of the debris when the part explodes; 1 is its own size.") },
  { "explode_impact_dataset", FORM_ID (72, "IPDS"),
    .label = N_("Explode impact data set"),
    .tooltip = N_("The impact data set (IPDS) for decals when the part explodes; 0 for none.") },
  { "explode_decal_count", U8 (77),
    .label = N_("Explode decal count"),
    .tooltip = N_("How many decals are left when the part explodes.") },

  { "sever_debris_count", I32 (28),
    .label = N_("Sever debris count"),
    .tooltip = N_("How many pieces of debris fly when the part is cut off.") },
  { "sever_debris", FORM_ID (32, "DEBR"),
    .label = N_("Sever debris"),
    .tooltip = N_("The debris (DEBR) record used when the part is cut off; 0 for none.") },
  { "sever_explosion", FORM_ID (36, "EXPL"),
    .label = N_("Sever explosion"),
    .tooltip = N_("The explosion (EXPL) record played when the part is cut off; 0 for none.") },
  { "sever_debris_scale", FLOAT (40), .initial = 1,
    .label = N_("Sever debris scale"),
    .tooltip = N_("The size of the debris when the part is cut off; 1 is its own size.") },
  { "sever_impact_dataset", FORM_ID (68, "IPDS"),
    .label = N_("Sever impact data set"),
    .tooltip = N_("The impact data set (IPDS) for decals when the part is cut off; 0 for none.") },
  { "sever_decal_count", U8 (76),
    .label = N_("Sever decal count"),
    .tooltip = N_("How many decals are left when the part is cut off.") },

  { "gore_translate_x", FLOAT (44),
    .label = N_("Gore offset X"),
    .tooltip = N_("Moves gore effects along the target bone’s X axis, in game units.") },
  { "gore_translate_y", FLOAT (48),
    .label = N_("Gore offset Y"),
    .tooltip = N_("Moves gore effects along the target bone’s Y axis, in game units.") },
  { "gore_translate_z", FLOAT (52),
    .label = N_("Gore offset Z"),
    .tooltip = N_("Moves gore effects along the target bone’s Z axis, in game units.") },
  { "gore_rotate_x", FLOAT (56), .unit = HBX_UNIT_RADIANS,
    .label = N_("Gore rotation X"),
    .tooltip = N_("Turns gore effects about the target bone’s X axis, in degrees.") },
  { "gore_rotate_y", FLOAT (60), .unit = HBX_UNIT_RADIANS,
    .label = N_("Gore rotation Y"),
    .tooltip = N_("Turns gore effects about the target bone’s Y axis, in degrees.") },
  { "gore_rotate_z", FLOAT (64), .unit = HBX_UNIT_RADIANS,
    .label = N_("Gore rotation Z"),
    .tooltip = N_("Turns gore effects about the target bone’s Z axis, in degrees.") },
  { "limb_scale", FLOAT (80), .initial = 1,
    .label = N_("Limb replacement scale"),
    .tooltip = N_("The size of the limb replacement model; 1 is its own size.") },
};
/* clang-format on */

const HbxField *
hbx_record_fields (gsize *count)
{
  *count = G_N_ELEMENTS (record_fields);
  return record_fields;
}

const HbxField *
hbx_part_fields (gsize *count)
{
  *count = G_N_ELEMENTS (part_fields);
  return part_fields;
}

const HbxField *
hbx_field_find (const char *key)
{
  g_autofree char *wanted = g_strdelimit (g_strdup (key), "-", '_');

  for (gsize i = 0; i < G_N_ELEMENTS (record_fields); i++)
    if (g_str_equal (record_fields[i].key, wanted))
      return &record_fields[i];
  for (gsize i = 0; i < G_N_ELEMENTS (part_fields); i++)
    if (g_str_equal (part_fields[i].key, wanted))
      return &part_fields[i];
  return NULL;
}
