#include "hbx-mesh-samples.h"

#include "hbx-layers.h"
#include "hbx-nif-blocks.h"
#include "hbx-physics.h"

/* Materials, as Oblivion numbers them. Fallout has the same for skin. */
enum {
  STONE = 0,
  CLOTH = 1,
  SKIN = 7,
  WATER = 8,
  WOOD = 9,
  STONE_STAIRS = 15,
};

#define SKYRIM_WOOD 500811281

static guint32
add_named_body (HbxNifBuilder *builder, const char *name, HbxNifPoint position, guint32 shape,
                HbxFilter filter, double mass)
{
  HbxNifBodySpec fixed = { .shape = shape, .filter = filter, .motion = { 7, 1, 1, 1 } };
  HbxNifBodySpec moving = {
    .shape = shape, .filter = filter, .mass = mass, .motion = { 4, 2, 2, 3 }
  };

  return hbx_nif_add_node (builder,
                           &(HbxNifNodeSpec){ name, position, mass > 0 ? &moving : &fixed });
}

static guint32
add_terrace (HbxNifBuilder *builder)
{
  static const HbxNifCuboid pieces[] = {
    { { -130, 30, 0 }, { 50, 140, 48 }, HBX_LAYER_STATIC },
    { { -130, 126, 48 }, { 50, 140, 130 }, HBX_LAYER_STATIC },
    { { -80, 8, 0 }, { 0, 30, 36 }, HBX_LAYER_STATIC, STONE_STAIRS },
    { { -80, -14, 0 }, { 0, 8, 24 }, HBX_LAYER_STATIC, STONE_STAIRS },
    { { -80, -36, 0 }, { 0, -14, 12 }, HBX_LAYER_STATIC, STONE_STAIRS },
  };
  guint32 visible = hbx_nif_add_visible (builder, "Terrace:0", pieces, G_N_ELEMENTS (pieces));
  HbxNifBodySpec body = { .shape = hbx_nif_add_packed (builder, pieces, G_N_ELEMENTS (pieces)),
                          .filter = HBX_LAYER_STATIC,
                          .motion = { 7, 1, 1, 1 } };

  return hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Terrace", { 0 }, &body, &visible, 1 });
}

static guint32
add_tree (HbxNifBuilder *builder)
{
  guint32 trunk =
      hbx_nif_add_capsule (builder, (HbxNifPoint){ 0, 0, 10 }, (HbxNifPoint){ 0, 0, 110 }, 10);
  guint32 crown =
      hbx_nif_add_moved (builder, hbx_nif_add_sphere (builder, 46), (HbxNifPoint){ 0, 0, 148 });
  guint32 list = hbx_nif_add_list (builder, (guint32[]){ trunk, crown }, NULL, 2);

  return add_named_body (builder, "Tree", (HbxNifPoint){ 125, 80, 0 }, list, HBX_LAYER_TREES, 0);
}

static guint32
add_dummy (HbxNifBuilder *builder)
{
  HbxNifBodySpec head = { .shape = hbx_nif_add_sphere (builder, 12),
                          .filter = HBX_LAYER_BIPED | 1 << 8,
                          .mass = 4,
                          .motion = { 6, 2, 2, 2 } };
  HbxNifBodySpec torso = head;
  guint32 top = hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Dummy Head", { 0, 0, 96 }, &head });

  torso.shape =
      hbx_nif_add_capsule (builder, (HbxNifPoint){ 0, 0, 18 }, (HbxNifPoint){ 0, 0, 66 }, 18);
  torso.filter = HBX_LAYER_BIPED | 2 << 8;
  torso.mass = 30;
  return hbx_nif_add_node (builder,
                           &(HbxNifNodeSpec){ "Dummy Body", { 75, -75, 0 }, &torso, &top, 1 });
}

GBytes *
hbx_sample_build_scene (void)
{
  static const HbxNifPoint rock[] = {
    { -26, -18, 0 }, { 20, -24, 0 },  { 30, 10, 0 },   { -4, 26, 0 },
    { -28, 12, 0 },  { -14, -8, 30 }, { 12, -10, 24 }, { 6, 12, 34 },
  };
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  guint32 children[7];
  guint count = 0;

  children[count++] = add_terrace (builder);
  hbx_nif_builder_set_material (builder, WOOD);
  children[count++] = add_tree (builder);
  hbx_nif_builder_set_material (builder, CLOTH);
  children[count++] = add_dummy (builder);
  hbx_nif_builder_set_material (builder, WOOD);
  children[count++] = add_named_body (builder, "Crate", (HbxNifPoint){ -92, 80, 66 },
                                      hbx_nif_add_box (builder, (HbxNifPoint){ 18, 18, 18 }),
                                      HBX_LAYER_CLUTTER, 12);
  children[count++] = add_named_body (
      builder, "Staff", (HbxNifPoint){ 18, 104, 48 },
      hbx_nif_add_capsule (builder, (HbxNifPoint){ 0, 0, 3 }, (HbxNifPoint){ -8, 18, 74 }, 3),
      HBX_LAYER_WEAPON, 3);
  hbx_nif_builder_set_material (builder, STONE);
  children[count++] =
      add_named_body (builder, "Rock", (HbxNifPoint){ -130, -40, 0 },
                      hbx_nif_add_hull (builder, rock, G_N_ELEMENTS (rock)), HBX_LAYER_STATIC, 0);
  hbx_nif_builder_set_material (builder, WATER);
  children[count++] =
      add_named_body (builder, "Pool", (HbxNifPoint){ -40, -95, 3 },
                      hbx_nif_add_box (builder, (HbxNifPoint){ 45, 28, 3 }),
                      HBX_LAYER_WATER | hbx_filter_mask (HBX_FILTER_NO_COLLISION), 0);
  hbx_nif_add_node (
      builder, &(HbxNifNodeSpec){
                   "Courtyard", { 0 }, NULL, children, count, HBX_BSX_COLLISION | HBX_BSX_HAVOK });
  return hbx_nif_builder_finish (builder);
}

typedef struct {
  const char *name;
  int parent;       /* an index into the same table */
  HbxNifPoint at;   /* in the world, on the left side */
  int part;         /* on the left side; 0 for a bone with no body */
  HbxNifPoint a, b; /* the capsule, from the bone */
  double radius;
} Bone;

#define RIGHT_SIDE_PARTS 6 /* from LUpperArm to RUpperArm */

/* A name that starts with a space is a limb, and stands for one on each side. */
static const Bone bones[] = {
  { "Bip01", -1, { 0, 0, 68 } },
  { "Bip01 Pelvis", 0, { 0, 0, 68.5 }, 2, { -4, 0, 0 }, { 4, 0, 0 }, 7.5 },
  { "Bip01 Spine", 1, { 0, 0, 75 } },
  { "Bip01 Spine1", 2, { 0, 0, 82 }, 3, { -3, 0, 0 }, { 3, 0, 0 }, 7.5 },
  { "Bip01 Spine2", 3, { 0, 0, 92 }, 4, { -4.5, 0, 5 }, { 4.5, 0, 5 }, 9 },
  { "Bip01 Neck", 4, { 0, 0, 106 } },
  { "Bip01 Head", 5, { 0, 0, 112 }, 1, { 0, 1, 2.5 }, { 0, 0.5, 6 }, 6.5 },
  { " Clavicle", 4, { -3, 0, 102 } },
  { " UpperArm", 7, { -14, 0, 102 }, 5, { -2, 0, -2 }, { -9, 0, -14 }, 3.8 },
  { " Forearm", 8, { -25, 0, 85 }, 6, { -1, 0, -2 }, { -7, 3, -13 }, 3.2 },
  { " Hand", 9, { -34, 4, 69 }, 7, { -0.5, 0, -2 }, { -2.5, 1, -6 }, 2.6 },
  { " Thigh", 1, { -6.5, 0, 65 }, 8, { 0, 0, -5 }, { -2, 1, -25 }, 5.2 },
  { " Calf", 11, { -9, 1, 36 }, 9, { 0, 0, -3 }, { -1, -2, -25 }, 4.2 },
  { " Foot", 12, { -10, -1, 7 }, 10, { 0, -1, -3.5 }, { -1, 10, -3.5 }, 3.4 },
};

static HbxNifPoint
mirror (HbxNifPoint point, gboolean right)
{
  return (HbxNifPoint){ right ? -point.x : point.x, point.y, point.z };
}

static gboolean
is_limb (const Bone *bone)
{
  return bone->name[0] == ' ';
}

static guint32
add_bone (HbxNifBuilder *builder, int index, gboolean right)
{
  const Bone *bone = &bones[index];
  HbxNifPoint from = bone->parent >= 0 ? bones[bone->parent].at : (HbxNifPoint){ 0 };
  HbxNifPoint offset = { bone->at.x - from.x, bone->at.y - from.y, bone->at.z - from.z };
  g_autofree char *name = g_strconcat (!is_limb (bone) ? ""
                                       : right         ? "Bip01 R"
                                                       : "Bip01 L",
                                       bone->name, NULL);
  guint32 children[G_N_ELEMENTS (bones)];
  HbxNifNodeSpec node = { name, mirror (offset, right), NULL, children };
  HbxNifBodySpec body = { .mass = bone->radius, .motion = { 6, 2, 2, 2 } };

  for (int i = index + 1; i < (int) G_N_ELEMENTS (bones); i++) {
    if (bones[i].parent != index)
      continue;
    children[node.n_children++] = add_bone (builder, i, right);
    if (is_limb (&bones[i]) && !is_limb (bone))
      children[node.n_children++] = add_bone (builder, i, TRUE);
  }
  if (bone->part != 0) {
    body.shape = hbx_nif_add_capsule (builder, mirror (bone->a, right), mirror (bone->b, right),
                                      bone->radius);
    body.filter = HBX_LAYER_BIPED | (bone->part + (right ? RIGHT_SIDE_PARTS : 0)) << 8;
    node.body = &body;
  }
  return hbx_nif_add_node (builder, &node);
}

GBytes *
hbx_sample_build_skeleton (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_FALLOUT3);
  guint32 root;

  hbx_nif_builder_set_material (builder, SKIN);
  root = add_bone (builder, 0, FALSE);
  hbx_nif_add_node (
      builder, &(HbxNifNodeSpec){
                   "Scene Root", { 0 }, NULL, &root, 1, HBX_BSX_COLLISION | HBX_BSX_SKELETON });
  return hbx_nif_builder_finish (builder);
}

GBytes *
hbx_sample_build_box (int layer)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_SKYRIMSE);
  HbxMotion fixed = hbx_mobility_get_motion (HBX_MOBILITY_FIXED, HBX_GAME_SKYRIMSE);
  HbxNifBodySpec body = { .filter = layer, .motion = fixed };
  guint32 box;

  hbx_nif_builder_set_material (builder, SKYRIM_WOOD);
  body.shape = hbx_nif_add_box (builder, (HbxNifPoint){ 60, 20, 40 });
  box = hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Box", { 0, 0, 40 }, &body });
  hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Root", { 0 }, NULL, &box, 1, HBX_BSX_COLLISION });
  return hbx_nif_builder_finish (builder);
}
