#include "hbx-test-meshes.h"
#include "hbx-nif-blocks.h"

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

static guint32
add_named (HbxNifBuilder *builder, const char *name, HbxNifBodySpec body)
{
  return hbx_nif_add_node (builder, &(HbxNifNodeSpec){ name, { 0 }, &body });
}

GBytes *
hbx_test_build_faults (HbxGame game)
{
  static const HbxNifCuboid steps[] = { { { 0 }, { 9, 9, 9 }, 1 }, { { 9 }, { 18, 9, 5 }, 19 } };
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (game);
  gboolean skyrim = hbx_game_get_family (game) == HBX_FAMILY_SKYRIM;
  guint8 fixed = skyrim ? 5 : 7, animated = skyrim ? 4 : 6, moving = skyrim ? 3 : 4;
  guint32 box = hbx_nif_add_box (builder, steps[0].high), ball = hbx_nif_add_sphere (builder, 4);
  guint32 list = hbx_nif_add_list (builder, (guint32[]){ box, ball }, NULL, 2);
  guint32 stairs = hbx_nif_add_packed (builder, steps, 2);
  guint32 flat = hbx_nif_add_packed (builder, steps, 1);
  g_autoptr (HbxMesh) mesh = NULL;
  HbxNifFields fields;
  guint32 nodes[6];
  guint8 *data;

  nodes[0] = add_named (builder, "Crate", (HbxNifBodySpec){ NULL, box, 4, 2, { moving } });
  nodes[1] = add_named (builder, "Tree", (HbxNifBodySpec){ NULL, list, 9, 0, { fixed } });
  nodes[2] = add_named (builder, "Steps", (HbxNifBodySpec){ NULL, stairs, 1, 0, { fixed } });
  nodes[3] = add_named (builder, "Flat", (HbxNifBodySpec){ NULL, flat, 1, 0, { fixed } });
  nodes[4] =
      add_named (builder, "Bip01 Head", (HbxNifBodySpec){ NULL, ball, 0x108, 3, { animated } });
  nodes[5] =
      add_named (builder, "Bip01 R Hand", (HbxNifBodySpec){ NULL, ball, 0x708, 0, { animated } });
  hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Root", { 0 }, NULL, nodes, 6, 2 });

  mesh = hbx_test_finish_mesh (builder);
  data = g_memdup2 (mesh->nif->data, mesh->nif->size);
  data[mesh->bodies[0].copy->offset] = 10;
  hbx_store_f32 (data + mesh->bodies[1].copy->offset + (skyrim ? 176 : 164), -1e25F);
  g_assert_true (hbx_nif_read_block (mesh->nif, flat, &fields, NULL));
  hbx_store_f32 (data + (fields.of[HBX_NIF_SCALE].at - mesh->nif->data), 0);
  return g_bytes_new_take (data, mesh->nif->size);
}
