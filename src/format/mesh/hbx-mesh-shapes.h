/* A mesh's shapes: one for each material that it stores, with the size of those that have one. A
 * triangle mesh may store many, and a wrapper such as a list has one of its own. */
#pragma once

#include "hbx-mesh.h"

typedef struct {
  guint32 block;
  guint32 index;       /* in the block's list of materials, or in a packfile in its body's */
  const HbxBody *body; /* the first that uses it, or NULL */
  gboolean under_mopp; /* A search tree was built for its present size. */
  guint32 holder;      /* as for an HbxFilterSite */
  const char *type;    /* of its block, or its class in a packfile */

  /* Offsets in the file, or 0 for what the shape lacks. */
  guint32 material;
  guint32 radius;  /* of a sphere or a capsule */
  guint32 ends;    /* of a capsule: twice a point and its radius */
  guint32 extents; /* of a box: three half extents, and often the least of them again */
} HbxShapeSite;

/* Bytes from one end of a capsule to the other, and from an end to its radius. */
#define HBX_END_STRIDE 16
#define HBX_END_RADIUS 12

struct _HbxShapeList {
  gboolean shared; /* Some shape is reached in more than one way. */
  guint count;
  HbxShapeSite sites[]; /* in the order of their holders */
};

const HbxShapeList *hbx_mesh_get_shapes (const HbxMesh *self);
/* Material number @index of those that the block @holder holds, or NULL. */
const HbxShapeSite *hbx_mesh_find_shape (const HbxMesh *self, guint32 holder, guint index);
/* Each HbxShapeSite that the filter at @site covers, once: all of a body's, or a piece's own. */
GPtrArray *hbx_mesh_list_shapes (const HbxMesh *self, const HbxFilterSite *site);

/* The same for all of @sites (HbxFilterSite) together. */
GPtrArray *hbx_mesh_list_all_shapes (const HbxMesh *self, const GPtrArray *sites);

static inline guint32
hbx_mesh_get_material (const HbxMesh *self, const HbxShapeSite *shape)
{
  return hbx_load_u32 (self->nif->data + shape->material);
}

typedef struct {
  guint32 material;
  guint count; /* of the shapes that have it */
} HbxMaterialUse;

/* An HbxMaterialUse for each material that @shapes have, in the order of their numbers. */
GArray *hbx_mesh_count_materials (const HbxMesh *self, const GPtrArray *shapes);

static inline gboolean
hbx_shape_site_has_size (const HbxShapeSite *self)
{
  return self->radius != 0 || self->extents != 0;
}

/* The distance between a capsule's ends. */
double hbx_mesh_get_capsule_length (const HbxMesh *self, const HbxShapeSite *capsule);
