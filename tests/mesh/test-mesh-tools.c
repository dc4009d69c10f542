#include "hbx-bone-names.h"
#include "hbx-built-document.h"
#include "hbx-layers.h"
#include "hbx-mesh-tools.h"
#include "hbx-nif-blocks.h"
#include "hbx-test.h"

static void
test_bone_names (void)
{
  static const char *const strangers[] = {
    NULL,
    "",
    "Bip01",
    "Bip01 Neck",
    "Bip01 Spine3",
    "Bip01 HeadNub",
    "Bip01 L ForearmTwist",
    "Head",
    "Bip01 L",
    "LArm_Forearm",
  };

  g_assert_cmpint (hbx_bone_suggest_part (HBX_GAME_SKYRIM, "Bip01 L Thigh"), ==, 8);
  g_assert_cmpint (hbx_bone_suggest_part (HBX_GAME_SKYRIM, "NPC R Thigh [RThg]"), ==, 14);
  g_assert_cmpint (hbx_bone_suggest_part (HBX_GAME_SKYRIM, "bip02 tail04"), ==, 17);
  g_assert_cmpint (hbx_bone_suggest_part (HBX_GAME_SKYRIM, "Bip01 Spine1"), ==, 3);
  g_assert_cmpint (hbx_bone_suggest_part (HBX_GAME_FALLOUT4, "RArm_ForeArm1"), ==, 12);
  g_assert_cmpint (hbx_bone_suggest_part (HBX_GAME_FALLOUT4, "HEAD"), ==, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (strangers); i++)
    g_assert_cmpint (hbx_bone_suggest_part (HBX_GAME_SKYRIM, strangers[i]), ==, HBX_NO_LIMB);
  g_assert_true (hbx_bone_allows_part (HBX_GAME_SKYRIM, "Bip01 Spine1", 4));
  g_assert_false (hbx_bone_allows_part (HBX_GAME_SKYRIM, "Bip01 L Hand", 13));
}

static void
test_real_ragdolls (void)
{
  g_autoptr (GPtrArray) paths = hbx_test_corpus_files ("meshes");
  guint count = 0;

  for (guint i = 0; i < paths->len; i++) {
    g_autoptr (GBytes) bytes = hbx_test_read (paths->pdata[i]);
    g_autoptr (HbxMesh) mesh = hbx_mesh_new (bytes, NULL);

    for (guint j = 0; mesh != NULL && j < mesh->n_bodies; j++) {
      HbxFilter filter = hbx_mesh_get_filter (mesh, mesh->bodies[j].filter);
      int part = hbx_bone_suggest_part (mesh->nif->game, mesh->bodies[j].node);

      if (part == HBX_NO_LIMB || hbx_filter_get (filter, HBX_FILTER_LAYER) != HBX_LAYER_BIPED)
        continue;
      g_assert_cmpint (part, ==, hbx_filter_get (filter, HBX_FILTER_PART));
      count++;
    }
  }
  g_test_message ("%u suggestions agree", count);
  g_assert_true (paths->len == 0 || count > 100);
}

/* Three bodies on @layers, which share one shape with a filter on layer 20. */
static HbxMeshDocument *
build (HbxGame game, const HbxFilter *layers)
{
  static const char *const names[] = { "Bip01 Head", "Bip01 Neck", "Bip01 R Foot" };
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (game);
  guint32 shape = hbx_nif_add_packed (builder, &(HbxNifCuboid){ { 0 }, { 1, 1, 1 }, 20 }, 1);

  for (int i = 0; i < 3; i++)
    hbx_nif_add_node (
        builder, &(HbxNifNodeSpec){ names[i], { 0 }, &(HbxNifBodySpec){ NULL, shape, layers[i] } });
  return hbx_test_finish_document (builder);
}

/* Also that they took one step. */
static void
assert_filters (HbxMeshDocument *document, const HbxFilter *want)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (document);

  for (int i = 0; i < 3; i++) {
    g_assert_cmphex (hbx_mesh_get_filter (mesh, mesh->bodies[i].filter), ==, want[i]);
    g_assert_cmphex (hbx_mesh_get_filter (mesh, mesh->bodies[i].copy), ==, want[i]);
  }
  hbx_document_undo (HBX_DOCUMENT (document));
  g_assert_false (hbx_document_get_modified (HBX_DOCUMENT (document)));
}

static void
test_parts (void)
{
  g_autoptr (HbxMeshDocument) document = build (HBX_GAME_OBLIVION, (HbxFilter[]){ 0x4008, 8, 4 });
  g_autoptr (GPtrArray) bodies = hbx_test_list_bodies (document);
  g_autoptr (GPtrArray) unnumbered = hbx_mesh_document_find_unnumbered (document);
  guint passed;

  g_assert_cmpuint (unnumbered->len, ==, 1);
  g_assert_false (hbx_mesh_document_number_chain (document, bodies, &(gboolean){ 0 }, NULL));
  g_assert_cmpuint (hbx_mesh_document_suggest_parts (document, bodies, &passed), ==, 1);
  g_assert_cmpuint (passed, ==, 2);
  assert_filters (document, (HbxFilter[]){ 0x4108, 8, 4 });
}

static void
test_chain (void)
{
  g_autoptr (HbxMeshDocument) document = build (HBX_GAME_OBLIVION, (HbxFilter[]){ 1, 10, 10 });
  g_autoptr (GPtrArray) bodies = hbx_test_list_bodies (document);
  gboolean constrained;

  /* The order in which they are given, which is the table's, plays no part. */
  g_ptr_array_add (bodies, g_ptr_array_steal_index (bodies, 0));
  g_assert_true (hbx_mesh_document_number_chain (document, bodies, &constrained, NULL));
  g_assert_false (constrained);
  assert_filters (document, (HbxFilter[]){ 0x8001, 0x810A, 0x820A });
  while (bodies->len <= HBX_N_BIPED_PARTS)
    g_ptr_array_add (bodies, bodies->pdata[0]);
  g_assert_false (hbx_mesh_document_number_chain (document, bodies, &(gboolean){ 0 }, NULL));
}

static void
test_remap (void)
{
  g_autoptr (HbxMeshDocument) document = build (HBX_GAME_FALLOUT3, (HbxFilter[]){ 19, 0x8018, 4 });
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (document);
  g_autoptr (GPtrArray) sites = g_ptr_array_new ();
  g_autofree char *moves = NULL;
  g_autofree char *left = NULL;

  for (int i = 0; i < 3; i++)
    g_ptr_array_add (sites, (gpointer) mesh->bodies[i].filter);
  g_assert_cmpuint (
      hbx_mesh_document_remap_layers (document, sites, HBX_GAME_OBLIVION, &moves, &left), ==, 3);
  g_assert_cmpstr (moves, ==,
                   "20 CharController → 30 CharController, 24 CameraPick → 35 CameraPick");
  g_assert_cmpstr (left, ==, "19 Stairs");
  g_assert_cmpuint (hbx_mesh_get_filter (mesh, &mesh->sites[0]), ==, 30);
  assert_filters (document, (HbxFilter[]){ 19, 0x8023, 4 });
  g_assert_cmpint (hbx_layer_find_counterpart (HBX_GAME_OBLIVION, 19, HBX_GAME_SKYRIM), ==, 31);
  g_assert_cmpint (hbx_layer_find_counterpart (HBX_GAME_SKYRIM, 32, HBX_GAME_FALLOUTNV), ==, 29);
  g_assert_cmpint (hbx_layer_find_counterpart (HBX_GAME_OBLIVION, 22, HBX_GAME_SKYRIM), ==, -1);
}

/* The last body is fixed, the first hangs from it, and the second from the first. */
static void
test_constrained_chain (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  guint32 shape = hbx_nif_add_sphere (builder, 1), blocks[3];
  g_autoptr (HbxMeshDocument) document = NULL;
  g_autoptr (GPtrArray) bodies = NULL;
  gboolean constrained;

  for (int i = 0; i < 3; i++) {
    HbxNifBodySpec body = { NULL, shape, 10, 1, { i < 2 ? 4 : 7 } };

    blocks[i] = hbx_nif_builder_peek (builder);
    hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Link", { 0 }, &body });
  }
  hbx_nif_builder_add (builder, "bhkHingeConstraint", "iii 84", 2, blocks[1], blocks[0]);
  hbx_nif_builder_add (builder, "bhkRagdollConstraint", "iii 124", 2, blocks[0], blocks[2]);
  document = hbx_test_finish_document (builder);
  bodies = hbx_test_list_bodies (document);
  g_assert_true (hbx_mesh_document_number_chain (document, bodies, &constrained, NULL));
  g_assert_true (constrained);
  assert_filters (document, (HbxFilter[]){ 0x810A, 0x820A, 0x800A });
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/mesh-tools/bone-names", test_bone_names);
  g_test_add_func ("/mesh-tools/real-ragdolls", test_real_ragdolls);
  g_test_add_func ("/mesh-tools/parts", test_parts);
  g_test_add_func ("/mesh-tools/chain", test_chain);
  g_test_add_func ("/mesh-tools/remap", test_remap);
  g_test_add_func ("/mesh-tools/constrained-chain", test_constrained_chain);
  return g_test_run ();
}
