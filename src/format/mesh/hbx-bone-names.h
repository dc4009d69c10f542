/* What a ragdoll's bone names say about its biped parts, and about the creature. */
#pragma once

#include "hbx-game.h"

#define HBX_NO_LIMB (-1)
#define HBX_PART_BODY 2

/* The part, from 1 to 17 and so the same in every game, that a name such as "Bip01 L Thigh" or
 * "NPC L Thigh [LThg]" suggests, or in Fallout 4 "LLeg_Thigh". HBX_NO_LIMB for any other name, and
 * for NULL. */
int hbx_bone_suggest_part (HbxGame format, const char *name);

/* Whether such a bone may have @part: the suggestion, or on the trunk any of the trunk's parts,
 * since spines differ in length. TRUE when the name suggests nothing. */
gboolean hbx_bone_allows_part (HbxGame format, const char *name, int part);

/* The rest is a looser reading, for any naming scheme. It proposes, and judges nothing. */

typedef enum {
  HBX_REGION_UNKNOWN,
  HBX_REGION_TRUNK,
  HBX_REGION_NECK,
  HBX_REGION_HEAD,
  HBX_REGION_BRAIN,
  HBX_REGION_TAIL,
  HBX_REGION_ARM, /* From here on they are limbs. */
  HBX_REGION_LEG,
  HBX_REGION_WING,
} HbxRegion;

typedef enum {
  HBX_BODY_MIDDLE,
  HBX_BODY_LEFT,
  HBX_BODY_RIGHT,
} HbxBodySide;

typedef struct {
  HbxRegion region;
  HbxBodySide side;
  gboolean front; /* It is named as the front one of several. */
} HbxBonePlace;

/* From the words in a name such as "ElkLHumerus" or "Bip01 FrontRightWing01". */
HbxBonePlace hbx_bone_place_from_name (const char *name);

/* From a biped part, given by its name in the game's table. That may be NULL. */
HbxBonePlace hbx_bone_place_from_part (const char *name);
