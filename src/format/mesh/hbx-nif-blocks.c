#include "hbx-nif-blocks.h"

#include "hbx-layers.h"
#include "hbx-nif.h"

#define CONVEX_MARGIN 0.7
#define OWNED_BY_NOBODY 0x80000000U /* the flags of an empty Havok array */

/* Corners are numbered by their bits: x, y, z from the lowest. */
static const guint8 cuboid_faces[12][3] = {
  { 0, 4, 6 }, { 0, 6, 2 }, { 1, 3, 7 }, { 1, 7, 5 }, { 0, 1, 5 }, { 0, 5, 4 },
  { 2, 6, 7 }, { 2, 7, 3 }, { 0, 2, 3 }, { 0, 3, 1 }, { 4, 5, 7 }, { 4, 7, 6 },
};

static HbxFamily
get_family (HbxNifBuilder *builder)
{
  return hbx_game_get_family (hbx_nif_builder_get_game (builder));
}

guint32
hbx_nif_add_box (HbxNifBuilder *builder, HbxNifPoint half_extents)
{
  return hbx_nif_builder_add (builder, "bhkBoxShape", "m u 8 uuu 4", CONVEX_MARGIN, half_extents.x,
                              half_extents.y, half_extents.z);
}

guint32
hbx_nif_add_sphere (HbxNifBuilder *builder, double radius)
{
  return hbx_nif_builder_add (builder, "bhkSphereShape", "m u", radius);
}

guint32
hbx_nif_add_capsule (HbxNifBuilder *builder, HbxNifPoint a, HbxNifPoint b, double radius)
{
  return hbx_nif_builder_add (builder, "bhkCapsuleShape", "m u 8 uuuu uuuu", radius, a.x, a.y, a.z,
                              radius, b.x, b.y, b.z, radius);
}

guint32
hbx_nif_add_hull (HbxNifBuilder *builder, const HbxNifPoint *points, guint count)
{
  guint32 block = hbx_nif_builder_add (builder, "bhkConvexVerticesShape", "m u 8i 8i i",
                                       CONVEX_MARGIN, OWNED_BY_NOBODY, OWNED_BY_NOBODY, count);

  for (guint i = 0; i < count; i++)
    hbx_nif_builder_append (builder, "uuu 4", points[i].x, points[i].y, points[i].z);
  hbx_nif_builder_append (builder, "4");
  return block;
}

guint32
hbx_nif_add_moved (HbxNifBuilder *builder, guint32 shape, HbxNifPoint by)
{
  return hbx_nif_builder_add (builder, "bhkConvexTransformShape", "i m u 8 f 16 f 16 f 4 uuuf",
                              shape, CONVEX_MARGIN, 1.0, 1.0, 1.0, by.x, by.y, by.z, 1.0);
}

guint32
hbx_nif_add_list (HbxNifBuilder *builder, const guint32 *shapes, const HbxFilter *filters,
                  guint count)
{
  guint32 block = hbx_nif_builder_add (builder, "bhkListShape", "");

  hbx_nif_builder_append_links (builder, shapes, count);
  hbx_nif_builder_append (builder, "m 8i 8i i", OWNED_BY_NOBODY, OWNED_BY_NOBODY, count);
  for (guint i = 0; i < count; i++)
    hbx_nif_builder_append (builder, "i", filters != NULL ? filters[i] : 0);
  return block;
}

static void
append_corners (HbxNifBuilder *builder, const char *format, const HbxNifCuboid *cuboids,
                guint count)
{
  for (const HbxNifCuboid *box = cuboids; box < cuboids + count; box++)
    for (int i = 0; i < 8; i++)
      hbx_nif_builder_append (builder, format, i & 1 ? box->high.x : box->low.x,
                              i & 2 ? box->high.y : box->low.y, i & 4 ? box->high.z : box->low.z);
}

/* @format takes three indices, and may take the three parts of the normal. */
static void
append_faces (HbxNifBuilder *builder, const char *format, guint count)
{
  for (guint i = 0; i < count * 12; i++) {
    const guint8 *face = cuboid_faces[i % 12];
    guint first = i / 12 * 8, axis = i % 12 / 4;
    double sign = i & 2 ? 1 : -1;

    hbx_nif_builder_append (builder, format, first + face[0], first + face[1], first + face[2],
                            axis == 0 ? sign : 0.0, axis == 1 ? sign : 0.0, axis == 2 ? sign : 0.0);
  }
}

static gboolean
are_alike (const HbxNifCuboid *a, const HbxNifCuboid *b)
{
  return a->filter == b->filter && a->material == b->material;
}

static void
append_sub_shapes (HbxNifBuilder *builder, const HbxNifCuboid *cuboids, guint count)
{
  guint runs = 0;

  for (guint i = 0; i < count; i++)
    runs += i == 0 || !are_alike (&cuboids[i], &cuboids[i - 1]);
  hbx_nif_builder_append (builder, "h", runs);
  for (guint start = 0, end = 1; end <= count; end++) {
    if (end == count || !are_alike (&cuboids[end], &cuboids[start])) {
      hbx_nif_builder_append (builder, "iii", cuboids[start].filter, (end - start) * 8,
                              cuboids[start].material);
      start = end;
    }
  }
}

guint32
hbx_nif_add_packed (HbxNifBuilder *builder, const HbxNifCuboid *cuboids, guint count)
{
  gboolean old = get_family (builder) == HBX_FAMILY_OBLIVION;
  guint32 data = hbx_nif_builder_add (builder, "hkPackedNiTriStripsData", "i", count * 12);

  append_faces (builder, old ? "hhh 2 fff" : "hhh 2", count);
  hbx_nif_builder_append (builder, old ? "i" : "i 1", count * 8);
  append_corners (builder, "uuu", cuboids, count);
  if (!old)
    append_sub_shapes (builder, cuboids, count);

  hbx_nif_builder_add (builder, "bhkPackedNiTriStripsShape", "");
  if (old)
    append_sub_shapes (builder, cuboids, count);
  hbx_nif_builder_append (builder, "8 u 4 fff 4 u fff 4 i", CONVEX_MARGIN, 1.0, 1.0, 1.0,
                          CONVEX_MARGIN, 1.0, 1.0, 1.0, data);
  return data + 1;
}

static guint32
add_object (HbxNifBuilder *builder, const char *type, const char *name, HbxNifPoint at,
            guint32 extra, guint32 collision)
{
  HbxFamily family = get_family (builder);
  guint32 block = hbx_nif_builder_add (builder, type, "s", name);

  hbx_nif_builder_append_links (builder, &extra, extra != HBX_NO_BLOCK);
  hbx_nif_builder_append (builder, family == HBX_FAMILY_OBLIVION ? "ih" : "ii", HBX_NO_BLOCK, 14);
  hbx_nif_builder_append (builder, "fff f 12 f 12 f f", at.x, at.y, at.z, 1.0, 1.0, 1.0, 1.0);
  hbx_nif_builder_append (builder, family == HBX_FAMILY_SKYRIM ? "i" : "4 i", collision);
  return block;
}

guint32
hbx_nif_add_visible (HbxNifBuilder *builder, const char *name, const HbxNifCuboid *cuboids,
                     guint count)
{
  HbxFamily family = get_family (builder);
  guint32 data = hbx_nif_builder_add (builder, "NiTriShapeData", "4 h 2 b", count * 8, 1);

  append_corners (builder, "fff", cuboids, count);
  hbx_nif_builder_append (builder, family == HBX_FAMILY_SKYRIM ? "26 i hib" : "22 i hib",
                          HBX_NO_BLOCK, count * 12, count * 36, 1);
  append_faces (builder, "hhh", count);
  hbx_nif_builder_append (builder, "2");

  add_object (builder, "NiTriShape", name, (HbxNifPoint){ 0 }, HBX_NO_BLOCK, HBX_NO_BLOCK);
  hbx_nif_builder_append (builder, family == HBX_FAMILY_OBLIVION ? "ii 1" : "ii 4 i 1", data,
                          HBX_NO_BLOCK, HBX_NO_BLOCK);
  if (family == HBX_FAMILY_SKYRIM)
    hbx_nif_builder_append (builder, "ii", HBX_NO_BLOCK, HBX_NO_BLOCK);
  return data + 1;
}

static guint32
add_body (HbxNifBuilder *builder, const HbxNifBodySpec *spec)
{
  gboolean skyrim = get_family (builder) == HBX_FAMILY_SKYRIM;
  double inertia = spec->mass;
  guint32 block = hbx_nif_builder_add (builder, spec->type != NULL ? spec->type : "bhkRigidBody",
                                       "ii 4 b 11 i b 1 h", spec->shape, spec->filter, 1,
                                       OWNED_BY_NOBODY, 1, 0xFFFF);

  hbx_nif_builder_append (builder, skyrim ? "4 i 8 b 1 h" : "4 i 4 b 1 h 4", spec->filter, 1,
                          0xFFFF);
  hbx_nif_builder_append (builder, "28 f 32 f 16 f 16 f 20 f", 1.0, inertia, inertia, inertia,
                          spec->mass);
  if (skyrim)
    hbx_nif_builder_append (builder, "ff ff f 4 f fff", 0.1, 0.05, 1.0, 1.0, 0.5, 0.4, 104.4, 31.57,
                            0.15);
  else
    hbx_nif_builder_append (builder, "ff ff fff", 0.1, 0.05, 0.3, 0.3, 250.0, 31.4159, 0.15);
  hbx_nif_builder_append (builder, skyrim ? "bbbb 22" : "bbbb 20", spec->motion.motion,
                          spec->motion.deactivator, spec->motion.solver, spec->motion.quality);
  return block;
}

static guint32
add_collision (HbxNifBuilder *builder, const HbxNifBodySpec *spec)
{
  guint32 body = add_body (builder, spec), node = body + 2;

  if (hbx_filter_get (spec->filter, HBX_FILTER_LAYER) == HBX_LAYER_BIPED)
    return hbx_nif_builder_add (builder, "bhkBlendCollisionObject", "ihi ff", node, 9, body, 1.0,
                                1.0);
  return hbx_nif_builder_add (builder, "bhkCollisionObject", "ihi", node, 1, body);
}

guint32
hbx_nif_add_node (HbxNifBuilder *builder, const HbxNifNodeSpec *spec)
{
  guint32 extra = spec->bsx_flags != 0
                      ? hbx_nif_builder_add (builder, "BSXFlags", "si", "BSX", spec->bsx_flags)
                      : HBX_NO_BLOCK;
  guint32 collision = spec->body != NULL ? add_collision (builder, spec->body) : HBX_NO_BLOCK;
  guint32 block = add_object (builder, "NiNode", spec->name, spec->position, extra, collision);

  hbx_nif_builder_append_links (builder, spec->children, spec->n_children);
  hbx_nif_builder_append_links (builder, NULL, 0);
  return block;
}
