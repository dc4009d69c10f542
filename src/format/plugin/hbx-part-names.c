#include "hbx-part-names.h"

#include <string.h>

#include "hbx-text.h"

#define NAME_AT(table, value)                                                                      \
  ((value) >= 0 && (gsize) (value) < G_N_ELEMENTS (table) ? (table)[value] : NULL)

/* clang-format off */
static const char *const fallout_part_types[] = {
  "Torso", "Head 1", "Head 2", "Left Arm 1", "Left Arm 2", "Right Arm 1", "Right Arm 2",
  "Left Leg 1", "Left Leg 2", "Left Leg 3", "Right Leg 1", "Right Leg 2", "Right Leg 3", "Brain",
  "Weapon",
};

static const char *const skyrim_part_types[] = {
  "Torso", "Head", "Eye", "LookAt", "Fly Grab", "Saddle",
};

static const char *const fallout4_part_types[] = {
  "Torso", "Head 1", "Eye", "LookAt", "Fly Grab", "Head 2", "Left Arm 1", "Left Arm 2",
  "Right Arm 1", "Right Arm 2", "Left Leg 1", "Left Leg 2", "Left Leg 3", "Right Leg 1",
  "Right Leg 2", "Right Leg 3", "Brain", "Weapon", "Root", "COM", "Pelvis", "Camera", "Offset Root",
  "Left Foot", "Right Foot", "Face Target Source",
};

/* By their editor IDs. */
static const struct {
  int form_id;
  const char *name;
} fallout4_actor_values[] = {
  { 0, "None" }, { 0x36C, "PerceptionCondition" }, { 0x36D, "EnduranceCondition" },
  { 0x36E, "LeftAttackCondition" }, { 0x36F, "RightAttackCondition" },
  { 0x370, "LeftMobilityCondition" }, { 0x371, "RightMobilityCondition" },
  { 0x372, "BrainCondition" }, { 0x373, "AvailableCondition1" }, { 0x374, "AvailableCondition2" },
  { 0x375, "AvailableCondition3" }, { 0x2CA, "AttackConditionAlt1" },
  { 0x2CB, "AttackConditionAlt2" }, { 0x2CF, "AttackConditionAlt3" },
};

static const char *const fallout_actor_values[] = {
  "Aggression", "Confidence", "Energy", "Responsibility", "Mood", "Strength", "Perception",
  "Endurance", "Charisma", "Intelligence", "Agility", "Luck", "Action Points", "Carry Weight",
  "Critical Chance", "Heal Rate", "Health", "Melee Damage", "Damage Resistance",
  "Poison Resistance", "Rad Resistance", "Speed Multiplier", "Fatigue", "Karma", "XP",
  "Perception Condition", "Endurance Condition", "Left Attack Condition", "Right Attack Condition",
  "Left Mobility Condition", "Right Mobility Condition", "Brain Condition", "Barter", "Big Guns",
  "Energy Weapons", "Explosives", "Lockpick", "Medicine", "Melee Weapons", "Repair", "Science",
  "Small Guns", "Sneak", "Speech", "Throwing", "Unarmed", "Inventory Weight", "Paralysis",
  "Invisibility", "Chameleon", "Night Eye", "Detect Life Range", "Fire Resistance",
  "Water Breathing", "Rad Level", "Bloody Mess", "Unarmed Damage", "Assistance",
  "Electric Resistance", "Frost Resistance", "Energy Resistance", "EMP Resistance", "Variable01",
  "Variable02", "Variable03", "Variable04", "Variable05", "Variable06", "Variable07", "Variable08",
  "Variable09", "Variable10", "Ignore Negative Effects",
};

/* Where New Vegas differs from Fallout 3. */
static const char *const new_vegas_actor_values[] = {
  [41] = "Guns",
  [44] = "Survival",
  [51] = "Turbo",
  [72] = "Ignore Crippled Limbs", "Dehydration", "Hunger", "Sleep Deprivation", "Damage Threshold",
};

static const char *const skyrim_actor_values[] = {
  "Aggression", "Confidence", "Energy", "Morality", "Mood", "Assistance", "One-Handed",
  "Two-Handed", "Archery", "Block", "Smithing", "Heavy Armor", "Light Armor", "Pickpocket",
  "Lockpicking", "Sneak", "Alchemy", "Speech", "Alteration", "Conjuration", "Destruction",
  "Illusion", "Restoration", "Enchanting", "Health", "Magicka", "Stamina", "Heal Rate",
  "Magicka Rate", "Stamina Rate", "Speed Mult", "Inventory Weight", "Carry Weight",
  "Critical Chance", "Melee Damage", "Unarmed Damage", "Mass", "Voice Points", "Voice Rate",
  "Damage Resist", "Poison Resist", "Resist Fire", "Resist Shock", "Resist Frost", "Resist Magic",
  "Resist Disease",
  [53] = "Paralysis", "Invisibility", "Night Eye", "Detect Life Range", "Water Breathing",
  "Water Walking",
  [60] = "Fame", "Infamy", "Jumping Bonus", "Ward Power", "Right Item Charge", "Armor Perks",
  "Shield Perks", "Ward Deflection", "Variable01", "Variable02", "Variable03", "Variable04",
  "Variable05", "Variable06", "Variable07", "Variable08", "Variable09", "Variable10",
  "Bow Speed Bonus", "Favor Active", "Favors Per Day", "Favors Per Day Timer", "Left Item Charge",
  "Absorb Chance", "Blindness", "Weapon Speed Mult", "Shout Recovery Mult", "Bow Stagger Bonus",
  "Telekinesis", "Favor Points Bonus", "Last Bribed Intimidated", "Last Flattered",
  "Movement Noise Mult", "Bypass Vendor Stolen Check", "Bypass Vendor Keyword Check",
  "Waiting For Player", "One-Handed Modifier", "Two-Handed Modifier", "Marksman Modifier",
  "Block Modifier", "Smithing Modifier", "Heavy Armor Modifier", "Light Armor Modifier",
  "Pickpocket Modifier", "Lockpicking Modifier", "Sneaking Modifier", "Alchemy Modifier",
  "Speechcraft Modifier", "Alteration Modifier", "Conjuration Modifier", "Destruction Modifier",
  "Illusion Modifier", "Restoration Modifier", "Enchanting Modifier", "One-Handed Skill Advance",
  "Two-Handed Skill Advance", "Marksman Skill Advance", "Block Skill Advance",
  "Smithing Skill Advance", "Heavy Armor Skill Advance", "Light Armor Skill Advance",
  "Pickpocket Skill Advance", "Lockpicking Skill Advance", "Sneaking Skill Advance",
  "Alchemy Skill Advance", "Speechcraft Skill Advance", "Alteration Skill Advance",
  "Conjuration Skill Advance",
};
/* clang-format on */

const char *
hbx_part_type_get_name (HbxGame game, int value)
{
  if (hbx_game_get_family (game) == HBX_FAMILY_SKYRIM)
    return NAME_AT (skyrim_part_types, value);
  if (hbx_game_get_family (game) == HBX_FAMILY_FALLOUT4)
    return NAME_AT (fallout4_part_types, value);
  return value == G_MAXUINT8 ? "None" : NAME_AT (fallout_part_types, value);
}

const char *
hbx_actor_value_get_name (HbxGame game, int value)
{
  const char *name = game == HBX_GAME_FALLOUTNV ? NAME_AT (new_vegas_actor_values, value) : NULL;

  if (value == -1)
    return "None";
  if (hbx_game_get_family (game) == HBX_FAMILY_SKYRIM)
    return NAME_AT (skyrim_actor_values, value);
  return name != NULL ? name : NAME_AT (fallout_actor_values, value);
}

const char *
hbx_actor_value_form_get_name (HbxGame game, int form_id)
{
  for (gsize i = 0; i < G_N_ELEMENTS (fallout4_actor_values); i++)
    if (fallout4_actor_values[i].form_id == form_id)
      return fallout4_actor_values[i].name;
  return NULL;
}

gboolean
hbx_actor_value_form_parse (const char *text, HbxGame game, gint64 *form_id, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (fallout4_actor_values); i++) {
    if (hbx_text_same_name (text, fallout4_actor_values[i].name)) {
      *form_id = fallout4_actor_values[i].form_id;
      return TRUE;
    }
  }
  return FALSE;
}

char *
hbx_part_type_dup_usual_name (HbxGame game, int value)
{
  const char *name = value != G_MAXUINT8 ? hbx_part_type_get_name (game, value) : NULL;

  return name != NULL ? g_strchomp (g_strndup (name, strcspn (name, "123"))) : g_strdup ("");
}

/* Each is for the types after the run before it. */
typedef struct {
  int last_type;
  HbxUsualPart usual;
} Run;

/* The commonest in a sample of New Vegas parts. That had no weapon, which takes a limb's numbers
 * and no condition. */
static const Run fallout_runs[] = {
  { 0, { 1, 60, 60, 26 } },            /* torso */
  { 2, { 2, 40, 30, 25 } },            /* heads */
  { 4, { 0.75F, 40, 45, 27 } },        /* left arms */
  { 6, { 0.75F, 40, 45, 28 } },        /* right arms */
  { 9, { 0.75F, 40, 50, 29 } },        /* left legs */
  { 12, { 0.75F, 40, 50, 30 } },       /* right legs */
  { 13, { 1, 15, 15, 31 } },           /* brain */
  { G_MAXINT, { 0.75F, 40, 45, -1 } }, /* weapon */
};

/* The only sample is one mod's balance, so every type starts with numbers that are common there. */
static const Run fallout4_runs[] = {
  { 0, { 1, 35, 50, 0x36D } },    /* torso */
  { 1, { 1, 35, 50, 0x36C } },    /* first head */
  { 4, { 1, 35, 50, 0 } },        /* eye, look-at and grab */
  { 5, { 1, 35, 50, 0x36C } },    /* second head */
  { 7, { 1, 35, 50, 0x36E } },    /* left arms */
  { 9, { 1, 35, 50, 0x36F } },    /* right arms */
  { 12, { 1, 35, 50, 0x370 } },   /* left legs */
  { 15, { 1, 35, 50, 0x371 } },   /* right legs */
  { 16, { 1, 35, 50, 0x372 } },   /* brain */
  { 22, { 1, 35, 50, 0 } },       /* weapon to offset root */
  { 23, { 1, 35, 50, 0x370 } },   /* left foot */
  { 24, { 1, 35, 50, 0x371 } },   /* right foot */
  { G_MAXINT, { 1, 35, 50, 0 } }, /* face target */
};

const HbxUsualPart *
hbx_part_type_get_usual (HbxGame game, int value)
{
  static const Run *const runs[HBX_N_FAMILIES] = {
    [HBX_FAMILY_FALLOUT] = fallout_runs,
    [HBX_FAMILY_FALLOUT4] = fallout4_runs,
  };
  const Run *run = runs[hbx_game_get_family (game)];

  while (run != NULL && run->last_type < value)
    run++;
  return run != NULL ? &run->usual : NULL;
}
