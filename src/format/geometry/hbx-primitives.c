#include "hbx-primitives.h"

#include "hbx-surface.h"

/* A round shape falls short of its true size by under 1%. */
#define SEGMENTS 24
#define CAP_STEPS 6
/* The wireframe has every third meridian and every third parallel. */
#define WIRE_SPACING 3

void
hbx_surface_add_box (HbxSurface *self, HbxBounds box)
{
  static const guint8 faces[6][4] = { { 0, 4, 6, 2 }, { 1, 3, 7, 5 }, { 0, 1, 5, 4 },
                                      { 2, 6, 7, 3 }, { 0, 2, 3, 1 }, { 4, 5, 7, 6 } };
  guint32 first = self->vertices->len;

  for (guint i = 0; i < 8; i++) {
    hbx_surface_add_vertex (self, (HbxVector){ i & 1 ? box.high.x : box.low.x,
                                               i & 2 ? box.high.y : box.low.y,
                                               i & 4 ? box.high.z : box.low.z });
    for (guint axis = 1; axis < 8; axis <<= 1)
      if (!(i & axis))
        hbx_surface_add_edge (self, first + i, first + i + axis);
  }
  for (int i = 0; i < 6; i++)
    for (int half = 1; half <= 2; half++)
      hbx_surface_add_triangle (self, first + faces[i][0], first + faces[i][half],
                                first + faces[i][half + 1]);
}

/* A circle round the axis. */
typedef struct {
  float height;
  float radius;
  gboolean wired;
} Ring;

static HbxTransform
frame_along (HbxVector from, HbxVector to)
{
  HbxVector along = hbx_vector_subtract (to, from);
  float length = hbx_vector_length (along);
  HbxTransform frame = HBX_IDENTITY;

  frame.origin = from;
  if (length > 0) {
    frame.z = hbx_vector_scale (along, 1 / length);
    frame.x = hbx_vector_cross (fabsf (frame.z.x) < 0.5F ? frame.x : frame.y, frame.z);
    frame.x = hbx_vector_scale (frame.x, 1 / hbx_vector_length (frame.x));
    frame.y = hbx_vector_cross (frame.z, frame.x);
  }
  return frame;
}

/* The first and last rings are the poles, and have one vertex each. */
static guint32
get_ring_vertex (guint32 first, guint n_rings, guint ring, guint segment)
{
  return ring == 0
             ? first
             : first + 1 + (ring - 1) * SEGMENTS + (ring == n_rings - 1 ? 0 : segment % SEGMENTS);
}

static void
add_lathe (HbxSurface *self, HbxTransform frame, const Ring *rings, guint n_rings)
{
  guint32 first = self->vertices->len;

  for (guint ring = 0; ring < n_rings; ring++) {
    guint count = ring == 0 || ring == n_rings - 1 ? 1 : SEGMENTS;

    for (guint i = 0; i < count; i++) {
      float angle = (float) (2 * G_PI * i / SEGMENTS);
      HbxVector point = { rings[ring].radius * cosf (angle), rings[ring].radius * sinf (angle),
                          rings[ring].height };

      hbx_surface_add_vertex (self, hbx_transform_point (&frame, point));
    }
  }
  for (guint ring = 1; ring < n_rings; ring++) {
    for (guint i = 0; i < SEGMENTS; i++) {
      guint32 a = get_ring_vertex (first, n_rings, ring - 1, i),
              b = get_ring_vertex (first, n_rings, ring - 1, i + 1);
      guint32 c = get_ring_vertex (first, n_rings, ring, i + 1),
              d = get_ring_vertex (first, n_rings, ring, i);

      hbx_surface_add_triangle (self, a, b, c);
      hbx_surface_add_triangle (self, a, c, d);
      if (i % WIRE_SPACING == 0)
        hbx_surface_add_edge (self, a, d);
      if (rings[ring].wired && c != d)
        hbx_surface_add_edge (self, c, d);
    }
  }
}

void
hbx_surface_add_capsule (HbxSurface *self, HbxVector a, HbxVector b, float radius)
{
  float length = hbx_vector_length (hbx_vector_subtract (b, a));
  Ring rings[2 * CAP_STEPS + 2];
  guint count = 0;

  for (int step = -CAP_STEPS; step <= CAP_STEPS; step++) {
    float angle = (float) (G_PI_2 * step / CAP_STEPS);
    Ring ring = { radius * sinf (angle), radius * cosf (angle), step % WIRE_SPACING == 0 };

    if (step < 0 || (step == 0 && length > 0))
      rings[count++] = ring;
    ring.height += length;
    if (step >= 0)
      rings[count++] = ring;
  }
  add_lathe (self, frame_along (a, b), rings, count);
}

void
hbx_surface_add_cylinder (HbxSurface *self, HbxVector a, HbxVector b, float radius)
{
  float length = hbx_vector_length (hbx_vector_subtract (b, a));
  const Ring rings[] = { { 0, 0 }, { 0, radius, TRUE }, { length, radius, TRUE }, { length, 0 } };

  add_lathe (self, frame_along (a, b), rings, G_N_ELEMENTS (rings));
}
