/* The skeleton that a Body Part Data record names. Immutable, and safe to share between threads. */
#pragma once

#include "hbx-data-lookup.h"
#include "hbx-mesh.h"

typedef struct {
  char *path;    /* where it was found, or NULL */
  HbxMesh *mesh; /* NULL, with @error set, when it is missing or unreadable */
  GError *error;
  GPtrArray *bones; /* char *: each node's name, parents first */
  GArray *blocks;   /* guint32: the block of each */
} HbxSkeleton;

/* @model is as the record has it, relative to Meshes. Never NULL. */
HbxSkeleton *hbx_skeleton_load (HbxDataLookup *data, const char *model);
/* Of a mesh that is in memory, such as the sample's. */
HbxSkeleton *hbx_skeleton_new (HbxMesh *mesh);
HbxSkeleton *hbx_skeleton_ref (HbxSkeleton *self);
void hbx_skeleton_unref (HbxSkeleton *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxSkeleton, hbx_skeleton_unref)

/* The block of the bone with this name in any case, or HBX_NO_BLOCK. */
guint32 hbx_skeleton_find_bone (const HbxSkeleton *self, const char *name);
/* NULL only when there are no bones. */
const char *hbx_skeleton_get_nearest (const HbxSkeleton *self, const char *name);

/* Whether a node field's text means "no bone chosen": nothing, "_", or the "BASE Meshes\…" that
 * the games' editors write. @name may be NULL. */
gboolean hbx_bone_name_is_none (const char *name);
