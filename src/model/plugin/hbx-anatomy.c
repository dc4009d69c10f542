#include "hbx-anatomy.h"

#include <math.h>

#include "hbx-layers.h"
#include "hbx-zones.h"

#define MIN_RAGDOLL_BODIES 3
#define NO_SECTION (-1)

/* An arm is a foreleg if it ends this near to the ground, as a share of the creature's height. */
#define GROUND_SHARE 0.15F

typedef struct {
  HbxBonePlace place;
  int parent;
  gboolean counts; /* It has a body, or the skeleton has no ragdoll. */
  int section;
  guint n_counted, n_sections; /* at or below it */
} Bone;

typedef struct {
  const HbxSkeleton *skeleton;
  Bone *bones;
  int count;
  GArray *sections;
} Survey;

static gboolean
is_limb (HbxBonePlace place)
{
  return place.region >= HBX_REGION_ARM && place.side != HBX_BODY_MIDDLE;
}

static HbxSection *
get_section (const Survey *self, int index)
{
  return &g_array_index (self->sections, HbxSection, index);
}

/* A body that was copied keeps its biped part, so a name that tells the limb wins. */
static void
read_body (Survey *self, const HbxBody *body)
{
  const HbxMesh *mesh = self->skeleton->mesh;
  HbxFilter filter = hbx_mesh_get_filter (mesh, body->filter);
  HbxBonePlace part = hbx_bone_place_from_part (
      hbx_biped_part_get_name (mesh->nif->game, (int) hbx_filter_get (filter, HBX_FILTER_PART)));
  Bone *bone = &self->bones[hbx_skeleton_get_bone (self->skeleton, body)];

  bone->counts = TRUE;
  if (part.side != HBX_BODY_MIDDLE && !is_limb (bone->place) &&
      bone->place.region != HBX_REGION_TRUNK)
    bone->place.side = part.side;
  if (bone->place.region == HBX_REGION_UNKNOWN)
    bone->place.region = part.region;
}

static void
read_bones (Survey *self)
{
  const HbxMesh *mesh = self->skeleton->mesh;
  guint n_bodies = 0;

  for (int i = 0; i < self->count; i++)
    self->bones[i] =
        (Bone){ hbx_bone_place_from_name (self->skeleton->bones->pdata[i]),
                hbx_skeleton_get_link (self->skeleton, i)->parent, .section = NO_SECTION };
  for (guint i = 0; i < mesh->n_bodies; i++) {
    const HbxBody *body = &mesh->bodies[i];

    if (hbx_skeleton_get_bone (self->skeleton, body) == HBX_NO_BONE ||
        hbx_zones_is_bumper (mesh, body) ||
        !hbx_layer_is_biped (mesh->nif->game, (int) hbx_mesh_get_layer (mesh, body->filter)))
      continue;
    read_body (self, body);
    n_bodies++;
  }
  for (int i = 0; n_bodies < MIN_RAGDOLL_BODIES && i < self->count; i++)
    self->bones[i].counts = self->bones[i].place.region != HBX_REGION_UNKNOWN;
}

/* A section starts at the first bone of a head or a limb, and takes all below it but a brain. */
static void
find_sections (Survey *self)
{
  for (int i = 0; i < self->count; i++) {
    Bone *bone = &self->bones[i];
    int above = bone->parent != HBX_NO_BONE ? self->bones[bone->parent].section : NO_SECTION;
    HbxRegion region = bone->place.region;

    bone->section = above;
    if (!bone->counts ||
        (above == NO_SECTION
             ? !is_limb (bone->place) && region != HBX_REGION_HEAD && region != HBX_REGION_BRAIN
             : region != HBX_REGION_BRAIN || get_section (self, above)->place.region == region))
      continue;
    bone->section = (int) self->sections->len;
    bone->n_sections = above == NO_SECTION;
    g_array_append_vals (self->sections, &(HbxSection){ bone->place, i, i, bone->place.front }, 1);
  }
  for (int i = self->count; i-- > 0;) {
    Bone *bone = &self->bones[i];

    bone->n_counted += bone->counts;
    if (bone->parent != HBX_NO_BONE) {
      self->bones[bone->parent].n_counted += bone->n_counted;
      self->bones[bone->parent].n_sections += bone->n_sections;
    }
  }
}

/* The neck goes with the head, as far down as nothing else hangs from it. */
static void
add_neck (Survey *self, HbxSection *head)
{
  for (int i = self->bones[head->node].parent; i != HBX_NO_BONE && self->bones[i].n_sections == 1 &&
                                               self->bones[i].place.region != HBX_REGION_TRUNK;
       i = self->bones[i].parent)
    if (self->bones[i].counts && self->bones[i].place.region == HBX_REGION_NECK)
      head->node = i;
  self->bones[head->node].section = self->bones[head->target].section;
}

/* VATS aims at a limb's second body, or failing that at its second bone. A limb is a wing if any of
 * its bones says so. */
static void
read_limbs (Survey *self)
{
  for (int i = self->count; i-- > 0;) {
    const Bone *bone = &self->bones[i];
    HbxSection *limb = bone->section != NO_SECTION ? get_section (self, bone->section) : NULL;

    if (limb == NULL || !is_limb (limb->place) || i == limb->node)
      continue;
    if (bone->counts || (is_limb (bone->place) &&
                         (limb->target == limb->node || !self->bones[limb->target].counts)))
      limb->target = i;
    if (bone->counts && bone->place.region == HBX_REGION_WING)
      limb->place.region = HBX_REGION_WING;
  }
}

static void
find_forelegs (Survey *self)
{
  float ground = INFINITY, top = -INFINITY;

  for (int i = 0; i < self->count; i++) {
    float height = hbx_skeleton_get_link (self->skeleton, i)->height;

    if (self->bones[i].section == NO_SECTION)
      continue;
    top = fmaxf (top, height);
    if (get_section (self, self->bones[i].section)->place.region == HBX_REGION_LEG)
      ground = fminf (ground, height);
  }
  for (int i = 0; i < self->count; i++) {
    HbxSection *limb =
        self->bones[i].section != NO_SECTION ? get_section (self, self->bones[i].section) : NULL;

    if (limb != NULL && limb->place.region == HBX_REGION_ARM && top > ground)
      limb->walks |= hbx_skeleton_get_link (self->skeleton, i)->height - ground <
                     (top - ground) * GROUND_SHARE;
  }
}

/* It begins at the last bone that has all the bodies at or below it, or at the "Bip01" that this is
 * named after. VATS aims at the top of the spine. */
static HbxSection
find_torso (const Survey *self)
{
  char *const *names = (char *const *) self->skeleton->bones->pdata;
  HbxSection torso = { { HBX_REGION_TRUNK } };
  int parent, spine = HBX_NO_BONE;

  for (int i = 0; i < self->count; i++) {
    const Bone *bone = &self->bones[i];

    if (bone->n_counted >= MAX (self->bones[torso.node].n_counted, 1) &&
        bone->section == NO_SECTION)
      torso.node = i;
    if (bone->section == NO_SECTION && bone->n_counted > 0 &&
        hbx_text_matches ("*spine*", names[i]) &&
        (bone->counts || spine == HBX_NO_BONE || !self->bones[spine].counts))
      spine = i;
  }
  torso.target = spine != HBX_NO_BONE ? spine : torso.node;
  for (parent = self->bones[torso.node].parent;
       parent != HBX_NO_BONE && g_ascii_strncasecmp (names[parent], "Bip", strlen ("Bip")) == 0;
       parent = self->bones[parent].parent)
    torso.node = parent;
  return torso;
}

static void
list_strays (Survey *self, GArray *strays)
{
  g_autofree gboolean *listed = g_new0 (gboolean, self->skeleton->bones->len);

  for (int i = 0; i < self->count; i++) {
    Bone *bone = &self->bones[i];

    if (bone->parent != HBX_NO_BONE && bone->section == NO_SECTION)
      bone->section = self->bones[bone->parent].section;
    listed[i] = bone->parent != HBX_NO_BONE && listed[bone->parent];
    if (!listed[i] && bone->counts && bone->section == NO_SECTION && bone->n_sections == 0 &&
        bone->place.region != HBX_REGION_TRUNK) {
      g_array_append_val (strays, i);
      listed[i] = TRUE;
    }
  }
}

void
hbx_anatomy_init (HbxAnatomy *self, const HbxSkeleton *skeleton)
{
  g_autofree Bone *bones = g_new0 (Bone, skeleton->bones->len + 1);
  Survey survey = { skeleton, bones, (int) skeleton->bones->len,
                    g_array_new (FALSE, FALSE, sizeof (HbxSection)) };
  HbxSection torso;

  *self = (HbxAnatomy){ survey.sections, g_array_new (FALSE, FALSE, sizeof (int)) };
  if (survey.count == 0)
    return;
  read_bones (&survey);
  find_sections (&survey);
  for (guint i = 0; i < self->sections->len; i++)
    if (get_section (&survey, (int) i)->place.region == HBX_REGION_HEAD)
      add_neck (&survey, get_section (&survey, (int) i));
  read_limbs (&survey);
  find_forelegs (&survey);
  list_strays (&survey, self->strays);
  torso = find_torso (&survey);
  if (bones[torso.node].n_counted > 0)
    g_array_prepend_val (self->sections, torso);
}

void
hbx_anatomy_clear (HbxAnatomy *self)
{
  g_clear_pointer (&self->sections, g_array_unref);
  g_clear_pointer (&self->strays, g_array_unref);
}
