/* Materials and sizes, and pasting one body's settings onto another. */
#include <math.h>

#include "hbx-built-document.h"
#include "hbx-edit.h"
#include "hbx-mesh-tools.h"
#include "hbx-nif-blocks.h"
#include "hbx-physics.h"
#include "hbx-scene.h"
#include "hbx-test.h"

#define SKYRIM_WOOD 500811281
#define SKYRIM_WOOD_STAIRS 1461712277

static HbxMeshDocument *
finish (HbxNifBuilder *builder, guint32 shape, const char *set)
{
  HbxMeshDocument *document;

  hbx_nif_add_node (
      builder,
      &(HbxNifNodeSpec){ "Thing", { 0 }, &(HbxNifBodySpec){ NULL, shape, 1 }, .bsx_flags = 2 });
  document = hbx_test_finish_document (builder);
  g_assert_cmpint (hbx_test_edit (document, "", set, NULL), >, 0);
  return document;
}

static HbxMeshDocument *
build_box (HbxGame game, const char *set)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (game);

  return finish (builder, hbx_nif_add_box (builder, (HbxNifPoint){ 7, 14, 21 }), set);
}

static double
get (HbxMeshDocument *document, const char *key)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (document);
  HbxItem item = hbx_item_for_site (mesh, mesh->bodies[0].filter, mesh->nif->game);
  double number;

  item.shape = &hbx_mesh_get_shapes (mesh)->sites[0];
  g_assert_true (hbx_item_get_number (&item, hbx_body_find_field (key), &number));
  return number;
}

static HbxPhysics
get_physics (HbxMeshDocument *document, guint body)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (document);
  HbxPhysics physics;

  g_assert_true (hbx_mesh_get_physics (mesh, &mesh->bodies[body], &physics));
  return physics;
}

static void
assert_refused (HbxMeshDocument *document, const char *set, const char *reason)
{
  g_autoptr (GBytes) before = hbx_document_dup_bytes (HBX_DOCUMENT (document), NULL);
  g_autoptr (GBytes) after = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (hbx_test_edit (document, "", set, &error), ==, -1);
  hbx_test_assert_message (error, reason);
  after = hbx_document_dup_bytes (HBX_DOCUMENT (document), NULL);
  hbx_test_assert_same_bytes (after, before);
}

/* Materials */

static void
test_every_name_reads_back (void)
{
  static const guint counts[HBX_N_GAMES] = { 32, 128, 128, 64, 64, 64 };

  for (HbxGame game = 0; game < HBX_N_GAMES; game++) {
    gint64 material, parsed;
    guint i = 0;

    for (; (material = hbx_material_get_listed (game, i)) >= 0; i++) {
      g_assert_true (
          hbx_material_parse (hbx_material_get_name (game, (int) material), game, &parsed, NULL));
      g_assert_cmpint (parsed, ==, material);
      for (HbxGame other = 0; other < HBX_N_GAMES; other++) {
        gint64 counterpart = hbx_material_find_counterpart (game, material, other);

        g_assert_true (counterpart < 0 || hbx_material_get_name (other, (int) counterpart) != NULL);
      }
    }
    g_assert_cmpuint (i, ==, counts[game]);
  }
}

static void
test_setting_a_material (void)
{
  static const struct {
    HbxGame game;
    const char *set;
    guint32 material;
  } cases[] = {
    { HBX_GAME_OBLIVION, "material=heavy wood;stairs=true", 27 },
    { HBX_GAME_OBLIVION, "material=OB_HAV_MAT_SNOW_STAIRS;stairs=false", 14 },
    { HBX_GAME_OBLIVION, "material=24;material=Stone", 0 },
    { HBX_GAME_FALLOUT3, "stairs=true;platform=true;material=Hollow Metal", 0x60 | 16 },
    { HBX_GAME_FALLOUT3, "material=Wood Stairs Platform;stairs=false", 0x20 | 9 },
    { HBX_GAME_FALLOUT3, "stairs=true;material=5", 5 },
    { HBX_GAME_SKYRIM, "material=stone", 3741512247 },
    { HBX_GAME_SKYRIM, "material=Wood;stairs=true", SKYRIM_WOOD_STAIRS },
    { HBX_GAME_SKYRIM, "material=SKY_HAV_MAT_STAIRS_WOOD;stairs=false", SKYRIM_WOOD },
    { HBX_GAME_SKYRIM, "material=SKY_HAV_MAT_MATERIAL_BOOK", 1264672850 },
    { HBX_GAME_SKYRIM, "material=0xFFFFFFFF", G_MAXUINT32 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (HbxMeshDocument) document = build_box (cases[i].game, cases[i].set);

    g_assert_cmpfloat (get (document, "material"), ==, cases[i].material);
  }
}

static void
test_refusals (void)
{
  g_autoptr (HbxMeshDocument) document = build_box (HBX_GAME_OBLIVION, "material=Rubber");

  assert_refused (document, "stairs=true", "no stairs");
  assert_refused (document, "platform=true", "Oblivion has no platform");
  assert_refused (document, "time_factor=1", "Oblivion has no time_factor");
  assert_refused (document, "material=Wodo", "Wood");
  assert_refused (document, "material=Pistol", "Oblivion has no material");
  assert_refused (document, "radius=2", "has no radius");
  assert_refused (document, "size=2", "size*=");
  assert_refused (document, "size*=0", "above 0");
  assert_refused (document, "size*=-1", "0 or above");
  assert_refused (document, "half_extents=1,2", "three numbers");
}

static void
test_porting_materials (void)
{
  g_autoptr (HbxMeshDocument) document = build_box (HBX_GAME_SKYRIM, "material=24");
  g_autoptr (GPtrArray) sites = g_ptr_array_new ();
  g_autofree char *moves = NULL;
  g_autofree char *left = NULL;

  g_ptr_array_add (sites, (gpointer) hbx_mesh_document_get_mesh (document)->bodies[0].filter);
  g_assert_cmpuint (
      hbx_mesh_document_remap_materials (document, sites, HBX_GAME_OBLIVION, &moves, &left), ==, 1);
  g_assert_cmpfloat (get (document, "material"), ==, SKYRIM_WOOD_STAIRS);
  g_assert_cmpstr (moves, ==, "Wood Stairs → Wood Stairs");
  g_assert_null (left);
  g_assert_cmpint (hbx_material_find_counterpart (HBX_GAME_OBLIVION, 5, HBX_GAME_SKYRIM), ==,
                   1288358971);
  g_assert_cmpint (hbx_material_find_counterpart (HBX_GAME_FALLOUT3, 0x60 | 16, HBX_GAME_OBLIVION),
                   ==, 20);
  g_assert_cmpint (hbx_material_find_counterpart (HBX_GAME_OBLIVION, 14, HBX_GAME_FALLOUT3), ==,
                   -1);
}

/* Sizes */

static void
test_a_box_keeps_its_tuning (void)
{
  g_autoptr (HbxMeshDocument) document = build_box (HBX_GAME_OBLIVION, "preset=clutter;mass=3");
  HbxPhysics before;

  /* For a mass of 3, the moment about x is the sum of the other two half extents' squares. */
  hbx_mesh_document_patch_float (document, get_physics (document, 0).inertia_offset, 2 * 13, FALSE);
  before = get_physics (document, 0);
  hbx_test_edit (document, "", "half_extents=[1, 4, 3]", NULL);
  g_assert_cmpfloat (get (document, "half_extent_y"), ==, 4);
  g_assert_cmpfloat_with_epsilon (get_physics (document, 0).inertia[0][0], 2 * 25, 0.02);
  g_assert_cmpfloat_with_epsilon (get_physics (document, 0).inertia[1][1], before.inertia[1][1],
                                  0.01);
  g_assert_cmpfloat_with_epsilon (get_physics (document, 0).inertia[2][2], 17, 0.01);
  g_assert_cmpfloat (get (document, "mass"), ==, 3);
}

static void
test_a_capsule_grows_about_its_middle (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_FALLOUT3);
  g_autoptr (HbxMeshDocument) document = finish (
      builder,
      hbx_nif_add_capsule (builder, (HbxNifPoint){ 0, 0, 10 }, (HbxNifPoint){ 0, 0, 30 }, 5),
      "preset=limb;mass=2");
  HbxPhysics before = get_physics (document, 0);
  g_autoptr (HbxScene) scene = NULL;

  hbx_test_edit (document, "", "size*=2", NULL);
  scene = hbx_scene_new (hbx_mesh_document_get_mesh (document), HBX_SCENE_COLLISION);
  g_assert_cmpfloat_with_epsilon (scene->collision.bounds.low.z, -10, 0.01);
  g_assert_cmpfloat_with_epsilon (scene->collision.bounds.high.z, 50, 0.01);
  g_assert_cmpfloat_with_epsilon (get_physics (document, 0).inertia[0][0] / before.inertia[0][0], 4,
                                  1e-3);
  hbx_test_edit (document, "", "length=1", NULL);
  g_assert_cmpfloat_with_epsilon (get (document, "length"), 1, 1e-5);
}

/* It is scaled once, and the inertia of each of its bodies follows. */
static void
test_a_shared_shape (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  guint32 ball = hbx_nif_add_sphere (builder, 7);
  g_autoptr (HbxMeshDocument) document = NULL;
  double radius, moment;

  hbx_nif_add_node (builder,
                    &(HbxNifNodeSpec){ "First", { 0 }, &(HbxNifBodySpec){ NULL, ball, 1 } });
  document = finish (builder, ball, "preset=clutter;mass=1");
  radius = get (document, "radius");
  moment = get_physics (document, 0).inertia[2][2];
  hbx_test_edit (document, "", "size*=2", NULL);
  hbx_test_edit (document, "node=Thing", "radius*=2", NULL);
  g_assert_cmpfloat (get (document, "radius"), ==, 4 * radius);
  for (guint body = 0; body < 2; body++)
    g_assert_cmpfloat_with_epsilon (get_physics (document, body).inertia[2][2] / moment, 16, 0.01);
}

static void
test_no_resizing_under_a_mopp (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  guint32 list =
      hbx_nif_add_list (builder, (guint32[]){ hbx_nif_add_sphere (builder, 7) }, NULL, 1);
  g_autoptr (HbxMeshDocument) document = finish (
      builder, hbx_nif_builder_add (builder, "bhkMoppBvTreeShape", "i 36", list), "material=Wood");

  assert_refused (document, "size*=2", "MOPP");
  assert_refused (document, "radius=2", "MOPP");
}

static void
test_a_margin_lies_outside (void)
{
  g_autoptr (HbxMeshDocument) document = build_box (HBX_GAME_OBLIVION, "layer=1");
  g_autoptr (HbxScene) scene = hbx_scene_new (hbx_mesh_document_get_mesh (document),
                                              HBX_SCENE_COLLISION | HBX_SCENE_MARGINS);
  float highest = 0;

  for (guint i = 0; i < scene->margins.edges->len; i++)
    highest =
        fmaxf (highest, g_array_index (scene->margins.vertices, HbxVector,
                                       g_array_index (scene->margins.edges, HbxEdge, i).ends[0])
                            .z);
  g_assert_cmpfloat_with_epsilon (highest, 21.7, 0.01);
}

static void
test_a_constraint_joins_two_middles (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  HbxNifBodySpec body = { NULL, hbx_nif_add_box (builder, (HbxNifPoint){ 1, 1, 1 }), 10 };
  guint32 hook = hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Hook", { 0, 0, 50 }, &body }) - 2;
  guint32 lamp = hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Lamp", { 0, 0, 20 }, &body }) - 2;
  g_autoptr (HbxMeshDocument) document = NULL;
  g_autoptr (HbxScene) scene = NULL;

  hbx_nif_builder_add (builder, "bhkHingeConstraint", "iii 84", 2, lamp, hook);
  document = hbx_test_finish_document (builder);
  scene = hbx_scene_new (hbx_mesh_document_get_mesh (document), HBX_SCENE_ALL);
  g_assert_cmpuint (scene->ties->len, ==, 1);
  g_assert_cmpfloat (g_array_index (scene->ties, HbxTie, 0).ends[0].z, ==, 20);
  g_assert_cmpfloat (g_array_index (scene->ties, HbxTie, 0).ends[1].z, ==, 50);
}

/* Pasting */

static gboolean
paste (HbxMeshDocument *from, HbxMeshDocument *to, guint groups, GError **error)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (from);
  g_autoptr (HbxEdit) edit = hbx_edit_new ();
  HbxBodySettings settings;

  hbx_body_settings_read (&settings, mesh, &mesh->bodies[0]);
  hbx_edit_add_paste (edit, &settings, groups);
  return hbx_edit_apply (edit, HBX_DOCUMENT (to), &(HbxEditRun){ 0 }, error);
}

static void
assert_same (HbxMeshDocument *a, HbxMeshDocument *b)
{
  g_autoptr (GBytes) first = hbx_document_dup_bytes (HBX_DOCUMENT (a), NULL);
  g_autoptr (GBytes) second = hbx_document_dup_bytes (HBX_DOCUMENT (b), NULL);

  hbx_test_assert_same_bytes (first, second);
}

#define TUNED "preset=weapon;mass=4;friction=0.9;response=2;object_notify=true"

static void
test_paste_takes_no_shape (void)
{
  for (HbxGame game = 0; game < HBX_N_BUILT_GAMES; game++) {
    g_autoptr (HbxMeshDocument) model =
        build_box (game, TUNED ";size*=3;material=Wood;group=5;bsx_ragdoll=true");
    g_autoptr (HbxMeshDocument) target = build_box (game, "preset=static");
    g_autoptr (HbxMeshDocument) expected = build_box (game, TUNED);

    g_assert_true (paste (model, target, HBX_USUAL_GROUPS, NULL));
    assert_same (target, expected);
    g_assert_true (paste (model, target, G_MAXUINT, NULL));
    hbx_test_edit (expected, "", "material=Wood;group=5;bsx_ragdoll=true", NULL);
    assert_same (target, expected);
  }
}

static void
test_paste_between_games (void)
{
  g_autoptr (HbxMeshDocument) model =
      build_box (HBX_GAME_OBLIVION, "preset=animated;friction=0.9;material=Wood;bsx_animated=true");
  g_autoptr (HbxMeshDocument) target = build_box (HBX_GAME_SKYRIM, "preset=static");
  g_autoptr (GError) error = NULL;

  g_assert_true (paste (model, target, G_MAXUINT, NULL));
  g_assert_cmpfloat (get (target, "motion"), ==, 4);
  g_assert_cmpfloat (get (target, "friction"), ==, 0.9F);
  g_assert_cmpfloat (get (target, "max_linear_velocity"), ==, 104.4F);
  g_assert_cmpfloat (get (target, "object_flags"), ==, 0x89);
  g_assert_cmpfloat (get (target, "material"), ==, SKYRIM_WOOD);
  g_assert_cmpfloat (get (target, "bsx"), ==, 3);
  hbx_test_edit (model, "", "layer=33", NULL);
  g_assert_false (paste (model, target, HBX_USUAL_GROUPS, &error));
  hbx_test_assert_message (error, "nothing that matches “Layer”");
}

static void
test_paste_refusals (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  g_autoptr (HbxMeshDocument) model = build_box (HBX_GAME_OBLIVION, TUNED);
  g_autoptr (HbxMeshDocument) massless = build_box (HBX_GAME_OBLIVION, "preset=static");
  g_autoptr (HbxMeshDocument) triangles =
      finish (builder, hbx_nif_add_packed (builder, &(HbxNifCuboid){ { 0 }, { 9, 9, 9 }, 1 }, 1),
              "preset=static");
  g_autoptr (GError) error = NULL;

  g_assert_false (paste (model, triangles, HBX_USUAL_GROUPS, &error));
  hbx_test_assert_message (error, "Create Convex Shape");
  g_clear_error (&error);
  g_assert_false (paste (model, massless, 1U << HBX_GROUP_PHYSICS, &error));
  hbx_test_assert_message (error, "needs a mass");
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/shapes/names", test_every_name_reads_back);
  g_test_add_func ("/shapes/material", test_setting_a_material);
  g_test_add_func ("/shapes/refusals", test_refusals);
  g_test_add_func ("/shapes/porting", test_porting_materials);
  g_test_add_func ("/shapes/box", test_a_box_keeps_its_tuning);
  g_test_add_func ("/shapes/capsule", test_a_capsule_grows_about_its_middle);
  g_test_add_func ("/shapes/shared", test_a_shared_shape);
  g_test_add_func ("/shapes/mopp", test_no_resizing_under_a_mopp);
  g_test_add_func ("/shapes/margin", test_a_margin_lies_outside);
  g_test_add_func ("/shapes/constraint", test_a_constraint_joins_two_middles);
  g_test_add_func ("/paste/no-shape", test_paste_takes_no_shape);
  g_test_add_func ("/paste/between-games", test_paste_between_games);
  g_test_add_func ("/paste/refusals", test_paste_refusals);
  return g_test_run ();
}
