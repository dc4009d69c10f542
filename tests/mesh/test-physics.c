#include <math.h>

#include "hbx-built-document.h"
#include "hbx-inertia.h"
#include "hbx-mesh-physics.h"
#include "hbx-nif-blocks.h"
#include "hbx-test-meshes.h"
#include "hbx-test.h"

static const HbxNifPoint half = { 10, 20, 30 };

/* A body with no mass and no motion, on layer 9, under BSXFlags of 0x80. */
static void
add_blank (HbxNifBuilder *builder, const char *name, guint32 shape)
{
  HbxNifBodySpec body = { "bhkRigidBodyT", shape, 9 };

  hbx_nif_add_node (builder, &(HbxNifNodeSpec){ name, { 5, 6, 7 }, &body, .bsx_flags = 0x80 });
}

static HbxPhysics
get_physics (const HbxMesh *mesh)
{
  HbxPhysics physics;

  g_assert_true (hbx_mesh_get_physics (mesh, &mesh->bodies[0], &physics));
  return physics;
}

/* To every body, as one step. */
static gboolean
apply_preset (HbxMeshDocument *document, HbxPreset preset, double mass, GError **error)
{
  g_autofree char *set = g_strdup_printf (mass == HBX_NO_MASS ? "preset=%s" : "preset=%s;mass=%g",
                                          hbx_preset_get_id (preset), mass);

  return hbx_test_edit (document, "", set, error) >= 0;
}

static void
check_preset (HbxGame game, HbxPreset preset)
{
  static const guint8 layers[] = { 1, 2, 4, 5, 15, 10, 8 };
  static const char *const motions[2][HBX_N_PRESETS] = {
    { "\7\1\1\1", "\6\2\2\2", "\4\2\2\3", "\4\2\2\3", "\7\1\1\1", "\4\2\2\3", "\6\2\2\2" },
    { "\5\1\1\0", "\4\1\2\1", "\3\1\2\4", "\3\1\2\4", "\5\1\1\0", "\3\1\2\4", "\4\1\2\1" },
  };
  gboolean skyrim = game >= HBX_GAME_SKYRIM, moving = layers[preset] >= 4 && layers[preset] <= 10;
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (game);
  g_autoptr (HbxMeshDocument) document = NULL;

  g_autoptr (GBytes) before = NULL;
  g_autofree guint8 *want = NULL;
  const HbxMesh *mesh;
  guint8 *bsx;
  guint32 copy;

  add_blank (builder, "Box", hbx_nif_add_box (builder, half));
  document = hbx_test_finish_document (builder);
  mesh = hbx_mesh_document_get_mesh (document);
  before = g_bytes_new (mesh->nif->data, mesh->nif->size);
  want = g_memdup2 (mesh->nif->data, mesh->nif->size);
  g_assert_true (apply_preset (document, preset, moving ? 3 : HBX_NO_MASS, NULL));

  /* From the second filter: the tensor is at 80, the centre at 128 and the mass at 144. */
  copy = mesh->bodies[0].copy->offset;
  want[copy] = want[copy - 32] = layers[preset];
  memcpy (want + copy + (skyrim ? 188 : 176), motions[skyrim][preset], 4);
  if (preset == HBX_PRESET_ANIMATED)
    want[mesh->nif->blocks[mesh->bodies[0].block + 1].offset + 4] = skyrim ? 0x89 : 0x29;
  bsx = want + mesh->nif->blocks[1].offset + mesh->nif->blocks[1].size - 4;
  *bsx = !moving || preset == HBX_PRESET_LIMB ? 0x82 : game == HBX_GAME_OBLIVION ? 0x83 : 0xC2;
  if (preset == HBX_PRESET_LIMB) {
    want[mesh->nif->blocks[mesh->bodies[0].block + 1].offset + 4] = skyrim ? 0x89 : 0x09;
    want[copy + 1] = want[copy - 31] = 2;
  }
  if (moving) {
    memcpy (want + copy + 80, mesh->nif->data + copy + 80, 64);
    hbx_store_f32 (want + copy + 144, 3);
    g_assert_cmpfloat_with_epsilon (hbx_load_f32 (want + copy + 80) *
                                        pow (hbx_games[game].havok_unit, 2),
                                    20 * 20 + 30 * 30, 0.01);
  }
  g_assert_cmpmem (mesh->nif->data, mesh->nif->size, want, mesh->nif->size);

  hbx_document_undo (HBX_DOCUMENT (document));
  g_assert_cmpmem (mesh->nif->data, mesh->nif->size, g_bytes_get_data (before, NULL),
                   mesh->nif->size);
  g_assert_false (hbx_document_get_can_undo (HBX_DOCUMENT (document)));
}

static void
test_presets (void)
{
  for (HbxGame game = 0; game < HBX_N_BUILT_GAMES; game++)
    for (HbxPreset preset = 0; preset < HBX_N_PRESETS; preset++)
      check_preset (game, preset);
}

static void
assert_refused (HbxNifBuilder *builder, double mass, const char *reason)
{
  g_autoptr (HbxMeshDocument) document = hbx_test_finish_document (builder);
  g_autoptr (GBytes) before = hbx_document_dup_bytes (HBX_DOCUMENT (document), NULL);
  g_autoptr (GBytes) after = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_false (apply_preset (document, HBX_PRESET_CLUTTER, mass, &error));
  hbx_test_assert_message (error, reason);
  after = hbx_document_dup_bytes (HBX_DOCUMENT (document), NULL);
  hbx_test_assert_same_bytes (after, before);
  g_assert_false (hbx_document_get_can_undo (HBX_DOCUMENT (document)));
  hbx_nif_builder_free (builder);
}

/* One that holds a sound box. */
static HbxNifBuilder *
new_builder (void)
{
  HbxNifBuilder *builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);

  add_blank (builder, "Box", hbx_nif_add_box (builder, half));
  return builder;
}

static void
test_refusals (void)
{
  HbxNifBuilder *builder = new_builder ();
  guint32 packed = hbx_nif_add_packed (builder, &(HbxNifCuboid){ { 0 }, half, 1 }, 1);

  add_blank (builder, "Wall", hbx_nif_add_list (builder, &packed, NULL, 1));
  assert_refused (builder, 1, "Wall (block 9): its shape is a triangle mesh");
  builder = new_builder ();
  add_blank (builder, "Sheet", hbx_nif_add_box (builder, (HbxNifPoint){ 5, 5, 0 }));
  assert_refused (builder, 1, "no volume");
  assert_refused (new_builder (), HBX_NO_MASS, "no mass");
  assert_refused (new_builder (), 0, "above 0");
  assert_refused (new_builder (), NAN, "a number");
  assert_refused (new_builder (), 3e38, "too large");
}

static void
test_inertia_follows_mass (void)
{
  g_autoptr (HbxNifBuilder) builder = new_builder ();
  g_autoptr (HbxMeshDocument) document = hbx_test_finish_document (builder);
  g_autoptr (GPtrArray) bodies = hbx_test_list_bodies (document);
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (document);

  g_assert_false (hbx_mesh_document_compute_inertia (document, bodies->pdata[0], NULL));
  g_assert_true (hbx_mesh_document_set_mass (document, bodies->pdata[0], 2, NULL));
  g_assert_cmpfloat (get_physics (mesh).inertia[0][0], ==, 0);
  g_assert_true (hbx_mesh_document_compute_inertia (document, bodies->pdata[0], NULL));
  hbx_mesh_document_patch (document, get_physics (mesh).inertia_offset, 0x3F800000);
  g_assert_true (apply_preset (document, HBX_PRESET_WEAPON, HBX_NO_MASS, NULL));
  g_assert_cmpfloat (get_physics (mesh).inertia[0][0], ==, 1);
  /* Both of its filters are selected, but the body is multiplied once. */
  g_assert_cmpint (hbx_test_edit (document, "slot=*", "mass*=4", NULL), ==, 2);
  g_assert_cmpfloat (get_physics (mesh).mass, ==, 8);
  g_assert_cmpfloat (get_physics (mesh).inertia[0][0], ==, 4);
}

/* In game units, within @tolerance of the largest. */
static void
assert_inertia (HbxMesh *mesh, guint body, double centre_x, const double *want, double tolerance)
{
  double unit = hbx_games[mesh->nif->game].havok_unit, margin = tolerance * MAX (want[0], want[2]);
  HbxInertia inertia;

  g_assert_true (hbx_inertia_compute (&inertia, mesh, &mesh->bodies[body], NULL));
  g_assert_cmpfloat_with_epsilon (inertia.centre[0] * unit, centre_x, 0.001);
  for (int i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon (inertia.tensor[i][i] * unit * unit, want[i], margin);
  g_assert_cmpfloat_with_epsilon (inertia.tensor[0][1] * unit * unit, want[3], margin);
}

static void
test_closed_forms (void)
{
  static const HbxNifPoint corner[] = { { 0, 0, 0 }, { 80, 0, 0 }, { 0, 80, 0 }, { 0, 0, 80 } };
  g_autoptr (HbxNifBuilder) builder = new_builder ();
  g_autoptr (HbxMesh) mesh = NULL;
  guint32 cube = hbx_nif_add_box (builder, (HbxNifPoint){ 3, 3, 3 });
  guint32 pair[] = { cube, hbx_nif_add_moved (builder, cube, (HbxNifPoint){ 20, 20, 0 }) };

  add_blank (builder, "Pair", hbx_nif_add_list (builder, pair, NULL, 2));
  add_blank (builder, "Ball", hbx_nif_add_sphere (builder, 10));
  add_blank (builder, "Corner", hbx_nif_add_hull (builder, corner, 4));
  add_blank (builder, "Rod",
             hbx_nif_add_capsule (builder, (HbxNifPoint){ 0 }, (HbxNifPoint){ 40, 0, 0 }, 10));
  mesh = hbx_test_finish_mesh (builder);
  assert_inertia (mesh, 0, 0, (double[]){ 1300 / 3.0, 1000 / 3.0, 500 / 3.0, 0 }, 1e-5);
  assert_inertia (mesh, 1, 10, (double[]){ 106, 106, 206, -100 }, 1e-5);
  assert_inertia (mesh, 2, 0, (double[]){ 40, 40, 40, 0 }, 0.03);
  assert_inertia (mesh, 3, 20, (double[]){ 480, 480, 480, 80 }, 1e-5);
  assert_inertia (mesh, 4, 20, (double[]){ 47.5, 266.25, 266.25, 0 }, 0.03);
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
get_median (GArray *values, const char *what)
{
  const double *sorted = (const double *) (gpointer) values->data;

  g_array_sort (values, compare_doubles);
  g_test_message ("%s, %u bodies: quartiles %.3f %.3f %.3f", what, values->len,
                  sorted[values->len / 4], sorted[values->len / 2], sorted[values->len * 3 / 4]);
  return sorted[values->len / 2];
}

static void
test_real_tensors (void)
{
  g_autoptr (GPtrArray) paths = hbx_test_corpus_files ("meshes");
  guint same = 0;
  g_autoptr (GArray) slips = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < paths->len; i++) {
    g_autoptr (GBytes) bytes = hbx_test_read (paths->pdata[i]);
    g_autoptr (HbxMesh) mesh = hbx_mesh_new (bytes, NULL);

    for (guint j = 0; mesh != NULL && j < mesh->n_bodies; j++) {
      double stored = 0, computed = 0, slip = 0;
      HbxPhysics physics;
      HbxInertia inertia;

      if (!hbx_mesh_get_physics (mesh, &mesh->bodies[j], &physics) ||
          hbx_motion_get_mobility (mesh->nif->game, physics.motion.motion) != HBX_MOBILITY_MOVING ||
          !hbx_physics_has_inertia (&physics) ||
          !hbx_inertia_compute (&inertia, mesh, &mesh->bodies[j], NULL))
        continue;
      for (gsize k = 0; k < 3; k++) {
        stored += physics.inertia[k][k] / physics.mass;
        computed += inertia.tensor[k][k];
        slip += pow (
            hbx_load_f32 (mesh->nif->data + physics.centre_offset + k * 4) - inertia.centre[k], 2);
      }
      same += fabs (computed / stored - 1) < 0.01;
      g_array_append_vals (slips, &(double){ sqrt (slip / computed) }, 1);
    }
  }
  if (paths->len == 0)
    return;
  /* Some exporters compute the tensor of the bare shape; others enlarge it. */
  g_test_message ("%u tensors agree within 1%%", same);
  g_assert_cmpuint (same, >=, 15);
  g_assert_cmpfloat (get_median (slips, "distance between centres, over size"), <, 0.1);
}

static HbxMeshDocument *
open_blank (HbxGame game)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (game);

  add_blank (builder, "Box", hbx_nif_add_box (builder, half));
  return hbx_test_finish_document (builder);
}

static void
test_flags_leave_with_the_animation (void)
{
  for (HbxGame game = 0; game < HBX_N_BUILT_GAMES; game++) {
    g_autoptr (HbxMeshDocument) document = open_blank (game);
    g_autoptr (GPtrArray) bodies = hbx_test_list_bodies (document);
    const HbxNif *nif = hbx_mesh_document_get_mesh (document)->nif;

    for (HbxPreset preset = 0; preset < HBX_N_PRESETS; preset++) {
      guint32 object = ((const HbxBody *) bodies->pdata[0])->block + 1;

      g_assert_true (apply_preset (document, HBX_PRESET_ANIMATED, 1, NULL));
      g_assert_cmphex (nif->data[nif->blocks[object].offset + 4] & 0x08, ==, 0x08);
      g_assert_true (apply_preset (document, preset, 1, NULL));
      if (preset != HBX_PRESET_ANIMATED && preset != HBX_PRESET_LIMB)
        g_assert_cmphex (nif->data[nif->blocks[object].offset + 4], ==,
                         game >= HBX_GAME_SKYRIM ? 0x81 : 0x01);
    }
  }
}

/* From Skyrim's second filter, the time factor is at 156 and the gravity factor follows. */
static void
test_skyrims_factors_are_mended (void)
{
  g_autoptr (HbxMeshDocument) document = open_blank (HBX_GAME_SKYRIMSE);
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (document);

  for (guint at = 156; at <= 160; at += 4)
    hbx_mesh_document_patch (document, mesh->bodies[0].copy->offset + at, 0);
  g_assert_true (apply_preset (document, HBX_PRESET_WEAPON, 1, NULL));
  for (guint at = 156; at <= 160; at += 4)
    g_assert_cmpfloat (hbx_load_f32 (mesh->nif->data + mesh->bodies[0].copy->offset + at), ==, 1);
}

/* Where the header says Fallout, a Skyrim body's motion would be looked for in a speed limit. */
static void
test_body_of_another_size (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_FALLOUT3);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (HbxMesh) mesh = NULL;
  g_autoptr (GError) error = NULL;

  hbx_nif_builder_add (builder, "bhkRigidBody", "i 246", hbx_nif_add_box (builder, half));
  bytes = hbx_nif_builder_finish (builder);
  mesh = hbx_mesh_new (bytes, &error);
  g_assert_null (mesh);
  hbx_test_assert_message (error, "header may have been changed");
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/physics/presets", test_presets);
  g_test_add_func ("/physics/refusals", test_refusals);
  g_test_add_func ("/physics/inertia-follows-mass", test_inertia_follows_mass);
  g_test_add_func ("/physics/closed-forms", test_closed_forms);
  g_test_add_func ("/physics/real-tensors", test_real_tensors);
  g_test_add_func ("/physics/flags-leave-with-the-animation", test_flags_leave_with_the_animation);
  g_test_add_func ("/physics/skyrims-factors-are-mended", test_skyrims_factors_are_mended);
  g_test_add_func ("/physics/body-of-another-size", test_body_of_another_size);
  return g_test_run ();
}
