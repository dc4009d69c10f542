#include "hbx-inertia.h"

#include "hbx-error.h"
#include "hbx-physics.h"
#include "hbx-scene.h"
#include "hbx-shape.h"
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
  double diagonal = hbx_bounds_get_diagonal (bounds);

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

void
hbx_inertia_get_moments (const HbxInertia *self, const HbxMesh *mesh, const HbxBody *body,
                         double moments[3])
{
  const guint8 *data = mesh->nif->data;
  HbxTransform pose =
      hbx_nif_get_role (mesh->nif, body->block) == HBX_BLOCK_RIGID_BODY_T
          ? hbx_transform_load_pose (data + hbx_mesh_find_value (mesh, body, HBX_NIF_TRANSLATION),
                                     data + hbx_mesh_find_value (mesh, body, HBX_NIF_ROTATION))
          : HBX_IDENTITY;
  const float rows[3][3] = { { pose.x.x, pose.y.x, pose.z.x },
                             { pose.x.y, pose.y.y, pose.z.y },
                             { pose.x.z, pose.y.z, pose.z.z } };

  for (int axis = 0; axis < 3; axis++) {
    moments[axis] = 0;
    for (int i = 0; i < 3; i++)
      for (int j = 0; j < 3; j++)
        moments[axis] += rows[axis][i] * self->tensor[i][j] * rows[axis][j];
  }
}

static gboolean
is_near (const HbxMesh *mesh, const HbxBody *body, const HbxTransform *world, guint samples)
{
  HbxVector centre =
      hbx_vector_load (mesh->nif->data + hbx_mesh_find_value (mesh, body, HBX_NIF_CENTER));
  HbxBounds bounds = hbx_scene_measure_body (mesh, body, world, samples);

  return isfinite (hbx_vector_length (centre)) &&
         (hbx_bounds_is_empty (&bounds) ||
          hbx_bounds_get_gap (&bounds, &(HbxBounds){ centre, centre }) <=
              hbx_bounds_get_diagonal (&bounds) / 2);
}

/* Real files measure it both before and after the transform of a bhkRigidBodyT. */
gboolean
hbx_inertia_centre_is_astray (const HbxMesh *mesh, const HbxBody *body)
{
  float unit = 1 / hbx_games[mesh->nif->game].havok_unit;
  HbxTransform in_havok_units = hbx_transform_scaling ((HbxVector){ unit, unit, unit });

  return !is_near (mesh, body, NULL, HBX_SCENE_FEW_SAMPLES) &&
         !is_near (mesh, body, NULL, G_MAXUINT) &&
         !is_near (mesh, body, &in_havok_units, G_MAXUINT);
}
