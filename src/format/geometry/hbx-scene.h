/* A mesh as triangles and lines, in game units with Z up: its collision, what the player sees, and
 * its bones. It holds no filter values, so only an edit of a shape makes it stale. Immutable once
 * built. */
#pragma once

#include "hbx-mesh.h"
#include "hbx-vector.h"

/* Of collision, and again of visible geometry. What is past it becomes an omission. */
#define HBX_SCENE_MAX_TRIANGLES 4000000

typedef struct {
  guint32 corners[3];
} HbxTriangle;

typedef struct {
  guint32 ends[2];
} HbxEdge;

/* Laid out to be uploaded as it is. A triangle mesh has its file's winding, which may be either. */
typedef struct {
  GArray *vertices;  /* HbxVector, all finite */
  GArray *triangles; /* HbxTriangle */
  GArray *edges;     /* HbxEdge: the lines of a wireframe */
  HbxBounds bounds;
} HbxSurface;

/* A run of collision that has one colour. A body's pieces are next to each other. */
typedef struct {
  const HbxBody *body;
  const HbxFilterSite *site; /* the shape filter that covers it, or else the body's own */
  guint first_triangle, n_triangles;
  guint first_edge, n_edges;
  HbxBounds bounds;
} HbxPiece;

/* A node. */
typedef struct {
  guint32 block;
  int parent; /* an index into the same array, and lower than its own; or -1 */
  char *name; /* or NULL */
  HbxVector position;
} HbxBone;

/* A shape, or a part of one, that cannot be drawn. */
typedef struct {
  const HbxBody *body; /* NULL for visible geometry */
  guint32 block;
  char *reason; /* translated: "block 7 (bhkPlaneShape): this kind of shape cannot be drawn" */
} HbxOmission;

typedef struct {
  HbxMesh *mesh;
  HbxSurface collision;
  HbxSurface visible;
  GArray *pieces;    /* HbxPiece */
  GArray *bones;     /* HbxBone */
  GArray *omissions; /* HbxOmission */
} HbxScene;

typedef enum {
  HBX_SCENE_COLLISION = 1 << 0,
  HBX_SCENE_VISIBLE = 1 << 1,
  HBX_SCENE_BONES = 1 << 2,
  HBX_SCENE_ALL = HBX_SCENE_COLLISION | HBX_SCENE_VISIBLE | HBX_SCENE_BONES,
} HbxSceneParts;

/* Never fails. It may run in another thread while the mesh's filters are edited. */
HbxScene *hbx_scene_new (HbxMesh *mesh, HbxSceneParts parts);
/* Only the shapes of @body, in its own frame and in Havok units. */
HbxScene *hbx_scene_new_for_shape (HbxMesh *mesh, const HbxBody *body);
HbxScene *hbx_scene_ref (HbxScene *self);
void hbx_scene_unref (HbxScene *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxScene, hbx_scene_unref)

/* The filter that a piece has now: its body's, with the layer of a shape filter that does not
 * inherit, that filter's part unless it is 0, and the flags of both. */
HbxFilter hbx_scene_get_filter (const HbxScene *self, const HbxPiece *piece);

/* How far along @direction, in its lengths, a ray from @origin first meets @piece; or INFINITY. */
float hbx_scene_cast_ray (const HbxScene *self, const HbxPiece *piece, HbxVector origin,
                          HbxVector direction);
