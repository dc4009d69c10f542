/* The common blocks, for a HbxNifBuilder. Lengths are in game units. */
#pragma once

#include "hbx-filter.h"
#include "hbx-nif-builder.h"
#include "hbx-physics.h"

typedef struct {
  double x, y, z;
} HbxNifPoint;

/* An upright box. Several of them make a triangle mesh. */
typedef struct {
  HbxNifPoint low, high;
  HbxFilter filter;
  guint32 material;
} HbxNifCuboid;

typedef struct {
  const char *type; /* NULL for bhkRigidBody */
  guint32 shape;
  HbxFilter filter;
  double mass;
  HbxMotion motion;
} HbxNifBodySpec;

typedef struct {
  const char *name;
  HbxNifPoint position;
  const HbxNifBodySpec *body; /* or NULL */
  const guint32 *children;
  guint n_children;
  guint32 bsx_flags; /* 0 for no BSXFlags block */
} HbxNifNodeSpec;

guint32 hbx_nif_add_box (HbxNifBuilder *builder, HbxNifPoint half_extents);
guint32 hbx_nif_add_sphere (HbxNifBuilder *builder, double radius);
guint32 hbx_nif_add_capsule (HbxNifBuilder *builder, HbxNifPoint a, HbxNifPoint b, double radius);
/* With no planes, which Hitbox does not read. */
guint32 hbx_nif_add_hull (HbxNifBuilder *builder, const HbxNifPoint *points, guint count);
/* A transform shape that moves @shape. */
guint32 hbx_nif_add_moved (HbxNifBuilder *builder, guint32 shape, HbxNifPoint by);
/* A NULL @filters is all zeros. */
guint32 hbx_nif_add_list (HbxNifBuilder *builder, const guint32 *shapes, const HbxFilter *filters,
                          guint count);
/* Packed strips and their data. Each run of cuboids with one filter and one material is a
 * sub-shape. */
guint32 hbx_nif_add_packed (HbxNifBuilder *builder, const HbxNifCuboid *cuboids, guint count);

/* A visible NiTriShape and its data. */
guint32 hbx_nif_add_visible (HbxNifBuilder *builder, const char *name, const HbxNifCuboid *cuboids,
                             guint count);
/* A NiNode, after its body and collision object. */
guint32 hbx_nif_add_node (HbxNifBuilder *builder, const HbxNifNodeSpec *spec);
