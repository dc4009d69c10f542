#include "hbx-camera.h"

/* The eye's distance from the target, in extents: a field of view of 28 degrees. */
#define REACH 4.0F
#define MARGIN 1.12F
#define MIN_EXTENT 0.01F
#define MAX_EXTENT 1e13F
#define NEAREST_OF_FARTHEST 2e-4F

static float
to_radians (float degrees)
{
  return degrees * (float) G_PI / 180;
}

static float
get_radius (const HbxBounds *bounds)
{
  return hbx_bounds_is_empty (bounds)
             ? 1
             : hbx_vector_length (hbx_vector_subtract (bounds->high, bounds->low)) / 2 + 1;
}

static HbxVector
get_middle (const HbxBounds *bounds)
{
  return hbx_bounds_is_empty (bounds)
             ? (HbxVector){ 0 }
             : hbx_vector_scale (hbx_vector_add (bounds->low, bounds->high), 0.5F);
}

HbxTransform
hbx_camera_get_pose (const HbxCamera *self)
{
  float yaw = to_radians (self->yaw), pitch = to_radians (self->pitch);
  HbxVector right = { cosf (yaw), sinf (yaw), 0 };
  HbxVector back = { sinf (yaw) * cosf (pitch), -cosf (yaw) * cosf (pitch), sinf (pitch) };

  return (
      HbxTransform){ right, hbx_vector_cross (back, right), back,
                     hbx_vector_add (self->target, hbx_vector_scale (back, self->extent * REACH)) };
}

/* Along the pose's axes, from @origin. */
static HbxVector
to_local (const HbxTransform *pose, HbxVector origin, HbxVector point)
{
  HbxVector offset = hbx_vector_subtract (point, origin);

  return (HbxVector){ hbx_vector_dot (offset, pose->x), hbx_vector_dot (offset, pose->y),
                      hbx_vector_dot (offset, pose->z) };
}

static void
get_depths (const HbxCamera *self, const HbxTransform *pose, float *nearest, float *farthest)
{
  float middle = -to_local (pose, pose->origin, get_middle (&self->world)).z;

  *nearest = middle - get_radius (&self->world) * MARGIN;
  *farthest = middle + get_radius (&self->world) * MARGIN;
  if (!self->orthographic) {
    *farthest = fmaxf (*farthest, self->extent * REACH);
    *nearest = fmaxf (*nearest, *farthest * NEAREST_OF_FARTHEST);
  }
}

void
hbx_camera_get_matrices (const HbxCamera *self, graphene_matrix_t *view,
                         graphene_matrix_t *projection)
{
  HbxTransform pose = hbx_camera_get_pose (self);
  HbxVector x = pose.x, y = pose.y, z = pose.z;
  HbxVector shift = to_local (&pose, pose.origin, (HbxVector){ 0 });
  float aspect = self->width / self->height, nearest, farthest;

  graphene_matrix_init_from_float (view, (float[]){ x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z,
                                                    z.z, 0, shift.x, shift.y, shift.z, 1 });
  get_depths (self, &pose, &nearest, &farthest);
  if (self->orthographic)
    graphene_matrix_init_ortho (projection, -self->extent * aspect, self->extent * aspect,
                                -self->extent, self->extent, nearest, farthest);
  else
    graphene_matrix_init_frustum (projection, -nearest / REACH * aspect, nearest / REACH * aspect,
                                  -nearest / REACH, nearest / REACH, nearest, farthest);
}

void
hbx_camera_frame (HbxCamera *self, const HbxBounds *bounds)
{
  HbxTransform pose = hbx_camera_get_pose (self);

  self->target = get_middle (bounds);
  self->extent = 1;
  for (int i = 0; i < 8 && !hbx_bounds_is_empty (bounds); i++) {
    HbxVector corner = { (i & 1 ? bounds->high : bounds->low).x,
                         (i & 2 ? bounds->high : bounds->low).y,
                         (i & 4 ? bounds->high : bounds->low).z };
    HbxVector at = to_local (&pose, self->target, corner);
    float needed = fmaxf (fabsf (at.x) * self->height / self->width, fabsf (at.y)) * MARGIN;

    self->extent = fmaxf (self->extent, needed + (self->orthographic ? 0 : at.z / REACH));
  }
}

void
hbx_camera_orbit (HbxCamera *self, float yaw, float pitch)
{
  self->yaw = fmodf (self->yaw + yaw, 360);
  self->pitch = CLAMP (self->pitch + pitch, -90, 90);
  self->orthographic = FALSE;
}

/* What a step on the screen is at the target's depth. */
static HbxVector
from_pixels (const HbxCamera *self, float x, float y)
{
  HbxTransform pose = hbx_camera_get_pose (self);
  float pixel = 2 * self->extent / self->height;

  return hbx_transform_direction (&pose, (HbxVector){ x * pixel, -y * pixel, 0 });
}

void
hbx_camera_pan (HbxCamera *self, float x, float y)
{
  self->target = hbx_vector_subtract (self->target, from_pixels (self, x, y));
}

void
hbx_camera_zoom (HbxCamera *self, float factor, float x, float y)
{
  hbx_camera_pan (self, self->width / 2 - x, self->height / 2 - y);
  self->extent = CLAMP (self->extent / factor, MIN_EXTENT, MAX_EXTENT);
  hbx_camera_pan (self, x - self->width / 2, y - self->height / 2);
}

void
hbx_camera_get_ray (const HbxCamera *self, float x, float y, HbxVector *origin,
                    HbxVector *direction)
{
  HbxTransform pose = hbx_camera_get_pose (self);
  HbxVector aside = from_pixels (self, x - self->width / 2, y - self->height / 2);
  float nearest, farthest;

  if (self->orthographic) {
    get_depths (self, &pose, &nearest, &farthest);
    *direction = hbx_vector_scale (pose.z, -1);
    *origin = hbx_vector_add (hbx_vector_add (pose.origin, aside),
                              hbx_vector_scale (*direction, nearest));
  } else {
    *direction = hbx_vector_subtract (hbx_vector_add (self->target, aside), pose.origin);
    *origin = pose.origin;
  }
}

gboolean
hbx_camera_project (const HbxCamera *self, HbxVector point, graphene_point_t *screen)
{
  HbxTransform pose = hbx_camera_get_pose (self);
  HbxVector at = to_local (&pose, pose.origin, point);
  float extent = self->orthographic ? self->extent : -at.z / REACH;

  if (extent < MIN_EXTENT / 100)
    return FALSE;
  graphene_point_init (screen, (self->width + at.x / extent * self->height) / 2,
                       (1 - at.y / extent) * self->height / 2);
  return TRUE;
}
