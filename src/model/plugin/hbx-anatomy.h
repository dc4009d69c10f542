/* Finding a creature's head, torso and limbs in its skeleton, by its bodies' biped parts and its
 * bones' names. */
#pragma once

#include "hbx-bone-names.h"
#include "hbx-skeleton.h"

typedef struct {
  HbxBonePlace place; /* Its region is the trunk, a head, a brain or a limb. */
  int node, target;   /* bones: where it begins, and its middle */
  gboolean walks;     /* It is an arm that reaches the ground, or is named as a front leg. */
} HbxSection;

typedef struct {
  GArray *sections; /* HbxSection: the torso, and then the others in the skeleton's order */
  GArray *strays;   /* int: the first bone of each other branch that has bodies, such as a tail */
} HbxAnatomy;

/* There are no sections in a mesh that has no ragdoll and no telling names. */
void hbx_anatomy_init (HbxAnatomy *self, const HbxSkeleton *skeleton);
void hbx_anatomy_clear (HbxAnatomy *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxAnatomy, hbx_anatomy_clear)
