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

int
hbx_bone_suggest_part (const char *name)
{
  const char *rest;

  if (name == NULL)
    return HBX_NO_LIMB;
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
hbx_bone_allows_part (const char *name, int part)
{
  int suggested = hbx_bone_suggest_part (name);

  if (suggested >= BODY && suggested <= SPINE2)
    return part >= BODY && part <= SPINE2;
  return suggested == HBX_NO_LIMB || suggested == part;
}
