#include "hbx-built-document.h"
#include "hbx-edit.h"
#include "hbx-layers.h"
#include "hbx-mesh-fixes.h"
#include "hbx-mesh-rules.h"
#include "hbx-nif-blocks.h"
#include "hbx-open.h"
#include "hbx-physics.h"
#include "hbx-samples.h"
#include "hbx-test.h"

#define QUIET HBX_N_RULES
#define LINK 0x8000
#define SKYRIM HBX_GAME_SKYRIM

enum {
  SKYRIM_MOVING = 3,
  MOVING = 4,
  SKYRIM_ANIMATED = 4,
  SKYRIM_FIXED = 5,
  ANIMATED = 6,
  FIXED = 7,
};

typedef enum {
  SOUND,
  DRIFT, /* the second filter is on Trees */
  NO_INERTIA,
  FLAT, /* the shape's scale is 0 along y, in both its places */
  FLAT_FIRST,
  FLAT_SECOND,
  BSX_CLEAR,
  BSX_ABSENT,
  NO_TARGET,
  FAR_CENTRE,
} Damage;

typedef struct {
  const char *name;
  HbxRule fires; /* the one rule that does, or QUIET */
  gboolean fixable;
  HbxFilter filter;
  guint8 motion;
  double mass;
  Damage damage;
  HbxFilter piece; /* of packed strips; 0 for a box */
  const char *node;
  HbxGame game;
  const char *set; /* a fault, as terms of --set */
} Case;

static const Case cases[] = {
  { "static", QUIET, FALSE, 1, FIXED },
  { "drifted", HBX_RULE_COPIES_DIFFER, TRUE, 1, FIXED, 0, DRIFT },
  { "last-layer", QUIET, FALSE, 43, FIXED, .game = HBX_GAME_FALLOUT3 },
  { "past-last-layer", HBX_RULE_UNKNOWN_LAYER, FALSE, 44, FIXED, .game = HBX_GAME_FALLOUT3 },
  { "unnamed-layer", QUIET, FALSE, 22, FIXED },
  { "unknown-piece", HBX_RULE_UNKNOWN_LAYER, FALSE, 1, FIXED, .piece = 200 },
  { "chain", QUIET, FALSE, LINK | 0x30A, MOVING, 2, .node = "Bip01 Head" },
  { "linked-limb", HBX_RULE_LINK_ON_BIPED, TRUE, LINK | 0x108, ANIMATED, 2 },
  { "right-limb", QUIET, FALSE, 0xD08, ANIMATED, 2, .node = "Bip01 R Hand" },
  { "wrong-limb", HBX_RULE_PART_CONTRADICTS_BONE, TRUE, 0x708, ANIMATED, 2,
    .node = "Bip01 R Hand" },
  { "no-limb", QUIET, FALSE, 8, ANIMATED, 2, .node = "Bip01 R Hand" },
  { "clutter", QUIET, FALSE, 4, MOVING, 2 },
  { "fixed-clutter", HBX_RULE_LAYER_CONTRADICTS_MOTION, FALSE, 4, FIXED },
  { "moving-static", HBX_RULE_LAYER_CONTRADICTS_MOTION, FALSE, 1, MOVING, 2 },
  { "heavy-static", QUIET, FALSE, 1, FIXED, 9, NO_INERTIA },
  { "weightless", HBX_RULE_MOVING_WITHOUT_MASS, FALSE, 4, MOVING },
  { "skyrim-static", QUIET, FALSE, 1, SKYRIM_FIXED, .game = SKYRIM },
  { "skyrim-door", HBX_RULE_ANIMATED_WITHOUT_FLAGS, TRUE, 2, SKYRIM_ANIMATED, .game = SKYRIM },
  { "skyrim-weightless", HBX_RULE_MOVING_WITHOUT_MASS, FALSE, 4, SKYRIM_MOVING, .game = SKYRIM },
  { "no-inertia", HBX_RULE_MOVING_WITHOUT_INERTIA, TRUE, 4, MOVING, 2, NO_INERTIA },
  { "moving-triangles", HBX_RULE_MOVING_TRIANGLE_MESH, FALSE, 4, MOVING, 2, .piece = 4 },
  { "bsx-clear", HBX_RULE_BSX_LACKS_COLLISION, TRUE, 1, FIXED, 0, BSX_CLEAR },
  { "bsx-absent", HBX_RULE_BSX_LACKS_COLLISION, FALSE, 1, FIXED, 0, BSX_ABSENT },
  { "triangles", QUIET, FALSE, 1, FIXED, .piece = 1 },
  { "flat", HBX_RULE_ZERO_SHAPE_SCALE, TRUE, 1, FIXED, 0, FLAT, 1 },
  { "flat-first", HBX_RULE_ZERO_SHAPE_SCALE, TRUE, 1, FIXED, 0, FLAT_FIRST, 1 },
  { "flat-second", HBX_RULE_ZERO_SHAPE_SCALE, TRUE, 1, FIXED, 0, FLAT_SECOND, 1 },
  { "stairs", HBX_RULE_SHAPE_LAYER_DIFFERS, TRUE, 1, FIXED, .piece = 19 },
  { "fixed-quality", HBX_RULE_QUALITY_CONTRADICTS_MOTION, TRUE, 4, MOVING, 2, .set = "quality=1" },
  { "skyrim-quality", HBX_RULE_QUALITY_CONTRADICTS_MOTION, TRUE, 4, SKYRIM_MOVING, 2,
    .game = SKYRIM, "quality=0" },
  { "animated-clutter", HBX_RULE_LOOSE_BUT_ANIMATED, TRUE, 4, MOVING, 2, .set = "motion=6" },
  { "trigger", HBX_RULE_MOVING_ON_PASSIVE_LAYER, TRUE, 4, MOVING, 2, .set = "layer=Trigger" },
  { "fixed-trigger", QUIET, FALSE, 12, FIXED },
  { "no-collision", HBX_RULE_MOVING_WITHOUT_COLLISION, TRUE, 4, MOVING, 2,
    .set = "no_collision=1" },
  { "no-speed", HBX_RULE_UNUSABLE_SETTING, TRUE, 4, MOVING, 2, .set = "max_linear_velocity=0" },
  { "no-gravity", HBX_RULE_UNUSABLE_SETTING, TRUE, 4, SKYRIM_MOVING, 2, .game = SKYRIM,
    "gravity_factor=0" },
  { "no-response", HBX_RULE_NO_CONTACT_RESPONSE, TRUE, 4, MOVING, 2, .set = "response=None" },
  { "far-centre", HBX_RULE_CENTRE_OUTSIDE_SHAPE, TRUE, 4, MOVING, 2, FAR_CENTRE },
  { "bsx-static", HBX_RULE_BSX_LACKS_DYNAMIC, TRUE, 4, MOVING, 2, .set = "bsx_dynamic=false" },
  { "no-target", HBX_RULE_OBJECT_WITHOUT_TARGET, TRUE, 1, FIXED, 0, NO_TARGET },
};

static HbxMesh *
get_mesh (HbxDocument *document)
{
  return hbx_mesh_document_get_mesh (HBX_MESH_DOCUMENT (document));
}

static void
damage (HbxMeshDocument *document, const HbxBody *body, Damage kind)
{
  HbxMesh *mesh = hbx_mesh_document_get_mesh (document);
  HbxNifFields fields;
  HbxPhysics physics;

  g_assert_true (hbx_mesh_get_physics (mesh, body, &physics));
  g_assert_true (hbx_nif_read_block (mesh->nif, body->shape, &fields, NULL));
  if (kind == DRIFT)
    hbx_mesh_document_patch (document, body->copy->offset, HBX_LAYER_TREES);
  if (kind == NO_TARGET)
    hbx_mesh_document_patch (document, hbx_body_locate_target (body), HBX_NO_BLOCK);
  if (kind == FAR_CENTRE)
    hbx_mesh_document_patch_float (document, physics.centre_offset, 40, FALSE);
  if (kind == NO_INERTIA)
    hbx_mesh_document_patch (document, physics.inertia_offset, 0);
  if (kind == FLAT || kind == FLAT_FIRST)
    hbx_mesh_document_patch (document, fields.of[HBX_NIF_SCALE].at + 4 - mesh->nif->data, 0);
  if (kind == FLAT || kind == FLAT_SECOND)
    hbx_mesh_document_patch (document, fields.of[HBX_NIF_SCALE].at + 24 - mesh->nif->data, 0);
}

/* A body for each case, under a root made as the first says. */
static HbxDocument *
build (const Case *specs, guint count)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (specs->game);
  guint32 bsx = specs->damage == BSX_ABSENT ? 0 : specs->damage == BSX_CLEAR ? 0x49 : 0x4B;
  g_autofree guint32 *nodes = g_new (guint32, count);
  g_autoptr (GBytes) bytes = NULL;
  HbxDocument *document;

  for (guint i = 0; i < count; i++) {
    const Case *spec = &specs[i];
    HbxNifCuboid piece = { { 0 }, { 9, 9, 9 }, spec->piece };
    HbxNifBodySpec body = { NULL,
                            spec->piece != 0 ? hbx_nif_add_packed (builder, &piece, 1)
                                             : hbx_nif_add_box (builder, piece.high),
                            spec->filter,
                            spec->mass,
                            { spec->motion, 0, 0, spec->game == SKYRIM ? 4 : 3 } };

    nodes[i] = hbx_nif_add_node (
        builder, &(HbxNifNodeSpec){ spec->node != NULL ? spec->node : "Thing", { 0 }, &body });
  }
  hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Root", { 0 }, NULL, nodes, count, bsx });
  bytes = hbx_nif_builder_finish (builder);
  document = hbx_document_open_bytes (bytes, "test.nif", HBX_GAME_DETECT, NULL);
  for (guint i = 0; i < count; i++)
    damage (HBX_MESH_DOCUMENT (document), &get_mesh (document)->bodies[i], specs[i].damage);
  if (specs->set != NULL)
    g_assert_cmpint (hbx_test_edit (document, "", specs->set, NULL), >, 0);
  return document;
}

static guint
count_findings (HbxDocument *document)
{
  g_autoptr (GArray) findings = hbx_mesh_check (get_mesh (document), HBX_GAME_DETECT, NULL);

  return findings->len;
}

static void
assert_holds (HbxDocument *document, GBytes *expected)
{
  g_autoptr (GBytes) bytes = hbx_document_dup_bytes (document, NULL);

  hbx_test_assert_same_bytes (bytes, expected);
}

static void
test_case (gconstpointer data)
{
  const Case *spec = data;
  g_autoptr (HbxDocument) document = build (spec, 1);
  g_autoptr (GBytes) before = hbx_document_dup_bytes (document, NULL);
  g_autoptr (GArray) findings = hbx_mesh_check (get_mesh (document), HBX_GAME_DETECT, NULL);
  const HbxFinding *finding = (const HbxFinding *) (gpointer) findings->data;

  g_assert_cmpuint (findings->len, ==, spec->fires != QUIET);
  if (spec->fires == QUIET)
    return;
  g_assert_cmpstr (hbx_rule_get_name (finding->rule), ==, hbx_rule_get_name (spec->fires));
  g_assert_cmpuint (finding->body, ==, get_mesh (document)->bodies[0].block);
  g_assert_cmpint (finding->fixable, ==, spec->fixable);
  g_assert_cmpuint (
      hbx_mesh_document_fix (HBX_MESH_DOCUMENT (document), spec->fires, HBX_FIX_FIRST, NULL), ==,
      spec->fixable);
  g_assert_cmpuint (count_findings (document), ==, !spec->fixable);
  if (spec->fixable)
    hbx_document_undo (document);
  assert_holds (document, before);
}

static void
test_fixes_restore_the_sound_mesh (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    Case sound = cases[i];
    g_autoptr (HbxDocument) document = NULL;
    g_autoptr (HbxDocument) expected = NULL;
    g_autoptr (GBytes) bytes = NULL;

    if ((sound.damage == SOUND && sound.set == NULL) || sound.damage == NO_INERTIA ||
        sound.damage == BSX_ABSENT || sound.damage == FAR_CENTRE)
      continue;
    document = build (&cases[i], 1);
    sound.damage = SOUND;
    sound.set = NULL;
    expected = build (&sound, 1);
    bytes = hbx_document_dup_bytes (expected, NULL);
    hbx_mesh_document_fix (HBX_MESH_DOCUMENT (document), sound.fires, HBX_FIX_FIRST, NULL);
    assert_holds (document, bytes);
  }
}

static void
test_second_copy_wins_in_chosen_bodies (void)
{
  const Case drifted = { .filter = 1, .motion = FIXED, .damage = DRIFT };
  g_autoptr (HbxDocument) document = build ((Case[]){ drifted, drifted, drifted }, 3);
  g_autoptr (GHashTable) bodies = g_hash_table_new (NULL, NULL);
  HbxMeshDocument *self = HBX_MESH_DOCUMENT (document);
  HbxMesh *mesh = get_mesh (document);

  g_hash_table_add (bodies, &mesh->bodies[1]);
  hbx_mesh_document_fix (self, HBX_RULE_COPIES_DIFFER, HBX_FIX_SECOND, bodies);
  g_assert_cmpuint (hbx_mesh_get_filter (mesh, mesh->bodies[1].filter), ==, HBX_LAYER_TREES);
  g_assert_cmpuint (hbx_mesh_document_fix (self, HBX_RULE_COPIES_DIFFER, HBX_FIX_FIRST, NULL), ==,
                    2);
  g_assert_cmpuint (count_findings (document), ==, 0);
  hbx_document_undo (document);
  g_assert_cmpuint (count_findings (document), ==, 2);
}

static void
test_an_anchor_may_be_fixed (void)
{
  const Case anchor = { .filter = 4, .motion = FIXED };
  const Case lamp = { .filter = 4, .motion = MOVING, .mass = 2 };
  g_autoptr (HbxDocument) document = build ((Case[]){ anchor, lamp }, 2);

  g_assert_cmpuint (count_findings (document), ==, 0);
}

/* The piece is on the layer of the copy that is dropped. */
static void
test_pieces_follow_the_copy_that_is_kept (void)
{
  for (HbxFix fix = HBX_FIX_FIRST; fix <= HBX_FIX_SECOND; fix++) {
    const Case drifted = { .filter = 1,
                           .motion = FIXED,
                           .damage = DRIFT,
                           .piece = fix == HBX_FIX_FIRST ? HBX_LAYER_TREES : 1 };
    g_autoptr (HbxDocument) document = build (&drifted, 1);
    HbxMesh *mesh = get_mesh (document);

    hbx_mesh_document_fix (HBX_MESH_DOCUMENT (document), HBX_RULE_COPIES_DIFFER, fix, NULL);
    for (guint i = 0; i < mesh->n_sites; i++)
      g_assert_cmpuint (hbx_mesh_get_filter (mesh, &mesh->sites[i]), ==,
                        fix == HBX_FIX_FIRST ? 1 : HBX_LAYER_TREES);
  }
}

static char *
list_rules (HbxDocument *document)
{
  g_autoptr (GArray) findings = hbx_mesh_check (get_mesh (document), HBX_GAME_DETECT, NULL);
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < findings->len; i++)
    g_string_append_printf (names, "%s;",
                            hbx_rule_get_name (g_array_index (findings, HbxFinding, i).rule));
  return g_string_free (names, FALSE);
}

static void
assert_finds (HbxDocument *document, const char *rules)
{
  g_autofree char *found = list_rules (document);

  g_assert_cmpstr (found, ==, rules);
}

/* Each is found alone, and a fix gives the sound skeleton back. */
static void
test_ragdoll (void)
{
  static const struct {
    const char *where, *set, *rule;
  } faults[] = {
    { "", "part=0", "ragdoll-without-parts" },
    { "node=Bip01 Head", "motion=Fixed", "fixed-limb" },
    { "node=Bip01 Head", "layer=Clutter", "limb-on-other-layer" },
    { "node=Bip01 Head", "layer=0", "limb-on-other-layer" },
    { "node=Bip01 Head", "mass=0", "limb-without-mass" },
  };
  g_autoptr (GBytes) sound = hbx_sample_build (HBX_SAMPLE_SKELETON);

  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++) {
    g_autoptr (HbxDocument) document = hbx_sample_open (HBX_SAMPLE_SKELETON);
    g_autofree char *expected = g_strconcat (faults[i].rule, ";", NULL);
    HbxRule rule;

    g_assert_cmpint (hbx_test_edit (document, faults[i].where, faults[i].set, NULL), >, 0);
    assert_finds (document, expected);
    g_assert_true (hbx_rule_parse (faults[i].rule, &rule, NULL));
    if (hbx_mesh_document_fix (HBX_MESH_DOCUMENT (document), rule, HBX_FIX_FIRST, NULL) > 0)
      assert_holds (document, sound);
    else
      g_assert_cmpint (rule, ==, HBX_RULE_LIMB_WITHOUT_MASS);
  }
}

/* Whatever a body's faults were, and also in a ragdoll. */
static void
test_presets_leave_nothing_to_find (void)
{
  for (HbxPreset preset = 0; preset < HBX_N_PRESETS; preset++) {
    g_autofree char *set = g_strdup_printf ("preset=%s%s", hbx_preset_get_id (preset),
                                            hbx_preset_falls (preset) ? ";mass=2" : "");
    g_autoptr (HbxDocument) skeleton = hbx_sample_open (HBX_SAMPLE_SKELETON);

    g_assert_cmpint (hbx_test_edit (skeleton, "node=Bip01 Head", set, NULL), ==, 1);
    assert_finds (skeleton, "");
    for (const Case *spec = cases; spec < cases + G_N_ELEMENTS (cases); spec++) {
      g_autoptr (HbxDocument) document = build (spec, 1);

      if (spec->piece != 0 || spec->damage == BSX_ABSENT || spec->damage == NO_TARGET)
        continue;
      g_test_message ("%s on %s", set, spec->name);
      g_assert_cmpint (hbx_test_edit (document, "", set, NULL), ==, 1);
      assert_finds (document, "");
    }
  }
}

static HbxDocument *
build_apart (double distance, gboolean with_shape)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_FALLOUT3);
  HbxNifCuboid seen = { { -20, -20, -20 }, { 20, 20, 20 } };
  HbxNifBodySpec body = {
    NULL, with_shape ? hbx_nif_add_box (builder, seen.high) : HBX_NO_BLOCK, 1, 0, { FIXED }
  };
  guint32 children[2] = { hbx_nif_add_visible (builder, "Seen", &seen, 1) };

  children[1] = hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Hit", { 0, distance, 0 }, &body });
  hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Root", { 0 }, NULL, children, 2, 2 });
  return HBX_DOCUMENT (hbx_test_finish_document (builder));
}

static void
test_places (void)
{
  g_autoptr (HbxDocument) beside = build_apart (60, TRUE);
  g_autoptr (HbxDocument) apart = build_apart (200, TRUE);
  g_autoptr (HbxDocument) shapeless = build_apart (0, FALSE);

  assert_finds (beside, "");
  assert_finds (apart, "collision-far-from-mesh;");
  assert_finds (shapeless, "missing-shape;");
}

static void
test_bsx_without_a_body (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  g_autoptr (HbxEdit) edit = hbx_edit_new ();
  g_autoptr (HbxDocument) document = NULL;

  hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Root", .bsx_flags = 0x22 });
  document = HBX_DOCUMENT (hbx_test_finish_document (builder));
  assert_finds (document, "bsx-without-collision;");
  hbx_edit_add_fix (edit, HBX_RULE_BSX_WITHOUT_COLLISION, HBX_FIX_FIRST);
  g_assert_true (hbx_edit_apply (edit, document, &(HbxEditRun){ 0 }, NULL));
  g_assert_cmpint (hbx_test_edit (document, "bsx=0x20", "bsx=0", NULL), ==, 1);
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strconcat ("/mesh-rules/", cases[i].name, NULL);

    g_test_add_data_func (path, &cases[i], test_case);
  }
  g_test_add_func ("/mesh-rules/fixes-restore", test_fixes_restore_the_sound_mesh);
  g_test_add_func ("/mesh-rules/second-copy-wins", test_second_copy_wins_in_chosen_bodies);
  g_test_add_func ("/mesh-rules/anchor", test_an_anchor_may_be_fixed);
  g_test_add_func ("/mesh-rules/pieces-follow-the-copy-that-is-kept",
                   test_pieces_follow_the_copy_that_is_kept);
  g_test_add_func ("/mesh-rules/ragdoll", test_ragdoll);
  g_test_add_func ("/mesh-rules/presets-leave-nothing", test_presets_leave_nothing_to_find);
  g_test_add_func ("/mesh-rules/places", test_places);
  g_test_add_func ("/mesh-rules/bsx-without-a-body", test_bsx_without_a_body);
  return g_test_run ();
}
