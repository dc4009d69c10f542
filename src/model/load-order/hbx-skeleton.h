/* The meshes that records name: skeletons, and the bodies over them. Immutable, and safe to share
 * between threads. */
#pragma once

#include "hbx-data-lookup.h"
#include "hbx-mesh.h"
#include "hbx-partitions.h"

#define HBX_NO_BONE (-1)

/* Where a bone is in its skeleton. */
typedef struct {
  guint32 block;
  int parent; /* the nearest bone above it, or HBX_NO_BONE */
  float height;
} HbxBoneLink;

typedef struct {
  char *path;    /* where it was found, or NULL */
  HbxMesh *mesh; /* NULL, with @error set, when it is missing or unreadable */
  GError *error;
  GPtrArray *bones; /* char *: each node's name, parents first */
  GArray *links;    /* HbxBoneLink, for each of those */

  /*< private >*/
  GHashTable *by_name;
  int *by_block;
} HbxSkeleton;

/* @model is as the record has it, relative to Meshes. Never NULL. */
HbxSkeleton *hbx_skeleton_load (HbxDataLookup *data, const char *model);
/* Of a mesh that is in memory, such as the sample's. */
HbxSkeleton *hbx_skeleton_new (HbxMesh *mesh);
HbxSkeleton *hbx_skeleton_ref (HbxSkeleton *self);
void hbx_skeleton_unref (HbxSkeleton *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxSkeleton, hbx_skeleton_unref)

/* The index of the first bone with this name in any case, or HBX_NO_BONE. */
int hbx_skeleton_find_bone (const HbxSkeleton *self, const char *name);

/* The bone that @body is on, or else the nearest above it; or HBX_NO_BONE. */
int hbx_skeleton_get_bone (const HbxSkeleton *self, const HbxBody *body);

static inline const HbxBoneLink *
hbx_skeleton_get_link (const HbxSkeleton *self, int bone)
{
  return &g_array_index (self->links, HbxBoneLink, bone);
}
/* NULL only when there are no bones. */
const char *hbx_skeleton_get_nearest (const HbxSkeleton *self, const char *name);

/* Whether a node field's text means "no bone chosen": nothing, "_", or the "BASE Meshes\…" that
 * the games' editors write. @name may be NULL. */
gboolean hbx_bone_name_is_none (const char *name);
/* Whether it ends as "Arm1|0" does. Fallout 4's robots have such names, which are probably of bones
 * in the parts that are attached to the skeleton. */
gboolean hbx_bone_name_is_attached (const char *name);

/* What the rules need of a body mesh or a limb model. The mesh itself is not kept. */
typedef struct {
  gboolean found, readable;
  HbxPartitions *partitions; /* or NULL */
} HbxSkin;

HbxSkin *hbx_skin_load (HbxDataLookup *data, const char *model);
void hbx_skin_free (HbxSkin *self);
