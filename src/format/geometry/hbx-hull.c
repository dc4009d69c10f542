/* Quickhull, on points snapped to a grid so that every test is exact in 64-bit integers. Real hulls
 * are full of coplanar and repeated points, on which floating-point tests contradict each other. */
#include "hbx-hull.h"

#define GRID (1 << 19)
#define NONE G_MAXUINT32
/* Points on a sphere take about a hundred tests and six faces each. */
#define MAX_TESTS 100000000
#define MAX_FACES 2000000
#define FLAT_COSINE 0.99999

typedef struct {
  gint64 x, y, z;
} Exact;

typedef struct {
  Exact at;
  guint32 next_outside;
  guint32 new_face; /* the latest face whose base starts here */
} Point;

typedef struct {
  guint32 corners[3];
  guint32 neighbours[3]; /* across the side from corners[i] to the next */
  Exact normal;
  guint32 first_outside; /* a list of the points above it, the farthest first */
  gboolean removed;
} Face;

typedef struct {
  Point *points;
  GArray *faces;
  GArray *lit; /* guint32: the faces that the newest point sees */
  guint64 tests;
} Hull;

#define FACE(hull, index) (&g_array_index ((hull)->faces, Face, index))

static Exact
subtract (Exact a, Exact b)
{
  return (Exact){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static gint64
dot (Exact a, Exact b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Exact
get_normal (Hull *hull, guint32 a, guint32 b, guint32 c)
{
  Exact u = subtract (hull->points[b].at, hull->points[a].at),
        v = subtract (hull->points[c].at, hull->points[a].at);

  return (Exact){ u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x };
}

static gint64
get_height (Hull *hull, const Face *face, guint32 point)
{
  hull->tests++;
  return dot (face->normal, subtract (hull->points[point].at, hull->points[face->corners[0]].at));
}

static gboolean
is_spent (Hull *hull)
{
  return hull->tests > MAX_TESTS || hull->faces->len > MAX_FACES;
}

static guint32
add_face (Hull *hull, guint32 a, guint32 b, guint32 c, guint32 across_base)
{
  Face face = { { a, b, c }, { across_base, NONE, NONE }, get_normal (hull, a, b, c), NONE };

  g_array_append_val (hull->faces, face);
  return hull->faces->len - 1;
}

/* Gives @point to the first face from @first on that it is above. With none, it is inside. */
static void
assign (Hull *hull, guint32 point, guint32 first)
{
  for (guint32 i = first; i < hull->faces->len; i++) {
    Face *face = FACE (hull, i);
    gint64 height = get_height (hull, face, point);
    guint32 *link = &face->first_outside;

    if (face->removed || height <= 0)
      continue;
    if (*link != NONE && height <= get_height (hull, face, *link))
      link = &hull->points[*link].next_outside;
    hull->points[point].next_outside = *link;
    *link = point;
    return;
  }
}

static void
remove_lit_faces (Hull *hull, guint32 first, guint32 apex)
{
  g_array_set_size (hull->lit, 0);
  g_array_append_val (hull->lit, first);
  FACE (hull, first)->removed = TRUE;
  for (guint i = 0; i < hull->lit->len; i++) {
    for (int side = 0; side < 3; side++) {
      guint32 next = FACE (hull, g_array_index (hull->lit, guint32, i))->neighbours[side];

      if (!FACE (hull, next)->removed && get_height (hull, FACE (hull, next), apex) > 0) {
        FACE (hull, next)->removed = TRUE;
        g_array_append_val (hull->lit, next);
      }
    }
  }
}

/* A face from each side of @lit that is on the horizon, up to @apex. */
static void
raise_sides (Hull *hull, Face lit, guint32 apex)
{
  for (int side = 0; side < 3; side++) {
    guint32 from = lit.corners[side], to = lit.corners[(side + 1) % 3], kept = lit.neighbours[side];

    if (FACE (hull, kept)->removed)
      continue;
    hull->points[from].new_face = add_face (hull, from, to, apex, kept);
    for (int back = 0; back < 3; back++)
      if (FACE (hull, kept)->corners[back] == to)
        FACE (hull, kept)->neighbours[back] = hull->points[from].new_face;
  }
}

static void
add_point (Hull *hull, guint32 seen_from, guint32 apex)
{
  guint32 first_new = hull->faces->len;

  remove_lit_faces (hull, seen_from, apex);
  for (guint i = 0; i < hull->lit->len; i++)
    raise_sides (hull, *FACE (hull, g_array_index (hull->lit, guint32, i)), apex);
  for (guint32 i = first_new; i < hull->faces->len; i++) {
    guint32 next = hull->points[FACE (hull, i)->corners[1]].new_face;

    FACE (hull, i)->neighbours[1] = next;
    FACE (hull, next)->neighbours[2] = i;
  }
  for (guint i = 0; i < hull->lit->len; i++) {
    guint32 point = FACE (hull, g_array_index (hull->lit, guint32, i))->first_outside;

    for (guint32 next; point != NONE && !is_spent (hull); point = next) {
      next = hull->points[point].next_outside;
      assign (hull, point, first_new);
    }
  }
}

static gint64
magnitude (Exact a)
{
  return ABS (a.x) + ABS (a.y) + ABS (a.z);
}

/* The first two faces are one large triangle, front and back. */
static gboolean
start (Hull *hull, guint count)
{
  guint32 b = 0, c = 0;

  for (guint32 i = 0; i < count; i++)
    if (magnitude (subtract (hull->points[i].at, hull->points[0].at)) >
        magnitude (subtract (hull->points[b].at, hull->points[0].at)))
      b = i;
  for (guint32 i = 0; i < count; i++)
    if (magnitude (get_normal (hull, 0, b, i)) > magnitude (get_normal (hull, 0, b, c)))
      c = i;
  add_face (hull, 0, b, c, 1);
  add_face (hull, 0, c, b, 0);
  for (int side = 1; side < 3; side++) {
    FACE (hull, 0)->neighbours[side] = 1;
    FACE (hull, 1)->neighbours[side] = 0;
  }
  return magnitude (FACE (hull, 0)->normal) != 0;
}

/* Makes those a tetrahedron. Points in one plane get a spare one, number @count, beside it. */
static void
add_fourth_point (Hull *hull, guint count)
{
  const Face *front = FACE (hull, 0);
  guint32 top = 0;

  for (guint32 i = 0; i < count; i++)
    if (ABS (get_height (hull, front, i)) > ABS (get_height (hull, front, top)))
      top = i;
  if (top == 0) {
    Exact normal = front->normal, at = hull->points[0].at;

    top = count;
    hull->points[top].at = (Exact){ at.x + CLAMP (normal.x, -1, 1), at.y + CLAMP (normal.y, -1, 1),
                                    at.z + CLAMP (normal.z, -1, 1) };
  }
  add_point (hull, get_height (hull, front, top) > 0 ? 0 : 1, top);
}

static void
snap_points (Hull *hull, const HbxSurface *surface)
{
  HbxBounds box = HBX_BOUNDS_EMPTY;
  double size;

  for (guint i = 0; i < surface->vertices->len; i++)
    hbx_bounds_add (&box, hbx_surface_get_vertex (surface, i));
  size = fmax (fmax ((double) box.high.x - box.low.x, (double) box.high.y - box.low.y),
               fmax ((double) box.high.z - box.low.z, G_MINFLOAT));
  for (guint i = 0; i < surface->vertices->len; i++) {
    HbxVector at = hbx_surface_get_vertex (surface, i);

    hull->points[i].at = (Exact){ llround (((double) at.x - box.low.x) / size * GRID),
                                  llround (((double) at.y - box.low.y) / size * GRID),
                                  llround (((double) at.z - box.low.z) / size * GRID) };
  }
}

static double
real_dot (Exact a, Exact b)
{
  return (double) a.x * (double) b.x + (double) a.y * (double) b.y + (double) a.z * (double) b.z;
}

static gboolean
uses (const Face *face, guint32 point)
{
  return face->corners[0] == point || face->corners[1] == point || face->corners[2] == point;
}

static void
emit_faces (Hull *hull, HbxSurface *surface, guint32 spare)
{
  for (guint32 i = 0; i < hull->faces->len; i++) {
    const Face *face = FACE (hull, i);

    if (face->removed || uses (face, spare))
      continue;
    hbx_surface_add_triangle (surface, face->corners[0], face->corners[1], face->corners[2]);
    for (int side = 0; side < 3; side++) {
      const Face *other = FACE (hull, face->neighbours[side]);
      double cosine =
          real_dot (face->normal, other->normal) /
          sqrt (real_dot (face->normal, face->normal) * real_dot (other->normal, other->normal));

      if (uses (other, spare) || (other > face && cosine < FLAT_COSINE))
        hbx_surface_add_edge (surface, face->corners[side], face->corners[(side + 1) % 3]);
    }
  }
}

gboolean
hbx_surface_wrap_hull (HbxSurface *self, guint64 *work)
{
  guint count = self->vertices->len;
  g_autofree Point *points = g_new0 (Point, count + 1);
  g_autoptr (GArray) faces = g_array_new (FALSE, FALSE, sizeof (Face));
  g_autoptr (GArray) lit = g_array_new (FALSE, FALSE, sizeof (guint32));
  Hull hull = { points, faces, lit };

  snap_points (&hull, self);
  if (!start (&hull, count))
    return FALSE;
  add_fourth_point (&hull, count);

  for (guint32 i = 0; i < count; i++)
    assign (&hull, i, 0);
  for (guint32 i = 0; i < faces->len && !is_spent (&hull); i++)
    if (!FACE (&hull, i)->removed && FACE (&hull, i)->first_outside != NONE)
      add_point (&hull, i, FACE (&hull, i)->first_outside);
  *work += hull.tests / 4;
  if (is_spent (&hull))
    return FALSE;
  emit_faces (&hull, self, count);
  return TRUE;
}
