#include "hbx-test-meshes.h"

#include <math.h>

/* So that a shape's vertices fit 16-bit indices. */
#define CUBOIDS_PER_SHAPE 8000

guint32
hbx_test_add_body (HbxNifBuilder *builder, guint32 shape)
{
  HbxNifBodySpec body = { .shape = shape, .filter = 1, .motion = { 7, 1, 1, 1 } };

  return hbx_nif_add_node (builder, &(HbxNifNodeSpec){ .name = "Body", .body = &body });
}

HbxMesh *
hbx_test_finish_mesh (HbxNifBuilder *builder)
{
  g_autoptr (GBytes) bytes = hbx_nif_builder_finish (builder);
  g_autoptr (GError) error = NULL;
  HbxMesh *mesh = hbx_mesh_new (bytes, &error);

  g_assert_no_error (error);
  return mesh;
}

GBytes *
hbx_test_build_round_hull (guint n_points)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  g_autoptr (GRand) rand = g_rand_new_with_seed (n_points);
  g_autofree HbxNifPoint *points = g_new (HbxNifPoint, n_points);

  for (guint i = 0; i < n_points; i++) {
    double z = g_rand_double_range (rand, -1, 1), angle = g_rand_double_range (rand, 0, 2 * G_PI);
    double across = 100 * sqrt (1 - z * z);

    points[i] = (HbxNifPoint){ across * cos (angle), across * sin (angle), 100 * z };
  }
  hbx_test_add_body (builder, hbx_nif_add_hull (builder, points, n_points));
  return hbx_nif_builder_finish (builder);
}

GBytes *
hbx_test_build_triangles (guint n_triangles)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  g_autoptr (GArray) shapes = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint count = (n_triangles + 11) / 12;
  g_autofree HbxNifCuboid *cuboids = g_new (HbxNifCuboid, count);

  for (guint i = 0; i < count; i++) {
    guint column = i % 128, row = i / 128;

    cuboids[i] = (HbxNifCuboid){ { column * 10.0, row * 10.0, 0 },
                                 { column * 10.0 + 8, row * 10.0 + 8, 5 + i % 37 },
                                 1 };
  }
  for (guint i = 0; i < count; i += CUBOIDS_PER_SHAPE) {
    guint32 shape = hbx_nif_add_packed (builder, cuboids + i, MIN (count - i, CUBOIDS_PER_SHAPE));

    g_array_append_val (shapes, shape);
  }
  hbx_test_add_body (
      builder, hbx_nif_add_list (builder, &g_array_index (shapes, guint32, 0), NULL, shapes->len));
  return hbx_nif_builder_finish (builder);
}
