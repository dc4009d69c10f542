/* What a ragdoll's bone names say about its biped parts. */
#pragma once

#include <glib.h>

#define HBX_NO_LIMB (-1)
#define HBX_PART_BODY 2

/* The part, from 1 to 17 and so the same in every game, that a name such as "Bip01 L Thigh" or
 * "NPC L Thigh [LThg]" suggests. HBX_NO_LIMB for any other name, and for NULL. */
int hbx_bone_suggest_part (const char *name);

/* Whether such a bone may have @part: the suggestion, or on the trunk any of the trunk's parts,
 * since spines differ in length. TRUE when the name suggests nothing. */
gboolean hbx_bone_allows_part (const char *name, int part);
