/* What is drawn of Fallout 4's meshes beyond the shapes that `shapes` writes. The meshes are the
 * fuzzer's seeds, whose folder is the argument. */
#include "hbx-mesh-document.h"
#include "hbx-scene.h"
#include "hbx-test.h"

static const char *seeds;

static HbxScene *
open_scene (const char *path)
{
  g_autoptr (HbxDocument) document = hbx_test_open (path, HBX_GAME_DETECT, NULL, NULL);
  HbxScene *scene =
      hbx_scene_new (hbx_mesh_document_get_mesh (HBX_MESH_DOCUMENT (document)), HBX_SCENE_ALL);

  g_assert_cmpuint (scene->omissions->len, ==, 0);
  return scene;
}

static HbxScene *
open_seed (const char *name)
{
  g_autofree char *path = g_build_filename (seeds, name, NULL);

  return open_scene (path);
}

static void
assert_visible_reaches (const char *name, HbxVector corner)
{
  g_autoptr (HbxScene) scene = open_seed (name);

  g_assert_cmpuint (scene->visible.triangles->len, ==, 1);
  g_assert_cmpfloat (hbx_vector_length (hbx_vector_subtract (scene->visible.bounds.high, corner)),
                     <, 1e-4);
}

static void
test_half_precision (void)
{
  assert_visible_reaches ("hull.nif", (HbxVector){ 8, 4, 0 });
}

static void
test_skin_lies_at_its_bones (void)
{
  assert_visible_reaches ("skinned.nif", (HbxVector){ 8, 4, 70 });
}

static void
test_triangles_have_their_own_filters (void)
{
  static const struct {
    guint layer, n_triangles;
  } plate[] = { { 1, 2 }, { 31, 1 } };
  g_autoptr (HbxScene) scene = open_seed ("compound.nif");

  /* The plate is there twice, with a ball between. */
  g_assert_cmpuint (scene->pieces->len, ==, 5);
  for (guint i = 0; i < 4; i++) {
    const HbxPiece *piece = &g_array_index (scene->pieces, HbxPiece, i + i / 2);

    g_assert_cmpuint (hbx_filter_get (hbx_scene_get_filter (scene, piece), HBX_FILTER_LAYER), ==,
                      plate[i % 2].layer);
    g_assert_cmpuint (piece->n_triangles, ==, plate[i % 2].n_triangles);
  }
}

static void
test_corpus_joints_follow_the_bones (void)
{
  g_autofree char *path = hbx_test_corpus_path ("fallout4/skeleton-supermutant.nif");
  g_autoptr (HbxScene) scene = path != NULL ? open_scene (path) : NULL;
  g_autoptr (GString) joints = g_string_new (" ");

  if (scene == NULL)
    return;
  for (guint i = 0; i < scene->ties->len; i++) {
    const HbxTie *tie = &g_array_index (scene->ties, HbxTie, i);

    g_string_append_printf (joints, "%s>%s ", tie->bodies[0]->node, tie->bodies[1]->node);
  }
  g_assert_cmpuint (scene->ties->len, ==, 16);
  g_assert_nonnull (strstr (joints->str, " LLeg_Calf>LLeg_Thigh "));
  g_assert_nonnull (strstr (joints->str, " HEAD>Neck "));
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);
  seeds = argv[1];
  g_test_add_func ("/packfile-scene/half-precision", test_half_precision);
  g_test_add_func ("/packfile-scene/skin-lies-at-its-bones", test_skin_lies_at_its_bones);
  g_test_add_func ("/packfile-scene/triangles-have-their-own-filters",
                   test_triangles_have_their_own_filters);
  g_test_add_func ("/packfile-scene/corpus-joints", test_corpus_joints_follow_the_bones);
  return g_test_run ();
}
