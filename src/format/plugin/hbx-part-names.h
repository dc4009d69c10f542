/* What each game calls a body part's type and actor value. The names come from HbxNameFunc. */
#pragma once

#include "hbx-game.h"

/* Fallout's limb conditions, which real parts use: offer them first. */
#define HBX_ACTOR_VALUE_FIRST_LIMB 25
#define HBX_ACTOR_VALUE_LAST_LIMB 31

/* From 0 to 255. */
const char *hbx_part_type_get_name (HbxGame game, int value);
/* From -128 to 127; -1 is "None". */
const char *hbx_actor_value_get_name (HbxGame game, int value);
/* Where the actor value is a form ID: the engine's own that parts use, and "None" for 0. */
const char *hbx_actor_value_form_get_name (HbxGame game, int form_id);
/* Takes one of those names in any case and spacing. Other text sets no error, since it is read as a
 * form ID next. */
gboolean hbx_actor_value_form_parse (const char *text, HbxGame game, gint64 *form_id,
                                     GError **error);

/* What to call a part of this type: "Left Arm" for Left Arm 2. It is "" for a type with no name. */
char *hbx_part_type_dup_usual_name (HbxGame game, int value);

/* The numbers that a new part starts with. */
typedef struct {
  float damage_multiplier;
  int health_percent, to_hit_chance, actor_value;
} HbxUsualPart;

/* NULL where the field table's own, which are Skyrim's, apply. */
const HbxUsualPart *hbx_part_type_get_usual (HbxGame game, int value);
