/* A body's tree of shapes. World = node x Havok's unit x body x transform shapes. */
#include "hbx-scene-builder.h"

#include <glib/gi18n.h>

#include "hbx-hull.h"
#include "hbx-primitives.h"

#define MAX_DEPTH 32

typedef struct _Visit Visit;

struct _Visit {
  guint32 block;
  const Visit *parent;
  HbxTransform world; /* from Havok units */
  const HbxFilterSite *site;
  HbxNifFields fields;
};

static void add_shape (HbxSceneBuilder *self, const Visit *parent, guint index);

static void
scale_by (Visit *visit, HbxVector scale)
{
  visit->world = hbx_transform_combine (&visit->world, hbx_transform_scaling (scale));
}

/* By three columns and a translation, of 16 bytes each. */
static void
move_by (Visit *visit, const guint8 *columns)
{
  visit->world = hbx_transform_combine (
      &visit->world,
      (HbxTransform){ hbx_vector_load (columns), hbx_vector_load (columns + 16),
                      hbx_vector_load (columns + 32), hbx_vector_load (columns + 48) });
}

static const HbxFilterSite *
get_child_site (HbxSceneBuilder *self, const Visit *visit, guint index)
{
  const HbxFilterSite *own =
      self->scene != NULL ? hbx_mesh_find_site (self->scene->mesh, visit->block, index) : NULL;

  return own != NULL ? own : visit->site;
}

/* Reads child number @index of @visit, which must have @role. HBX_NO_BLOCK means that there is
 * nothing more to do with it. */
static guint32
read_data (HbxSceneBuilder *self, const Visit *visit, guint index, HbxBlockRole role,
           HbxNifFields *fields)
{
  guint32 data = hbx_nif_get_link (self->nif, visit->fields.of[HBX_NIF_CHILDREN], index);

  if (hbx_nif_get_role (self->nif, data) != role) {
    hbx_scene_builder_omit (self, visit->block, _ ("its triangles are missing"));
    return HBX_NO_BLOCK;
  }
  if (!hbx_scene_builder_read (self, data, fields))
    return HBX_NO_BLOCK;
  if (self->scene == NULL)
    hbx_scene_builder_measure (self, &visit->world, fields);
  return self->scene != NULL ? data : HBX_NO_BLOCK;
}

static void
add_strips (HbxSceneBuilder *self, Visit *visit)
{
  /* These alone are in game units. */
  float unit = 1 / hbx_games[self->nif->game].havok_unit;

  scale_by (visit, (HbxVector){ unit, unit, unit });
  for (guint i = 0; i < MAX (visit->fields.of[HBX_NIF_CHILDREN].count, 1) && !self->spent; i++) {
    HbxNifFields fields;
    guint32 data = read_data (self, visit, i, HBX_BLOCK_TRIANGLES_DATA, &fields);

    if (data == HBX_NO_BLOCK)
      continue;
    hbx_shape_add_triangles (&self->shape, &fields);
    hbx_scene_builder_place (self, data, &visit->world, get_child_site (self, visit, i),
                             visit->block);
  }
}

static void
add_packed (HbxSceneBuilder *self, const Visit *visit)
{
  HbxNifFields fields;
  guint32 data = read_data (self, visit, 0, HBX_BLOCK_PACKED_DATA, &fields);
  gboolean in_shape = visit->fields.of[HBX_NIF_FILTERS].at != NULL;

  if (data == HBX_NO_BLOCK)
    return;
  hbx_shape_add_packed (&self->shape, &fields,
                        (in_shape ? &visit->fields : &fields)->of[HBX_NIF_FILTERS]);
  hbx_scene_builder_place (self, visit->block, &visit->world, visit->site,
                           in_shape ? visit->block : data);
}

static void
add_compressed (HbxSceneBuilder *self, const Visit *visit)
{
  HbxNifFields fields;
  guint32 data = read_data (self, visit, 0, HBX_BLOCK_COMPRESSED_DATA, &fields);

  if (data == HBX_NO_BLOCK)
    return;
  hbx_shape_add_compressed (&self->shape, self->nif, &fields);
  hbx_scene_builder_place (self, visit->block, &visit->world, visit->site, data);
}

static gboolean
make_hull (HbxSceneBuilder *self, const Visit *visit)
{
  HbxNifSpan points = visit->fields.of[HBX_NIF_VERTICES];

  for (guint i = 0; i < points.count; i++)
    hbx_surface_add_vertex (&self->shape.surface, hbx_vector_load (hbx_nif_span_get (points, i)));
  if (!hbx_scene_builder_check_finite (self, visit->block))
    return FALSE;
  if (hbx_surface_wrap_hull (&self->shape.surface, &self->work))
    return TRUE;
  hbx_scene_builder_omit (self, visit->block, _ ("no faces could be found between its points"));
  return FALSE;
}

static gboolean
make_solid (HbxSceneBuilder *self, const Visit *visit, HbxBlockRole role)
{
  const HbxNifSpan *of = visit->fields.of;
  const guint8 *points = of[HBX_NIF_POINTS].at;
  float radius = of[HBX_NIF_RADIUS].at != NULL ? hbx_load_f32 (of[HBX_NIF_RADIUS].at) : 0;
  HbxSurface *surface = &self->shape.surface;
  HbxVector half;

  switch (role) {
  case HBX_BLOCK_BOX:
    half = hbx_vector_load (of[HBX_NIF_EXTENTS].at);
    hbx_surface_add_box (surface, (HbxBounds){ hbx_vector_scale (half, -1), half });
    return TRUE;
  case HBX_BLOCK_AABB_PHANTOM:
    hbx_surface_add_box (surface,
                         (HbxBounds){ hbx_vector_load (points), hbx_vector_load (points + 16) });
    return TRUE;
  case HBX_BLOCK_SPHERE:
    hbx_surface_add_capsule (surface, (HbxVector){ 0 }, (HbxVector){ 0 }, radius);
    return TRUE;
  case HBX_BLOCK_MULTI_SPHERE:
    for (guint i = 0;
         i < of[HBX_NIF_POINTS].count && surface->triangles->len <= HBX_SURFACE_MAX_TRIANGLES;
         i++, points += 16)
      hbx_surface_add_capsule (surface, hbx_vector_load (points), hbx_vector_load (points),
                               hbx_load_f32 (points + 12));
    return TRUE;
  case HBX_BLOCK_CAPSULE:
    hbx_surface_add_capsule (surface, hbx_vector_load (points), hbx_vector_load (points + 16),
                             radius);
    return TRUE;
  case HBX_BLOCK_CYLINDER:
    hbx_surface_add_cylinder (surface, hbx_vector_load (points), hbx_vector_load (points + 16),
                              radius);
    return TRUE;
  case HBX_BLOCK_HULL:
    return make_hull (self, visit);
  default:
    hbx_scene_builder_omit (self, visit->block, _ ("this kind of shape cannot be drawn"));
    return FALSE;
  }
}

static void
place_solid (HbxSceneBuilder *self, const Visit *visit)
{
  const guint8 *margin = visit->fields.of[HBX_NIF_MARGIN].at;
  guint before = self->scene->pieces->len;

  hbx_scene_builder_place (self, visit->block, &visit->world, visit->site, visit->block);
  if (self->with_margins && margin != NULL && self->scene->pieces->len > before)
    hbx_scene_builder_add_margin (self, hbx_load_f32 (margin) * hbx_vector_length (visit->world.x));
}

static void
add_by_role (HbxSceneBuilder *self, Visit *visit)
{
  HbxBlockRole role = hbx_nif_get_role (self->nif, visit->block);
  const HbxNifSpan *of = visit->fields.of;

  if (of[HBX_NIF_SCALE].at != NULL)
    scale_by (visit, hbx_vector_load (of[HBX_NIF_SCALE].at));
  if (role == HBX_BLOCK_TRANSFORM)
    move_by (visit, of[HBX_NIF_MATRIX].at);
  /* A plain rigid body has these fields too, and the game ignores them. */
  if (role == HBX_BLOCK_RIGID_BODY_T)
    visit->world =
        hbx_transform_combine (&visit->world, hbx_transform_load_pose (of[HBX_NIF_TRANSLATION].at,
                                                                       of[HBX_NIF_ROTATION].at));

  if (role == HBX_BLOCK_STRIPS) {
    add_strips (self, visit);
  } else if (role == HBX_BLOCK_PACKED_STRIPS) {
    add_packed (self, visit);
  } else if (role == HBX_BLOCK_COMPRESSED_MESH) {
    add_compressed (self, visit);
  } else if (of[HBX_NIF_CHILDREN].at != NULL && role != HBX_BLOCK_AABB_PHANTOM) {
    for (guint i = 0; i < MAX (of[HBX_NIF_CHILDREN].count, 1) && !self->spent; i++)
      add_shape (self, visit, i);
  } else if (self->scene == NULL) {
    hbx_scene_builder_measure (self, &visit->world, &visit->fields);
  } else if (make_solid (self, visit, role)) {
    place_solid (self, visit);
  }
}

static gboolean
is_too_deep (const Visit *visit)
{
  int depth = 0;

  for (const Visit *above = visit->parent; above != NULL; above = above->parent)
    if (above->block == visit->block || ++depth > MAX_DEPTH)
      return TRUE;
  return FALSE;
}

static void
add_shape (HbxSceneBuilder *self, const Visit *parent, guint index)
{
  Visit visit = { hbx_nif_get_link (self->nif, parent->fields.of[HBX_NIF_CHILDREN], index), parent,
                  parent->world, get_child_site (self, parent, index) };

  if (visit.block == HBX_NO_BLOCK)
    hbx_scene_builder_omit (self, parent->block, _ ("a shape is missing"));
  else if (!hbx_block_is_shape (hbx_nif_get_role (self->nif, visit.block)))
    hbx_scene_builder_omit (self, visit.block, _ ("this kind of shape cannot be drawn"));
  else if (is_too_deep (&visit))
    hbx_scene_builder_omit (self, visit.block, _ ("it holds itself, or is nested too deeply"));
  else if (hbx_scene_builder_read (self, visit.block, &visit.fields))
    add_by_role (self, &visit);
}

/* Shapes in packfiles */

/* A section may stand for 255 vertices and as many faces. */
#define SECTION_WEIGHT 512

static gboolean
is_scaled (const HbxSystemShape *shape)
{
  return shape->instance != NULL &&
         !(hbx_vector_length (
               hbx_vector_subtract (hbx_vector_load (shape->instance + HBX_SYSTEM_INSTANCE_SCALE),
                                    (HbxVector){ 1, 1, 1 })) < 1e-3F);
}

/* Returns whether the shapes inside @shape can be drawn. */
static gboolean
add_system_shape (HbxSceneBuilder *self, Visit *visit, const HbxSystemShape *shape)
{
  const HbxNifSpan *of = visit->fields.of;
  const char *fault = NULL;

  if (!hbx_system_read_shape (self->body->system->system, shape, &visit->fields))
    fault = _ ("it is cut short or damaged");
  else if (shape->at == NULL)
    fault = _ ("a shape is missing");
  else if (shape->role == HBX_BLOCK_OTHER)
    fault = _ ("this kind of shape cannot be drawn");
  else if (is_scaled (shape))
    fault = _ ("its compound scales it, and how that is done is not known");
  if (!hbx_scene_builder_begin (self, visit->block,
                                (guint64) of[HBX_NIF_CHUNKS].count * SECTION_WEIGHT +
                                    ((guint64) of[HBX_NIF_VERTICES].count + shape->pieces.count) *
                                        16))
    return FALSE;
  if (fault != NULL)
    hbx_scene_builder_omit (self, visit->block, fault);
  if (fault != NULL || shape->role == HBX_BLOCK_LIST)
    return fault == NULL;

  if (shape->role == HBX_BLOCK_SPHERE)
    visit->world.origin =
        hbx_transform_point (&visit->world, hbx_vector_load (of[HBX_NIF_VERTICES].at));
  if (self->scene == NULL) {
    hbx_scene_builder_measure (self, &visit->world, &visit->fields);
  } else if (shape->role == HBX_BLOCK_COMPRESSED_MESH) {
    hbx_shape_add_sections (&self->shape, &visit->fields, shape->pieces.count);
    place_solid (self, visit);
  } else if (make_solid (self, visit, shape->role)) {
    place_solid (self, visit);
  }
  return TRUE;
}

/* The body has a position and a rotation of its own, but real shapes lie better without them. */
static void
add_system_body (HbxSceneBuilder *self, Visit *visit)
{
  const HbxSystemBody *body = self->body->system;
  HbxTransform worlds[HBX_SYSTEM_MAX_DEPTH + 2] = { visit->world };
  guint deepest = 0; /* Past this depth, shapes are in a compound that was left out. */

  for (guint i = 0; i < body->n_shapes && (i == 0 || !self->spent); i++) {
    const HbxSystemShape *shape = hbx_system_body_get_shape (body, i);

    if (shape->depth > deepest)
      continue;
    self->origin = shape;
    visit->world = worlds[shape->depth];
    if (shape->instance != NULL)
      move_by (visit, shape->instance);
    worlds[shape->depth + 1] = visit->world;
    deepest = shape->depth + add_system_shape (self, visit, shape);
  }
  self->origin = NULL;
}

void
hbx_scene_builder_add_body (HbxSceneBuilder *self, const HbxTransform *world)
{
  float unit = hbx_games[self->nif->game].havok_unit;
  Visit visit = { self->body->block, NULL, *world, self->body->filter };

  scale_by (&visit, (HbxVector){ unit, unit, unit });
  if (self->body->system != NULL)
    add_system_body (self, &visit);
  else if (hbx_scene_builder_read (self, visit.block, &visit.fields))
    add_by_role (self, &visit);
}

void
hbx_scene_builder_add_bare_shape (HbxSceneBuilder *self)
{
  Visit visit = { self->body->block, NULL, HBX_IDENTITY, self->body->filter };

  if (self->body->system != NULL)
    add_system_body (self, &visit);
  else if (hbx_scene_builder_read (self, visit.block, &visit.fields))
    add_shape (self, &visit, 0);
}
