/* What the parts of a scene share while it is built. */
#pragma once

#include "hbx-scene.h"
#include "hbx-shape.h"

typedef struct {
  HbxScene *scene; /* NULL when only measuring */
  const HbxNif *nif;
  const HbxBody *body;          /* whose shapes are being added; NULL for visible geometry */
  HbxShape shape;               /* the one in hand */
  const HbxSystemShape *origin; /* what that was read from, if it is in a packfile */
  guint64 work;                 /* blocks visited and elements read, against a limit */
  gboolean spent;
  gboolean with_margins;

  /* When measuring. */
  guint samples;
  HbxBounds bounds;
} HbxSceneBuilder;

/* Lists @block as not drawn. It ends a measurement. */
void hbx_scene_builder_omit (HbxSceneBuilder *self, guint32 block, const char *reason);

/* Leaves only one share of the limit, for a scene that is built once for each of a mesh's bodies.
 */
void hbx_scene_builder_share_limit (HbxSceneBuilder *self, guint n_sharers);

/* Starts on a shape of @size bytes in @block. FALSE once the limit is reached. */
gboolean hbx_scene_builder_begin (HbxSceneBuilder *self, guint32 block, guint64 size);
/* Reads @block, or lists it as damaged. FALSE, too, once the limit is reached. */
gboolean hbx_scene_builder_read (HbxSceneBuilder *self, guint32 block, HbxNifFields *fields);

/* Moves the shape in hand, which came from @block, into the scene. A triangle belongs to the filter
 * of @owner_block that the shape's owners name, and otherwise to @site. Its material is that
 * block's too. */
void hbx_scene_builder_place (HbxSceneBuilder *self, guint32 block, const HbxTransform *world,
                              const HbxFilterSite *site, guint32 owner_block);

/* Adds a shell to the piece that was placed last, @margin from its faces. */
void hbx_scene_builder_add_margin (HbxSceneBuilder *self, float margin);

/* When measuring, this takes the place of reading triangles and placing them. */
void hbx_scene_builder_measure (HbxSceneBuilder *self, const HbxTransform *world,
                                const HbxNifFields *fields);

/* Whether every vertex in hand is a number of a sane size; if not, lists @block. */
gboolean hbx_scene_builder_check_finite (HbxSceneBuilder *self, guint32 block);

/* Adds the shapes of self->body, whose node is at @world. */
void hbx_scene_builder_add_body (HbxSceneBuilder *self, const HbxTransform *world);
/* The same without the node, Havok's unit or the body's own transform. */
void hbx_scene_builder_add_bare_shape (HbxSceneBuilder *self);
