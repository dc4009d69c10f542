/* The block types of NIF files, and how each is laid out.
 *
 * A layout follows its parent's, and is a run of items:
 *
 *   12            twelve bytes
 *   Keys4         the layout of another entry
 *   n=u32         a number (u8, u16 or u32), read into the variable n
 *   s=n*u16       n such numbers, whose sum goes into s
 *   u=f&63  p=n/2  h=1      arithmetic, which reads nothing
 *   n*ITEM  n*m*ITEM        an array
 *   (TEST,TEST)ITEM         present if every test holds: h, t==2, f&4096, f&1==0, or on the
 *                           file's version and Bethesda version: V>=10.1.0.0, B<9
 *   {ITEM ITEM}   a group
 *   mass:ITEM     a field that code asks for by name
 *
 * Variables are single letters, shared by a whole block. Every layout is right for Oblivion's
 * versions, where the only way to a block is through all those before it. Later files state their
 * blocks' sizes, so there only types with a role need be right, and of a constraint only its
 * start. */
#pragma once

#include <glib.h>

/* What a type is to Hitbox. A type without a role of its own has its parent's. */
typedef enum {
  HBX_BLOCK_OTHER,
  HBX_BLOCK_BSX_FLAGS,
  HBX_BLOCK_COLLISION_OBJECT,
  HBX_BLOCK_CONSTRAINT,
  HBX_BLOCK_CONSTRAINT_CHAIN,
  HBX_BLOCK_TRIANGLES_DATA,
  HBX_BLOCK_SKIN_INSTANCE,
  HBX_BLOCK_SKIN_PARTITION,
  HBX_BLOCK_BS_SKIN_INSTANCE,
  HBX_BLOCK_BS_SKIN_DATA,
  HBX_BLOCK_SYSTEM,           /* a Havok packfile, which holds bodies */
  HBX_BLOCK_SYSTEM_OBJECT,    /* the collision object of one of those */
  HBX_BLOCK_UNCONVERTED_BODY, /* a body of the earlier games, in a game that has packfiles */

  HBX_BLOCK_OBJECT, /* from here to BS_TRI_SHAPE: has a name and a place in the scene */
  HBX_BLOCK_NODE,
  HBX_BLOCK_TRI_SHAPE,
  HBX_BLOCK_BS_TRI_SHAPE,

  HBX_BLOCK_RIGID_BODY, /* from here to AABB_PHANTOM: bodies */
  HBX_BLOCK_RIGID_BODY_T,
  HBX_BLOCK_SHAPE_PHANTOM,
  HBX_BLOCK_AABB_PHANTOM,

  HBX_BLOCK_BOX, /* from here on: shapes and their data */
  HBX_BLOCK_SPHERE,
  HBX_BLOCK_MULTI_SPHERE,
  HBX_BLOCK_CAPSULE,
  HBX_BLOCK_CYLINDER,
  HBX_BLOCK_HULL,
  HBX_BLOCK_PLANE,
  HBX_BLOCK_TRANSFORM,
  HBX_BLOCK_SWEEP,
  HBX_BLOCK_MOPP,
  HBX_BLOCK_LIST,
  HBX_BLOCK_CONVEX_LIST,
  HBX_BLOCK_STRIPS,
  HBX_BLOCK_PACKED_STRIPS,
  HBX_BLOCK_PACKED_DATA,
  HBX_BLOCK_COMPRESSED_MESH,
  HBX_BLOCK_COMPRESSED_DATA,
  HBX_N_BLOCK_ROLES,
} HbxBlockRole;

static inline gboolean
hbx_block_is_object (HbxBlockRole role)
{
  return role >= HBX_BLOCK_OBJECT && role <= HBX_BLOCK_BS_TRI_SHAPE;
}

static inline gboolean
hbx_block_is_body (HbxBlockRole role)
{
  return role >= HBX_BLOCK_RIGID_BODY && role <= HBX_BLOCK_AABB_PHANTOM;
}

static inline gboolean
hbx_block_is_shape (HbxBlockRole role)
{
  return role >= HBX_BLOCK_BOX;
}

/* The fields that code asks for by a constant, each in lower case in the layouts. A layout may name
 * others, which hbx_nif_field_find() gives a number. */
/* clang-format off */
#define HBX_NIF_FIELD_LIST(F) \
  F (NAME) F (VALUE) F (FLAGS) F (EXTRA) F (TRANSLATION) F (ROTATION) \
  F (SCALE) F (COLLISION) F (CHILDREN) F (TARGET) F (BODY) F (FILTER) \
  F (COPY) F (INERTIA) F (CENTER) F (MASS) F (MOTION) F (MATRIX) \
  F (RADIUS) F (EXTENTS) F (POINTS) F (FILTERS) F (MATERIALS) F (DATA) \
  F (SKIN) F (PARTITION) F (FORMAT) F (VERTICES) F (HALVES) F (TRIANGLES) \
  F (LENGTHS) F (STRIPS) F (TRANSFORMS) F (CHUNKS) F (TRANSFORM) F (REFERENCE) \
  F (ENTITIES) F (MATERIAL) F (MARGIN) F (BONES) F (WEIGHTS) F (INDICES)
/* clang-format on */

#define HBX_NIF_FIELD_ENUM(name) HBX_NIF_##name,
typedef enum {
  HBX_NIF_FIELD_LIST (HBX_NIF_FIELD_ENUM) HBX_N_NIF_FIELDS = 58,
} HbxNifField;

/* The number of the field that the layouts call @name, or HBX_N_NIF_FIELDS. */
HbxNifField hbx_nif_field_find (const char *name);

typedef struct {
  const char *name;
  const char *parent; /* NULL for a structure inside blocks, "" for a root type */
  const char *layout;
  HbxBlockRole role;
} HbxNifTypeRow;

typedef struct _HbxNifType HbxNifType;

struct _HbxNifType {
  const char *name;
  const HbxNifType *parent;
  const char *layout;
  HbxBlockRole role;
  gboolean is_block;
  guint index; /* below hbx_nif_type_count() */
};

const HbxNifType *hbx_nif_type_find (const char *name);
guint hbx_nif_type_count (void);
const HbxNifType *hbx_nif_type_get (guint index);

/* The table, by subject. Each part ends with an empty row, and lists parents first. */
extern const HbxNifTypeRow hbx_nif_scene_types[];
extern const HbxNifTypeRow hbx_nif_animation_types[];
extern const HbxNifTypeRow hbx_nif_particle_types[];
extern const HbxNifTypeRow hbx_nif_havok_types[];
