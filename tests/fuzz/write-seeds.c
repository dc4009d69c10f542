/* Writes the seeds that Hitbox's own writers make, into the folders that seeds.py has made. */
#include "hbx-mesh.h"
#include "hbx-nif-blocks.h"
#include "hbx-samples.h"

#define MAX_BLANK_SIZE 512

static const HbxNifCuboid cuboid = { { 0, 0, 0 }, { 4, 5, 6 }, 1 };

static void
write_seed (const char *folder, const char *parser, const char *name, GBytes *taken)
{
  g_autoptr (GBytes) bytes = taken;
  g_autofree char *path = g_build_filename (folder, parser, name, NULL);
  g_autoptr (GError) error = NULL;

  g_file_set_contents_full (path, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes),
                            G_FILE_SET_CONTENTS_NONE, 0644, &error);
  g_assert_no_error (error);
}

static guint32
add_round (HbxNifBuilder *builder)
{
  guint32 shapes[] = {
    hbx_nif_add_sphere (builder, 3),
    hbx_nif_add_capsule (builder, cuboid.low, cuboid.high, 2),
    hbx_nif_builder_add (builder, "bhkMultiSphereShape", "16 i uuuu", 1, 1.0, 2.0, 3.0, 2.0),
    hbx_nif_builder_add (builder, "bhkCylinderShape", "16 16 4u8 u 12", 5.0, 3.0),
  };

  return hbx_nif_add_list (builder, shapes, (HbxFilter[]){ 0, 1, 4, 0 }, G_N_ELEMENTS (shapes));
}

static guint32
add_convex (HbxNifBuilder *builder)
{
  static const HbxNifPoint points[] = { { 0 }, { 9 }, { 0, 9 }, { 0, 0, 9 }, { 7, 7, 7 } };
  guint32 box = hbx_nif_add_moved (builder, hbx_nif_add_box (builder, cuboid.high), points[1]);
  guint32 hull = hbx_nif_add_hull (builder, points, G_N_ELEMENTS (points));
  guint32 sweep = hbx_nif_builder_add (builder, "bhkConvexSweepShape", "i 20", hull);

  return hbx_nif_builder_add (builder, "bhkConvexListShape", "i ii 33", 2, box, sweep);
}

static guint32
add_packed (HbxNifBuilder *builder)
{
  gboolean skyrim = hbx_game_get_family (hbx_nif_builder_get_game (builder)) == HBX_FAMILY_SKYRIM;

  return hbx_nif_builder_add (builder, "bhkMoppBvTreeShape", skyrim ? "i 37" : "i 36",
                              hbx_nif_add_packed (builder, &cuboid, 1));
}

static guint32
add_strips (HbxNifBuilder *builder)
{
  gboolean skyrim = hbx_game_get_family (hbx_nif_builder_get_game (builder)) == HBX_FAMILY_SKYRIM;
  guint32 data =
      hbx_nif_builder_add (builder, "NiTriStripsData", "4 h 2 b 12 f8 4f4 8f", 4, 1, 5.0, 6.0, 7.0);

  hbx_nif_builder_append (builder, skyrim ? "26 i hhhb hhhh" : "22 i hhhb hhhh", HBX_NO_BLOCK, 2, 1,
                          4, 1, 0, 1, 2, 3);
  return hbx_nif_builder_add (builder, "bhkNiTriStripsShape", "32 fff4 ii ii", 1.0, 1.0, 1.0, 1,
                              data, 1, 1);
}

/* One material, one transform, one big triangle, and a chunk with one strip. */
static guint32
add_compressed (HbxNifBuilder *builder)
{
  guint32 data = hbx_nif_builder_add (builder, "bhkCompressedMeshShapeData",
                                      "66 i 4i 4 i 28f i 16 u12 4u8 i hhh6", 1, 1, 1, 1.0, 3, 5.0,
                                      6.0, 1, 0, 1, 2);

  hbx_nif_builder_append (builder, "i 24 i 6 h4 2h2 i hhh i h 8", 1, 9, 900, 800, 3, 0, 1, 2, 1, 3);
  return hbx_nif_builder_add (builder, "bhkCompressedMeshShape", "16 fff4 20 i", 1.0, 1.0, 1.0,
                              data);
}

/* A box, after what is seen: Skyrim SE has its own kind of that. */
static guint32
add_visible (HbxNifBuilder *builder)
{
  if (hbx_nif_builder_get_game (builder) != HBX_GAME_SKYRIMSE) {
    hbx_nif_add_visible (builder, "Seen", &cuboid, 1);
  } else {
    hbx_nif_builder_add (builder, "BSTriShape", "s 4 i 16 f12f12ff i 16 i 8", "Seen", HBX_NO_BLOCK,
                         1.0, 1.0, 1.0, 1.0, HBX_NO_BLOCK, HBX_NO_BLOCK);
    hbx_nif_builder_append (builder, "b 4 b 2 hhi 16 f12 4f8 hhh 4", 4, 0x10, 1, 3, 54, 5.0, 6.0, 0,
                            1, 2);
  }
  return hbx_nif_add_box (builder, cuboid.high);
}

static void
write_meshes (const char *folder, HbxGame game)
{
  static const struct {
    const char *name;
    guint32 (*add) (HbxNifBuilder *builder);
  } kinds[] = {
    { "round", add_round },   { "convex", add_convex },         { "packed", add_packed },
    { "strips", add_strips }, { "compressed", add_compressed }, { "visible", add_visible },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
    g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (game);
    g_autofree char *name = g_strdup_printf ("%s-%s.nif", hbx_game_get_id (game), kinds[i].name);
    HbxNifBodySpec body = {
      i % 2 ? "bhkRigidBodyT" : NULL, kinds[i].add (builder), 4, i == 1 ? 0 : 2, { 4, 2, 2, 3 }
    };
    guint32 child = body.shape - 1;

    hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Bip01 Head", cuboid.high, &body, &child,
                                                  kinds[i].add == add_visible, 2 });
    write_seed (folder, "nif", name, hbx_nif_builder_finish (builder));
  }
}

/* A phantom, and a Skyrim SE shape whose geometry is in its skin's partition. */
static GBytes *
build_skinned (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_SKYRIMSE);
  guint32 partition = hbx_nif_builder_add (builder, "NiSkinPartition", "iii b 4 b 2 16 f12 4f8", 1,
                                           48, 16, 4, 0x10, 5.0, 6.0);
  guint32 skin, shape;

  hbx_nif_builder_append (builder, "hh 6 6 8 hhh", 3, 1, 0, 1, 2);
  skin = hbx_nif_builder_add (builder, "NiSkinInstance", "4 i 8", partition);
  shape = hbx_nif_builder_add (builder, "BSTriShape", "s 4 i 16 f12f12ff i 16 i 8 8 12", "Skinned",
                               HBX_NO_BLOCK, 1.0, 1.0, 1.0, 1.0, HBX_NO_BLOCK, skin);
  hbx_nif_builder_add (builder, "bhkAabbPhantom", "ii 28 16 fff4", HBX_NO_BLOCK, 1, 1.0, 1.0, 1.0);
  hbx_nif_builder_add (builder, "bhkSimpleShapePhantom", "ii 28 f16f16f16f",
                       hbx_nif_add_box (builder, cuboid.high), 1, 1.0, 1.0, 1.0, 1.0);
  hbx_nif_add_node (builder, &(HbxNifNodeSpec){ "Root", { 0 }, NULL, &shape, 1 });
  return hbx_nif_builder_finish (builder);
}

/* One block of zeros, as long as its type needs. NULL when no length will do. */
static GBytes *
build_blank (const char *type, guint32 version)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();

  hbx_append_u8 (out, '\n');
  hbx_append_u32 (out, version);
  if (version >= HBX_NIF_VERSION (20, 0, 0, 4))
    hbx_append_u8 (out, 1);
  if (version >= HBX_NIF_VERSION (10, 1, 0, 0))
    hbx_append_u32 (out, 0);
  hbx_append_u32 (out, 1);
  hbx_append_u16 (out, 1);
  hbx_append_u32 (out, strlen (type));
  g_byte_array_append (out, (const guint8 *) type, strlen (type));
  while (out->len < MAX_BLANK_SIZE) {
    g_autoptr (GBytes) bytes = g_bytes_new (out->data, out->len);
    g_autoptr (HbxMesh) mesh = hbx_mesh_new (bytes, NULL);

    if (mesh != NULL)
      return g_steal_pointer (&bytes);
    hbx_append_u8 (out, 0);
  }
  return NULL;
}

/* A fuzzer would hardly come upon a type's name together with its length. */
static void
write_blanks (const char *folder)
{
  static const guint32 versions[] = { HBX_NIF_VERSION (10, 0, 1, 0),
                                      HBX_NIF_VERSION (10, 1, 0, 106),
                                      HBX_NIF_VERSION (20, 0, 0, 5) };

  for (guint i = 0; i < hbx_nif_type_count (); i++) {
    const HbxNifType *type = hbx_nif_type_get (i);
    GBytes *bytes =
        type->is_block ? build_blank (type->name, versions[i % G_N_ELEMENTS (versions)]) : NULL;

    if (bytes != NULL)
      write_seed (folder, "nif/blank", type->name, bytes);
  }
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 2, 2);
  for (HbxGame game = 0; game < HBX_N_BUILT_GAMES; game++)
    if (game != HBX_GAME_FALLOUTNV) /* whose meshes are Fallout 3's, byte for byte */
      write_meshes (argv[1], game);
  write_seed (argv[1], "nif", "skinned.nif", build_skinned ());
  write_blanks (argv[1]);
  for (HbxSample sample = 0; sample < HBX_N_SAMPLES; sample++) {
    g_autoptr (HbxDocument) document = hbx_sample_open (sample);
    const char *name = hbx_sample_get_file_name (sample);
    g_autofree char *json_name = g_strconcat (name, ".json", NULL);
    char *json = hbx_document_dup_listing (document);

    write_seed (argv[1], sample == HBX_SAMPLE_PLUGIN ? "plugin" : "nif", name,
                hbx_sample_build (sample));
    write_seed (argv[1], "json/whole", json_name, g_bytes_new_take (json, strlen (json)));
  }
  return 0;
}
