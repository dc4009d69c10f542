/* Points, bounds and affine transforms: the little arithmetic that geometry needs. */
#pragma once

#include <math.h>

#include "hbx-bytes.h"

typedef struct {
  float x, y, z;
} HbxVector;

/* Empty while low is above high. */
typedef struct {
  HbxVector low, high;
} HbxBounds;

/* The images of the three axes, and of the origin. */
typedef struct {
  HbxVector x, y, z, origin;
} HbxTransform;

#define HBX_BOUNDS_EMPTY                                                                           \
  ((HbxBounds){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })
#define HBX_IDENTITY ((HbxTransform){ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 } })

static inline HbxVector
hbx_vector_load (const guint8 *at)
{
  return (HbxVector){ hbx_load_f32 (at), hbx_load_f32 (at + 4), hbx_load_f32 (at + 8) };
}

static inline HbxVector
hbx_vector_add (HbxVector a, HbxVector b)
{
  return (HbxVector){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline HbxVector
hbx_vector_subtract (HbxVector a, HbxVector b)
{
  return (HbxVector){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline HbxVector
hbx_vector_scale (HbxVector a, float factor)
{
  return (HbxVector){ a.x * factor, a.y * factor, a.z * factor };
}

static inline float
hbx_vector_dot (HbxVector a, HbxVector b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline HbxVector
hbx_vector_cross (HbxVector a, HbxVector b)
{
  return (HbxVector){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline float
hbx_vector_length (HbxVector a)
{
  return sqrtf (hbx_vector_dot (a, a));
}

static inline gboolean
hbx_bounds_is_empty (const HbxBounds *self)
{
  return self->low.x > self->high.x;
}

static inline void
hbx_bounds_add (HbxBounds *self, HbxVector point)
{
  self->low = (HbxVector){ MIN (self->low.x, point.x), MIN (self->low.y, point.y),
                           MIN (self->low.z, point.z) };
  self->high = (HbxVector){ MAX (self->high.x, point.x), MAX (self->high.y, point.y),
                            MAX (self->high.z, point.z) };
}

static inline void
hbx_bounds_merge (HbxBounds *self, const HbxBounds *other)
{
  if (!hbx_bounds_is_empty (other)) {
    hbx_bounds_add (self, other->low);
    hbx_bounds_add (self, other->high);
  }
}

static inline HbxVector
hbx_bounds_get_centre (const HbxBounds *self)
{
  return hbx_vector_scale (hbx_vector_add (self->low, self->high), 0.5F);
}

static inline float
hbx_bounds_get_diagonal (const HbxBounds *self)
{
  return hbx_vector_length (hbx_vector_subtract (self->high, self->low));
}

/* The shortest way from one to the other, which is 0 if they touch. */
static inline float
hbx_bounds_get_gap (const HbxBounds *a, const HbxBounds *b)
{
  HbxVector below = hbx_vector_subtract (a->low, b->high),
            above = hbx_vector_subtract (b->low, a->high);

  return hbx_vector_length ((HbxVector){ fmaxf (0, fmaxf (below.x, above.x)),
                                         fmaxf (0, fmaxf (below.y, above.y)),
                                         fmaxf (0, fmaxf (below.z, above.z)) });
}

static inline HbxVector
hbx_transform_direction (const HbxTransform *self, HbxVector direction)
{
  return hbx_vector_add (hbx_vector_add (hbx_vector_scale (self->x, direction.x),
                                         hbx_vector_scale (self->y, direction.y)),
                         hbx_vector_scale (self->z, direction.z));
}

static inline HbxVector
hbx_transform_point (const HbxTransform *self, HbxVector point)
{
  return hbx_vector_add (hbx_transform_direction (self, point), self->origin);
}

/* First @inner, then @outer. */
static inline HbxTransform
hbx_transform_combine (const HbxTransform *outer, HbxTransform inner)
{
  return (HbxTransform){ hbx_transform_direction (outer, inner.x),
                         hbx_transform_direction (outer, inner.y),
                         hbx_transform_direction (outer, inner.z),
                         hbx_transform_point (outer, inner.origin) };
}

static inline HbxTransform
hbx_transform_scaling (HbxVector by)
{
  return (HbxTransform){ { by.x, 0, 0 }, { 0, by.y, 0 }, { 0, 0, by.z }, { 0, 0, 0 } };
}
