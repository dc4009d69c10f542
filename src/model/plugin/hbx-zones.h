/* Hit zones: which part of a record each bone and body of a skeleton belongs to. A bone belongs to
 * the nearest part node at or above it. That rule is inferred from real files. */
#pragma once

#include "hbx-skeleton.h"
#include "hbx-users.h"

/* For each of @skeleton's bones, the index of its part or HBX_NO_PART. Of two parts with one node,
 * the first has it. In Fallout 4, a part with no actor value and no to-hit chance has none: the
 * human record has such a one at the head, for head tracking. Free it with g_free(). */
int *hbx_zones_map (const HbxSkeleton *skeleton, const HbxBptd *record, HbxTextContext context);

/* The part in that map of @bone, which may be HBX_NO_BONE. */
static inline int
hbx_zones_get_part (const int *zones, int bone)
{
  return bone != HBX_NO_BONE ? zones[bone] : HBX_NO_PART;
}

static inline int
hbx_zones_get_body_part (const int *zones, const HbxSkeleton *skeleton, const HbxBody *body)
{
  return hbx_zones_get_part (zones, hbx_skeleton_get_bone (skeleton, body));
}

/* Whether @body only keeps actors apart, as a bumper or a character controller does. */
gboolean hbx_zones_is_bumper (const HbxMesh *mesh, const HbxBody *body);

typedef struct {
  char *model;
  const HbxUser *user; /* the first that names it, or NULL for the record's own */
  gboolean female;     /* It is only named as a race's second. */
} HbxSkeletonUse;

/* An HbxSkeletonUse for each skeleton that @version or one of its @users names, starting with its
 * own. @users may be NULL. */
GArray *hbx_zones_list_skeletons (HbxVersion version, const HbxUsers *users);
