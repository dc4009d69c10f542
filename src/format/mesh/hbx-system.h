/* A bhkPhysicsSystem or a bhkRagdollSystem: the bodies and shapes in its packfile. Only their
 * filters are ever changed. The manual's page on Fallout 4 says which of these facts are inferred.
 */
#pragma once

#include "hbx-nif.h"
#include "hbx-packfile.h"

/* Of compounds within compounds. */
#define HBX_SYSTEM_MAX_DEPTH 32

/* Within a body, within one of a triangle mesh's materials, and within a compound's instance. */
#define HBX_SYSTEM_BODY_FILTER 0x14
#define HBX_SYSTEM_PIECE_FILTER 0x10
#define HBX_SYSTEM_PIECE_MATERIAL 0x14
#define HBX_SYSTEM_INSTANCE_SCALE 0x40

typedef struct {
  /* The kind of block that it is like: a sphere, a capsule, a hull, a list or a compressed mesh.
   * For an unknown class it is HBX_BLOCK_OTHER. */
  HbxBlockRole role;
  const char *type;       /* its class, or "" where a shape is missing */
  const guint8 *at;       /* NULL where a shape is missing */
  const guint8 *instance; /* its matrix and scale within a compound, or NULL */
  guint depth;            /* how many compounds it is in */
  HbxNifSpan pieces;      /* of a triangle mesh: each a filter and a material */
  guint first_material;   /* how many the body's earlier shapes have */
  guint first_site;       /* The mesh notes here which of its filters is the first piece's. */
} HbxSystemShape;

typedef struct _HbxSystem HbxSystem;

typedef struct {
  const HbxSystem *system;
  const guint8 *at;
  const guint8 *surface, *motion, *settings; /* NULL for what it lacks */
  guint first_shape, n_shapes;               /* A compound comes just before its shapes. */
  guint32 object; /* The mesh notes its collision object here; else it is HBX_NO_BLOCK. */
} HbxSystemBody;

struct _HbxSystem {
  guint32 block;
  HbxPackfile file;
  gboolean is_ragdoll;
  HbxSystemBody *bodies;
  guint n_bodies;
  GArray *shapes; /* HbxSystemShape; one that is used twice is here twice */
  HbxNifSpan constraints;
};

/* Fails unless it finds every filter. Each body, shape and piece is taken from @budget, and once
 * that is below 0 the rest is left unread. */
HbxSystem *hbx_system_read (const HbxNif *nif, guint32 block, gint64 *budget,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_system_free (HbxSystem *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxSystem, hbx_system_free)

/* The child (@end 0) or the parent (1) that a constraint joins, or NULL. */
const HbxSystemBody *hbx_system_get_joined (const HbxSystem *self, guint constraint, guint end);

static inline HbxSystemShape *
hbx_system_body_get_shape (const HbxSystemBody *self, guint index)
{
  return &g_array_index (self->system->shapes, HbxSystemShape, self->first_shape + index);
}

/* The value of the body's field @key, such as "friction". FALSE if it has none. Its "motion" is not
 * stored as a number, and has the one that means the same in Fallout 3. */
gboolean hbx_system_body_get_value (const HbxSystemBody *self, const char *key, double *value);

/* How many materials a shape has, and where number @index of them is. */
guint hbx_system_shape_count_materials (const HbxSystemShape *self);
const guint8 *hbx_system_shape_get_material (const HbxSystemShape *self, guint index);

/* Gives the parts of a shape the names that a block with its role has. A sphere's centre is its
 * first vertex. A triangle mesh has its bounds as extents, sections as chunks, faces as triangles,
 * packed vertices, shared ones as points with their indices, and runs of faces as lengths. FALSE
 * if it is damaged. */
gboolean hbx_system_read_shape (const HbxSystem *self, const HbxSystemShape *shape,
                                HbxNifFields *fields);
