/* One shape's own triangles, in its own coordinates, before it is placed in a scene. */
#pragma once

#include "hbx-nif.h"
#include "hbx-surface.h"

typedef struct {
  HbxSurface surface; /* without edges for a triangle mesh */
  GArray *owners;     /* guint32 for each triangle: its filter's index; empty when there are none */
  guint n_broken;     /* triangles left out for using a vertex that does not exist */
  guint n_unknown;    /* faces left out for being of an unknown kind */
  guint64 repeated;   /* bytes of chunks that were read again for a reference */
} HbxShape;

void hbx_shape_init (HbxShape *self);
void hbx_shape_clear (HbxShape *self);
void hbx_shape_reset (HbxShape *self);

/* Each adds to @self from a block's fields. */

/* NiTriShapeData, NiTriStripsData or BSTriShape. */
void hbx_shape_add_triangles (HbxShape *self, const HbxNifFields *fields);
/* The NiSkinPartition of a skinned BSTriShape, whose own fields are @shape. */
void hbx_shape_add_partition (HbxShape *self, const HbxNif *nif, const HbxNifFields *fields,
                              const HbxNifFields *shape);
/* hkPackedNiTriStripsData, whose vertices @sub_shapes share out. */
void hbx_shape_add_packed (HbxShape *self, const HbxNifFields *fields, HbxNifSpan sub_shapes);
/* bhkCompressedMeshShapeData. */
void hbx_shape_add_compressed (HbxShape *self, const HbxNif *nif, const HbxNifFields *fields);
/* A triangle mesh in a packfile, which has @n_pieces filters. */
void hbx_shape_add_sections (HbxShape *self, const HbxNifFields *fields, guint n_pieces);

/* From three half floats. */
HbxVector hbx_vector_load_half (const guint8 *at);
/* From Havok's translation, and its quaternion in the order x, y, z, w. */
HbxTransform hbx_transform_load_pose (const guint8 *translation, const guint8 *rotation);
