#include "hbx-layers.h"
#include "hbx-mesh-fixes.h"
#include "hbx-mesh-rules.h"
#include "hbx-nif-blocks.h"
#include "hbx-open.h"
#include "hbx-physics.h"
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
  { "skyrim-door", QUIET, FALSE, 2, SKYRIM_ANIMATED, .game = SKYRIM },
  { "skyrim-weightless", HBX_RULE_MOVING_WITHOUT_MASS, FALSE, 4, SKYRIM_MOVING, .game = SKYRIM },
  { "no-inertia", HBX_RULE_MOVING_WITHOUT_INERTIA, TRUE, 4, MOVING, 2, NO_INERTIA },
  { "no-inertia-triangles", HBX_RULE_MOVING_WITHOUT_INERTIA, FALSE, 4, MOVING, 2, NO_INERTIA, 4 },
  { "bsx-clear", HBX_RULE_BSX_LACKS_COLLISION, TRUE, 1, FIXED, 0, BSX_CLEAR },
  { "bsx-absent", HBX_RULE_BSX_LACKS_COLLISION, FALSE, 1, FIXED, 0, BSX_ABSENT },
  { "triangles", QUIET, FALSE, 1, FIXED, .piece = 1 },
  { "flat", HBX_RULE_ZERO_SHAPE_SCALE, TRUE, 1, FIXED, 0, FLAT, 1 },
  { "flat-first", HBX_RULE_ZERO_SHAPE_SCALE, TRUE, 1, FIXED, 0, FLAT_FIRST, 1 },
  { "flat-second", HBX_RULE_ZERO_SHAPE_SCALE, TRUE, 1, FIXED, 0, FLAT_SECOND, 1 },
  { "stairs", HBX_RULE_SHAPE_LAYER_DIFFERS, FALSE, 1, FIXED, .piece = 19 },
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
  guint32 bsx = specs->damage == BSX_ABSENT ? 0 : specs->damage == BSX_CLEAR ? 9 : 11;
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
                            { spec->motion } };

    nodes[i] = hbx_nif_add_node (
        builder, &(HbxNifNodeSpec){ spec->node != NULL ? spec->node : "Thing", { 0 }, &body });
  }
  hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Root", { 0 }, NULL, nodes, count, bsx });
  bytes = hbx_nif_builder_finish (builder);
  document = hbx_document_open_bytes (bytes, "test.nif", HBX_GAME_DETECT, NULL);
  for (guint i = 0; i < count; i++)
    damage (HBX_MESH_DOCUMENT (document), &get_mesh (document)->bodies[i], specs[i].damage);
  return document;
}

static guint
count_findings (HbxDocument *document)
{
  g_autoptr (GArray) findings = hbx_mesh_check (get_mesh (document), HBX_GAME_DETECT);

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
  g_autoptr (GArray) findings = hbx_mesh_check (get_mesh (document), HBX_GAME_DETECT);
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

    if (sound.damage == SOUND || sound.damage == NO_INERTIA || sound.damage == BSX_ABSENT)
      continue;
    document = build (&cases[i], 1);
    sound.damage = SOUND;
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
  return g_test_run ();
}
