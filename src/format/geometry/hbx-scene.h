/* A mesh as triangles and lines, in game units with Z up: its collision, what the player sees, and
 * its bones. It holds no filter values, so only an edit of a shape makes it stale. Immutable once
 * built. */
#pragma once

#include "hbx-mesh-shapes.h"
#include "hbx-nodes.h"
#include "hbx-surface.h"

/* A run of collision that has one colour. A body's pieces are next to each other. */
typedef struct {
  const HbxBody *body;
  const HbxFilterSite *site; /* the shape filter that covers it, or else the body's own */
  guint first_triangle, n_triangles;
  guint first_edge, n_edges;
  HbxBounds bounds;
  const HbxShapeSite *shape;   /* whose material it has, or NULL */
  guint first_shell, n_shells; /* the edges of its margin */
} HbxPiece;

/* A constraint, from the middle of one body to that of another. */
typedef struct {
  const HbxBody *bodies[2];
  HbxVector ends[2];
} HbxTie;

/* A node. */
typedef struct {
  int parent; /* an index into the same array, and lower than its own; or -1 */
  char *name; /* or NULL */
  HbxVector position;
} HbxBone;

/* A shape, or a part of one, that cannot be drawn. */
typedef struct {
  const HbxBody *body; /* NULL for visible geometry */
  char *reason; /* translated: "block 7 (bhkPlaneShape): this kind of shape cannot be drawn" */
} HbxOmission;

typedef struct {
  HbxMesh *mesh;
  HbxSurface collision;
  HbxSurface visible;
  HbxSurface margins; /* only edges: a shell around each box and hull */
  GArray *ties;       /* HbxTie */
  GArray *pieces;     /* HbxPiece */
  GArray *bones;      /* HbxBone */
  GArray *omissions;  /* HbxOmission */
} HbxScene;

typedef enum {
  HBX_SCENE_COLLISION = 1 << 0,
  HBX_SCENE_VISIBLE = 1 << 1,
  HBX_SCENE_BONES = 1 << 2,
  HBX_SCENE_ALL = HBX_SCENE_COLLISION | HBX_SCENE_VISIBLE | HBX_SCENE_BONES,
  HBX_SCENE_MARGINS = 1 << 3, /* with the collision; as much work again */
} HbxSceneParts;

/* Never fails. It may run in another thread while the mesh's filters are edited. */
HbxScene *hbx_scene_new (HbxMesh *mesh, HbxSceneParts parts);
/* Adds what the player sees of another @mesh, before the scene is shared. */
void hbx_scene_add_visible (HbxScene *self, const HbxMesh *mesh);

/* Only the shapes of @body, in its own frame and in Havok units. */
HbxScene *hbx_scene_new_for_shape (HbxMesh *mesh, const HbxBody *body);
HbxScene *hbx_scene_ref (HbxScene *self);
void hbx_scene_unref (HbxScene *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxScene, hbx_scene_unref)

/* Enough to show that most shapes are near something. */
#define HBX_SCENE_FEW_SAMPLES 4

/* Without building a scene: the bounds of @body's shapes, in game units when its node is at @world,
 * or with NULL in its own frame and Havok units. Of each triangle mesh or hull only about @samples
 * vertices count. They are empty if a shape cannot be measured. */
HbxBounds hbx_scene_measure_body (const HbxMesh *mesh, const HbxBody *body,
                                  const HbxTransform *world, guint samples);
/* The same for what the player sees. They are empty if bones move any of it. */
HbxBounds hbx_scene_measure_visible (const HbxMesh *mesh, const HbxNodes *nodes, guint samples);

/* The filter that a piece has now: its body's, with the layer of a shape filter that does not
 * inherit, that filter's part unless it is 0, and the flags of both. */
HbxFilter hbx_scene_get_filter (const HbxScene *self, const HbxPiece *piece);

/* How far along @direction, in its lengths, a ray from @origin first meets @piece; or INFINITY. */
float hbx_scene_cast_ray (const HbxScene *self, const HbxPiece *piece, HbxVector origin,
                          HbxVector direction);
