#include "hbx-bone-names.h"

#include <string.h>

enum {
  HEAD = 1,
  BODY = HBX_PART_BODY,
  SPINE1,
  SPINE2,
  TAIL = 17
};

/* From a left limb to the right one. */
#define RIGHT_SIDE 6

typedef struct {
  const char *word;
  int part;
  gboolean numbered; /* also with any number after it: "Tail2", "L Calf 01" */
} Bone;

static const Bone trunk[] = {
  { "Head", HEAD },       { "Pelvis", BODY }, { "NonAccum", BODY }, { "COM", BODY },
  { "Spine", BODY },      { "Spine0", BODY }, { "Spine1", SPINE1 }, { "Spine2", SPINE2 },
  { "Tail", TAIL, TRUE }, { NULL },
};

static const Bone fallout4_trunk[] = {
  { "HEAD", HEAD },     { "COM", BODY },     { "SPINE1", BODY },
  { "SPINE2", SPINE1 }, { "Chest", SPINE2 }, { NULL },
};

static const Bone left_limbs[] = {
  { "UpperArm", 5, TRUE },
  { "Forearm", 6, TRUE },
  { "Hand", 7, TRUE },
  { "Thigh", 8, TRUE },
  { "Calf", 9, TRUE },
  { "Foot", 10, TRUE },
  { NULL },
};

/* What follows @word, or NULL. */
static const char *
skip (const char *text, const char *word)
{
  return g_ascii_strncasecmp (text, word, strlen (word)) == 0 ? text + strlen (word) : NULL;
}

static int
find (const Bone *bone, const char *text, int side)
{
  for (; bone->word != NULL; bone++) {
    const char *rest = skip (text, bone->word);

    if (rest == NULL)
      continue;
    rest += strspn (rest, bone->numbered ? " 0123456789" : " ");
    if (*rest == '\0' || *rest == '[')
      return bone->part + side;
  }
  return HBX_NO_LIMB;
}

/* Skyrim's creatures have such names too, but not the parts that go with them here. */
static int
suggest_in_fallout4 (const char *name)
{
  int side = *name == 'R' ? RIGHT_SIDE : 0;

  if ((*name == 'L' || *name == 'R') &&
      (skip (name + 1, "Arm_") != NULL || skip (name + 1, "Leg_") != NULL))
    return find (left_limbs, strchr (name, '_') + 1, side);
  return find (fallout4_trunk, name, 0);
}

int
hbx_bone_suggest_part (HbxGame format, const char *name)
{
  const char *rest;

  if (name == NULL)
    return HBX_NO_LIMB;
  if (hbx_game_get_family (format) == HBX_FAMILY_FALLOUT4)
    return suggest_in_fallout4 (name);
  if ((rest = skip (name, "Bip")) != NULL)
    rest += strspn (rest, "0123456789");
  else
    rest = skip (name, "NPC");
  if (rest == NULL || *rest++ != ' ')
    return HBX_NO_LIMB;
  if (skip (rest, "L ") != NULL)
    return find (left_limbs, rest + 2, 0);
  if (skip (rest, "R ") != NULL)
    return find (left_limbs, rest + 2, RIGHT_SIDE);
  return find (trunk, rest, 0);
}

gboolean
hbx_bone_allows_part (HbxGame format, const char *name, int part)
{
  int suggested = hbx_bone_suggest_part (format, name);

  if (suggested >= BODY && suggested <= SPINE2)
    return part >= BODY && part <= SPINE2;
  return suggested == HBX_NO_LIMB || suggested == part;
}

/* Of two words in one name, the one in the earlier row decides: "LFrontLegShoulderblade" is in the
 * trunk, and "LWingFinger" in a wing. Each word stands between spaces. */
static const struct {
  HbxRegion region;
  const char *words;
} regions[] = {
  { HBX_REGION_TRUNK, " clavicle collarbone scapula shoulder shoulderblade pauldron " },
  { HBX_REGION_WING, " wing wings " },
  { HBX_REGION_LEG, " leg legs foreleg frontleg hindleg backleg rearleg thigh calf shin knee femur "
                    "tibia " },
  { HBX_REGION_ARM, " arm upperarm forearm hand humerus radius elbow wrist claw pincer " },
  { HBX_REGION_LEG, " foot ankle hoof paw " },
  { HBX_REGION_BRAIN, " brain " },
  { HBX_REGION_HEAD, " head skull scull " },
  { HBX_REGION_NECK, " neck " },
  { HBX_REGION_TAIL, " tail stinger " },
  { HBX_REGION_TRUNK, " spine pelvis com cog accum torso ribcage chest body hips thorax abdomen " },
};

/* A word ends before what is no letter, and where a capital starts the next: "L|Arm", "Elk|L". */
static gsize
measure_word (const char *text)
{
  gsize length = 1;

  while (g_ascii_islower (text[length]) ||
         (g_ascii_isupper (text[length]) && g_ascii_isupper (text[length - 1]) &&
          !g_ascii_islower (text[length + 1])))
    length++;
  return length;
}

HbxBonePlace
hbx_bone_place_from_name (const char *name)
{
  HbxBonePlace place = { 0 };
  gsize best = G_N_ELEMENTS (regions);

  /* Skyrim repeats a name in brackets, shortened. */
  for (const char *at = name; *at != '\0' && *at != '[';) {
    gsize length = g_ascii_isalpha (*at) ? measure_word (at) : 1;
    g_autofree char *lower = g_ascii_strdown (at, (gssize) length);
    g_autofree char *word = g_strconcat (" ", lower, " ", NULL);

    at += length;
    for (gsize i = 0; i < best; i++)
      if (strstr (regions[i].words, word) != NULL)
        best = i;
    if (strstr (" l left ", word) != NULL)
      place.side = HBX_BODY_LEFT;
    else if (strstr (" r right ", word) != NULL)
      place.side = HBX_BODY_RIGHT;
    place.front |= strstr (" front fore foreleg frontleg ", word) != NULL;
  }
  place.region = best < G_N_ELEMENTS (regions) ? regions[best].region : HBX_REGION_UNKNOWN;
  return place;
}

/* The tables' names read as bones' do. An add-on or a weapon is no part of the creature. */
HbxBonePlace
hbx_bone_place_from_part (const char *name)
{
  return name != NULL && !g_str_has_prefix (name, "Addon") ? hbx_bone_place_from_name (name)
                                                           : (HbxBonePlace){ 0 };
}
