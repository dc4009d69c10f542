/* What the corpus has no example of, and what its bounds cannot show. */
#include "hbx-nif-blocks.h"
#include "hbx-samples.h"
#include "hbx-scene.h"
#include "hbx-test-meshes.h"
#include "hbx-test.h"

#define PIECE(scene, index) (&g_array_index ((scene)->pieces, HbxPiece, index))

static HbxScene *
finish (HbxNifBuilder *builder, guint32 shape)
{
  g_autoptr (HbxMesh) mesh = NULL;

  hbx_test_add_body (builder, shape);
  mesh = hbx_test_finish_mesh (builder);
  return hbx_scene_new (mesh, HBX_SCENE_ALL);
}

static HbxScene *
open_bytes (GBytes *taken)
{
  g_autoptr (GBytes) bytes = taken;
  g_autoptr (HbxMesh) mesh = hbx_mesh_new (bytes, NULL);

  return hbx_scene_new (mesh, HBX_SCENE_ALL);
}

static void
assert_bounds (HbxBounds have, HbxVector low, HbxVector high)
{
  g_assert_cmpfloat (hbx_vector_length (hbx_vector_subtract (have.low, low)), <, 0.05);
  g_assert_cmpfloat (hbx_vector_length (hbx_vector_subtract (have.high, high)), <, 0.05);
}

static void
assert_omitted (HbxScene *scene, const char *reason)
{
  g_assert_cmpuint (scene->omissions->len, >, 0);
  g_assert_nonnull (strstr (g_array_index (scene->omissions, HbxOmission, 0).reason, reason));
}

static void
test_sample (void)
{
  g_autoptr (HbxScene) scene = open_bytes (hbx_sample_build (HBX_SAMPLE_SCENE));
  const HbxPiece *stairs = PIECE (scene, 1);

  g_assert_cmphex (hbx_scene_get_filter (scene, PIECE (scene, 0)), ==, 1);
  g_assert_cmphex (hbx_scene_get_filter (scene, stairs), ==, 1);
  g_assert_cmpuint (hbx_mesh_get_material (scene->mesh, stairs->shape), ==, 15);
  g_assert_cmphex (hbx_scene_get_filter (scene, PIECE (scene, 2)), ==, 9);
  assert_bounds (stairs->bounds, (HbxVector){ -80, -36, 0 }, (HbxVector){ 0, 30, 36 });
  assert_bounds (scene->visible.bounds, (HbxVector){ -130, -36, 0 }, (HbxVector){ 50, 140, 130 });
  g_assert_cmpfloat_with_epsilon (
      hbx_scene_cast_ray (scene, stairs, (HbxVector){ -30, 0, 100 }, (HbxVector){ 0, 0, -1 }), 76,
      0.01);
  g_assert_true (isinf (
      hbx_scene_cast_ray (scene, stairs, (HbxVector){ -30, 0, 100 }, (HbxVector){ 0, 0, 1 })));
}

static void
test_bones (void)
{
  g_autoptr (HbxScene) scene = open_bytes (hbx_sample_build (HBX_SAMPLE_SKELETON));
  const HbxBone *bones = &g_array_index (scene->bones, HbxBone, 0);
  const HbxBone *last = &bones[scene->bones->len - 1];

  g_assert_cmpuint (scene->bones->len, ==, 22);
  g_assert_cmpint (bones[0].parent, ==, -1);
  g_assert_cmpstr (last->name, ==, "Bip01 R Hand");
  g_assert_cmpstr (bones[last->parent].name, ==, "Bip01 R Forearm");
  g_assert_cmpfloat (last->position.x, ==, 34);
}

static void
test_multi_sphere_and_cylinder (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_SKYRIM);
  guint32 shapes[] = {
    hbx_nif_builder_add (builder, "bhkMultiSphereShape", "16 i uuuu uuuu", 2, 0.0, 0.0, 0.0, 1.0,
                         10.0, 0.0, 0.0, 2.0),
    hbx_nif_builder_add (builder, "bhkCylinderShape", "16 uuu4 uuu4 u 12", 0.0, 0.0, 0.0, 0.0, 5.0,
                         0.0, 3.0),
  };
  g_autoptr (HbxScene) scene =
      finish (builder, hbx_nif_add_list (builder, shapes, (HbxFilter[]){ 0, 4 }, 2));

  assert_bounds (PIECE (scene, 0)->bounds, (HbxVector){ -1, -2, -2 }, (HbxVector){ 12, 2, 2 });
  assert_bounds (PIECE (scene, 1)->bounds, (HbxVector){ -3, 0, -3 }, (HbxVector){ 3, 5, 3 });
  g_assert_cmphex (hbx_scene_get_filter (scene, PIECE (scene, 0)), ==, 1);
  g_assert_cmphex (hbx_scene_get_filter (scene, PIECE (scene, 1)), ==, 4);
}

static void
test_compressed_mesh (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_SKYRIM);
  guint32 data =
      hbx_nif_builder_add (builder, "bhkCompressedMeshShapeData", "66 i 4i 4i 4", 2, 1, 31);
  g_autoptr (HbxScene) scene = NULL;
  float unit = hbx_games[HBX_GAME_SKYRIM].havok_unit;

  /* A quarter turn about Z and a lift; one big triangle; one chunk of a strip and a triple. */
  hbx_nif_builder_append (builder, "i 8u4 8ff", 1, 7.0, G_SQRT2 / 2, G_SQRT2 / 2);
  hbx_nif_builder_append (builder, "i 16 u12 4u8 i hhhi2", 3, 5.0, 6.0, 1, 0, 1, 2, 0);
  hbx_nif_builder_append (builder, "i f12 ihh i 6 h4 2h2 hh2", 1, 1.0, 1, 0xFFFF, 0, 12, 1000, 2000,
                          1000, 2000);
  hbx_nif_builder_append (builder, "i hhhh hhh i h 4 4", 7, 0, 1, 2, 3, 0, 1, 3, 1, 4);
  scene = finish (builder, hbx_nif_builder_add (builder, "bhkCompressedMeshShape", "16 fff4 20 i",
                                                1.0, 1.0, 1.0, data));

  g_assert_cmpuint (scene->pieces->len, ==, 2);
  assert_bounds (PIECE (scene, 0)->bounds, (HbxVector){ 0 }, (HbxVector){ 5, 6, 0 });
  assert_bounds (PIECE (scene, 1)->bounds, (HbxVector){ -2 * unit, unit, 7 },
                 (HbxVector){ 0, 2 * unit, 7 });
  g_assert_cmpuint (PIECE (scene, 1)->n_triangles, ==, 3);
  g_assert_cmphex (hbx_scene_get_filter (scene, PIECE (scene, 1)), ==, 31);
}

static HbxScene *
build_half_float_triangle (double scale, guint last_index)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_FALLOUT3);
  /* The halves are 1 and -2. */
  guint32 data = hbx_nif_builder_add (builder, "hkPackedNiTriStripsData", "i hhh2 i b 6 h4 2h2 2",
                                      1, 0, 1, last_index, 3, 1, 0x3C00, 0xC000);

  return finish (builder, hbx_nif_builder_add (builder, "bhkPackedNiTriStripsShape", "16 fff4 20 i",
                                               scale, scale, scale, data));
}

static void
test_packed_halves_and_scale (void)
{
  g_autoptr (HbxScene) doubled = build_half_float_triangle (2, 2);
  g_autoptr (HbxScene) vanished = build_half_float_triangle (0, 2);
  g_autoptr (HbxScene) broken = build_half_float_triangle (1, 3);

  assert_bounds (doubled->collision.bounds, (HbxVector){ 0, -28, 0 }, (HbxVector){ 14, 0, 0 });
  assert_omitted (vanished, "scale is zero");
  assert_omitted (broken, "1 triangle uses a vertex that does not exist");
}

static void
test_what_cannot_be_drawn_is_listed (void)
{
  static const char *const reasons[] = { "(bhkPlaneShape): this kind",
                                         "(bhkFutureShape): this kind",
                                         "not numbers",
                                         "no faces",
                                         "holds itself",
                                         "a shape is missing" };
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_FALLOUT3);
  g_autoptr (HbxScene) scene = NULL;
  guint32 shapes[7];

  shapes[0] = hbx_nif_builder_add (builder, "bhkPlaneShape", "64");
  shapes[1] = hbx_nif_builder_add (builder, "bhkFutureShape", "4");
  shapes[2] = hbx_nif_add_sphere (builder, NAN);
  shapes[3] = hbx_nif_add_hull (builder, NULL, 0);
  shapes[4] = hbx_nif_add_moved (builder, hbx_nif_builder_peek (builder), (HbxNifPoint){ 0 });
  shapes[5] = HBX_NO_BLOCK;
  shapes[6] = hbx_nif_add_sphere (builder, 1);
  scene = finish (builder, hbx_nif_add_list (builder, shapes, NULL, G_N_ELEMENTS (shapes)));

  g_assert_cmpuint (scene->pieces->len, ==, 1);
  g_assert_cmpuint (scene->omissions->len, ==, G_N_ELEMENTS (reasons));
  for (gsize i = 0; i < G_N_ELEMENTS (reasons); i++)
    g_assert_nonnull (strstr (g_array_index (scene->omissions, HbxOmission, i).reason, reasons[i]));
}

static void
test_heavily_shared_shapes (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  guint32 shape = hbx_nif_add_box (builder, (HbxNifPoint){ 1, 1, 1 });
  g_autoptr (HbxScene) scene = NULL;

  for (int i = 0; i < 30; i++)
    shape = hbx_nif_add_list (builder, (guint32[]){ shape, shape, shape }, NULL, 3);
  scene = finish (builder, shape);
  assert_omitted (scene, "more geometry than can be drawn");
  g_assert_cmpuint (scene->collision.triangles->len, <=, HBX_SURFACE_MAX_TRIANGLES);
}

static void
test_round_hull (void)
{
  g_autoptr (HbxScene) scene = open_bytes (hbx_test_build_round_hull (1000));

  /* Euler's formula, with every point a corner. */
  g_assert_cmpuint (scene->collision.triangles->len, ==, 2 * 1000 - 4);
}

static void
test_corpus_is_drawn_whole (void)
{
  g_autoptr (GPtrArray) files = hbx_test_corpus_files ("meshes");

  for (guint i = 0; i < files->len; i++) {
    g_autoptr (HbxScene) scene = open_bytes (hbx_test_read (files->pdata[i]));
    /* The transform shapes of these two are all 0xCC and all zero. */
    gboolean broken = g_str_has_suffix (files->pdata[i], "readWriteCollisionXform.nif") ||
                      g_str_has_suffix (files->pdata[i], "TEST_COLLISION_LIST.nif");
    gboolean shows_something = FALSE;

    for (guint block = 0; block < scene->mesh->nif->n_blocks; block++)
      shows_something |= scene->mesh->nif->blocks[block].role == HBX_BLOCK_BS_TRI_SHAPE;
    if ((scene->omissions->len > 0) != broken)
      g_test_fail_printf ("%s: %u omissions", (char *) files->pdata[i], scene->omissions->len);
    if (shows_something && scene->visible.triangles->len == 0)
      g_test_fail_printf ("%s: nothing is visible", (char *) files->pdata[i]);
  }
}

static void
test_chunk_that_refers_to_another (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_SKYRIM);
  guint32 data = hbx_nif_builder_add (builder, "bhkCompressedMeshShapeData", "66 i 4i 4", 1, 1);
  g_autoptr (HbxScene) scene = NULL;
  float unit = hbx_games[HBX_GAME_SKYRIM].havok_unit;

  /* No move and a lift; a chunk of one triangle; and one without any that lifts the first. */
  hbx_nif_builder_append (builder, "i 28f 8u4 12f 8 i", 2, 1.0, 7.0, 1.0, 2);
  hbx_nif_builder_append (builder, "20 hh i 6 h4 2h2 i hhh 8", 0xFFFF, 0, 9, 1000, 1000, 3, 0, 1,
                          2);
  hbx_nif_builder_append (builder, "20 hh 16 4", 0, 1);
  scene = finish (builder, hbx_nif_builder_add (builder, "bhkCompressedMeshShape", "16 fff4 20 i",
                                                1.0, 1.0, 1.0, data));

  g_assert_cmpuint (scene->pieces->len, ==, 1);
  g_assert_cmpuint (PIECE (scene, 0)->n_triangles, ==, 2);
  assert_bounds (PIECE (scene, 0)->bounds, (HbxVector){ 0 }, (HbxVector){ unit, unit, 7 });
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/scene/sample", test_sample);
  g_test_add_func ("/scene/bones", test_bones);
  g_test_add_func ("/scene/multi-sphere-and-cylinder", test_multi_sphere_and_cylinder);
  g_test_add_func ("/scene/compressed-mesh", test_compressed_mesh);
  g_test_add_func ("/scene/packed-halves-and-scale", test_packed_halves_and_scale);
  g_test_add_func ("/scene/what-cannot-be-drawn-is-listed", test_what_cannot_be_drawn_is_listed);
  g_test_add_func ("/scene/heavily-shared-shapes", test_heavily_shared_shapes);
  g_test_add_func ("/scene/round-hull", test_round_hull);
  g_test_add_func ("/scene/corpus-is-drawn-whole", test_corpus_is_drawn_whole);
  g_test_add_func ("/scene/chunk-that-refers-to-another", test_chunk_that_refers_to_another);
  return g_test_run ();
}
