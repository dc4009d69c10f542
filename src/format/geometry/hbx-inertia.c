#include "hbx-inertia.h"

#include "hbx-error.h"
#include "hbx-physics.h"
#include "hbx-surface.h"

/* Of the cube on the shape's diagonal. Below it, a volume is only rounding. */
#define MIN_FULLNESS 1e-8

/* The integrals of 1, of x and of x times x over a solid. */
typedef struct {
  double volume, first[3], second[3][3];
} Moments;

/* Adds the tetrahedron between the origin and a triangle, negative if that faces the origin. */
static void
add_tetrahedron (Moments *sum, double (*p)[3], double sign)
{
  double volume = 0, total[3];

  for (int i = 0; i < 3; i++) {
    int j = (i + 1) % 3, k = (i + 2) % 3;

    volume += sign * p[0][i] * (p[1][j] * p[2][k] - p[1][k] * p[2][j]) / 6;
    total[i] = p[0][i] + p[1][i] + p[2][i];
  }
  sum->volume += volume;
  for (int i = 0; i < 3; i++) {
    sum->first[i] += volume * total[i] / 4;
    for (int j = 0; j < 3; j++)
      sum->second[i][j] +=
          volume / 20 *
          (total[i] * total[j] + p[0][i] * p[0][j] + p[1][i] * p[1][j] + p[2][i] * p[2][j]);
  }
}

/* Measured from @origin. */
static void
add_piece (Moments *sum, const HbxSurface *surface, const HbxPiece *piece, HbxVector origin,
           double sign)
{
  for (guint i = 0; i < piece->n_triangles; i++) {
    HbxTriangle triangle =
        g_array_index (surface->triangles, HbxTriangle, piece->first_triangle + i);
    double points[3][3];

    for (int corner = 0; corner < 3; corner++) {
      HbxVector at = hbx_surface_get_vertex (surface, triangle.corners[corner]);

      points[corner][0] = (double) at.x - origin.x;
      points[corner][1] = (double) at.y - origin.y;
      points[corner][2] = (double) at.z - origin.z;
    }
    add_tetrahedron (sum, points, sign);
  }
}

static gboolean
has_volume (const Moments *moments, const HbxBounds *bounds)
{
  double diagonal = hbx_vector_length (hbx_vector_subtract (bounds->high, bounds->low));

  return fabs (moments->volume) > MIN_FULLNESS * diagonal * diagonal * diagonal;
}

static Moments
measure (const HbxScene *scene, HbxVector origin)
{
  Moments sum = { 0 };

  for (guint i = 0; i < scene->pieces->len; i++) {
    const HbxPiece *piece = &g_array_index (scene->pieces, HbxPiece, i);
    HbxTriangle first =
        g_array_index (scene->collision.triangles, HbxTriangle, piece->first_triangle);
    Moments own = { 0 };

    /* Seen from its own corner, a flat piece has no volume and a mirrored one a negative. */
    add_piece (&own, &scene->collision, piece,
               hbx_surface_get_vertex (&scene->collision, first.corners[0]), 1);
    if (has_volume (&own, &piece->bounds))
      add_piece (&sum, &scene->collision, piece, origin, own.volume > 0 ? 1 : -1);
  }
  return sum;
}

gboolean
hbx_inertia_compute (HbxInertia *self, HbxMesh *mesh, const HbxBody *body, GError **error)
{
  g_autoptr (HbxScene) scene = NULL;
  double mean[3], spread[3][3];
  HbxVector origin;
  Moments sum;

  if (hbx_mesh_body_has_triangles (mesh, body))
    return hbx_fail (error, HBX_ERROR_VALUE, "%s", _ ("its shape is a triangle mesh"));
  scene = hbx_scene_new_for_shape (mesh, body);
  if (scene->omissions->len > 0)
    return hbx_fail (error, HBX_ERROR_VALUE, "%s",
                     g_array_index (scene->omissions, HbxOmission, 0).reason);
  origin = scene->collision.bounds.low;
  sum = measure (scene, origin);
  if (!(sum.volume > 0))
    return hbx_fail (error, HBX_ERROR_VALUE, "%s", _ ("its shape has no volume"));

  for (int i = 0; i < 3; i++) {
    mean[i] = sum.first[i] / sum.volume;
    self->centre[i] = mean[i] + (float[]){ origin.x, origin.y, origin.z }[i];
  }
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      spread[i][j] = sum.second[i][j] / sum.volume - mean[i] * mean[j];
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      self->tensor[i][j] = (i == j ? spread[0][0] + spread[1][1] + spread[2][2] : 0) - spread[i][j];
  return TRUE;
}
