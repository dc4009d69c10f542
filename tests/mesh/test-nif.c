#include "hbx-mesh.h"
#include "hbx-nif-blocks.h"
#include "hbx-nif-program.h"
#include "hbx-test.h"

static HbxMesh *
finish (HbxNifBuilder *builder, GError **error)
{
  g_autoptr (GBytes) bytes = hbx_nif_builder_finish (builder);

  return hbx_mesh_new (bytes, error);
}

static guint32
add_body (HbxNifBuilder *builder, const char *name, guint32 shape)
{
  HbxNifBodySpec body = { .shape = shape, .filter = 1 };

  return hbx_nif_add_node (builder, &(HbxNifNodeSpec){ .name = name, .body = &body });
}

static void
test_every_layout_compiles (void)
{
  g_assert_cmpuint (hbx_nif_type_count (), >, 350);
  for (guint i = 0; i < hbx_nif_type_count (); i++) {
    const HbxNifType *type = hbx_nif_type_get (i);
    g_autoptr (GArray) steps = hbx_nif_compile (type, HBX_NIF_VERSION (20, 0, 0, 5), 11);

    g_assert_true (hbx_nif_type_find (type->name) == type);
    g_assert_true (type->role == HBX_BLOCK_OTHER || steps->len > 0);
  }
}

/* Where the file states sizes, they check the layouts. */
static void
assert_layouts_fill_blocks (const HbxNif *nif)
{
  for (guint i = 0; i < nif->n_blocks; i++) {
    const HbxNifBlock *block = &nif->blocks[i];
    HbxReader reader = hbx_reader_init (nif->data + block->offset, block->size, 0);
    HbxNifFields fields;

    /* Of an object and a constraint, only the start is read. */
    if (block->role == HBX_BLOCK_OTHER || block->role == HBX_BLOCK_OBJECT ||
        block->role == HBX_BLOCK_CONSTRAINT)
      continue;
    hbx_nif_layouts_walk (nif->layouts, nif->types[block->type].known, &reader, &fields);
    if (hbx_reader_failed (&reader) || reader.position != block->size)
      g_test_fail_printf ("block %u (%s) is misread", i, hbx_nif_get_type_name (nif, i));
  }
}

static void
test_built_meshes (void)
{
  static const HbxNifCuboid boxes[] = { { { 0 }, { 1, 1, 1 }, 1 }, { { 0 }, { 2, 2, 2 }, 19 } };

  for (HbxGame game = 0; game < HBX_N_BUILT_GAMES; game++) {
    g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (game);
    g_autoptr (HbxMesh) mesh = NULL;

    hbx_nif_add_visible (builder, "Seen", boxes, 2);
    add_body (builder, "Caf\xE9", hbx_nif_add_packed (builder, boxes, 2));
    mesh = finish (builder, NULL);
    assert_layouts_fill_blocks (mesh->nif);
    g_assert_cmpint (mesh->nif->game, ==, game == HBX_GAME_FALLOUTNV ? HBX_GAME_FALLOUT3 : game);
    g_assert_cmpuint (mesh->n_sites, ==, 4);
    g_assert_cmpstr (mesh->bodies[0].node, ==, "Café");
    g_assert_cmpuint (mesh->bodies[0].copy->offset, ==, mesh->bodies[0].filter->offset + 32);
    g_assert_cmphex (hbx_mesh_get_filter (mesh, hbx_mesh_get_shape_site (mesh, mesh->bodies, 1)),
                     ==, 19);
    g_assert_cmpstr (hbx_mesh_describe_shape (mesh, mesh->bodies[0].filter), ==, "Packed strips");
  }
}

static void
test_corpus_layouts (void)
{
  g_autoptr (GPtrArray) files = hbx_test_corpus_files ("meshes");

  for (guint i = 0; i < files->len; i++) {
    g_autoptr (GBytes) bytes = hbx_test_read (files->pdata[i]);
    g_autoptr (HbxNif) nif = hbx_nif_read (bytes, NULL);

    assert_layouts_fill_blocks (nif);
  }
}

static void
test_unknown_block (void)
{
  for (HbxGame game = 0; game < HBX_N_BUILT_GAMES; game++) {
    g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (game);
    g_autoptr (GError) error = NULL;
    g_autoptr (HbxMesh) mesh = NULL;

    add_body (builder, "Ball", hbx_nif_add_sphere (builder, 1));
    hbx_nif_builder_add (builder, "NiFutureThing", "12");
    mesh = finish (builder, &error);
    if (game == HBX_GAME_OBLIVION)
      hbx_test_assert_message (error, "block 4 (NiFutureThing)");
    else
      g_assert_cmpuint (mesh->n_bodies, ==, 1);
  }
}

static void
test_must_end_on_the_footer (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  g_autoptr (GError) error = NULL;

  add_body (builder, "Ball", hbx_nif_add_sphere (builder, 1));
  hbx_nif_builder_append (builder, "4");
  g_assert_null (finish (builder, &error));
  hbx_test_assert_message (error, "footer");
}

static void
test_string_index_out_of_range (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_SKYRIM);
  guint32 node = add_body (builder, "Ball", hbx_nif_add_sphere (builder, 1));
  g_autoptr (HbxMesh) sound = finish (builder, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (sound->nif->data, sound->nif->size);
  g_autoptr (HbxMesh) mesh = NULL;

  hbx_store_u32 ((guint8 *) g_bytes_get_data (bytes, NULL) + sound->nif->blocks[node].offset, 99);
  mesh = hbx_mesh_new (bytes, NULL);
  g_assert_cmpuint (mesh->bodies[0].node_block, ==, node);
  g_assert_null (mesh->bodies[0].node);
}

static void
test_stale_target (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_FALLOUT3);
  guint32 other = hbx_nif_add_node (builder, &(HbxNifNodeSpec){ .name = "Other" });
  guint32 owner = add_body (builder, "Owner", hbx_nif_add_sphere (builder, 1));
  g_autoptr (HbxMesh) sound = finish (builder, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (sound->nif->data, sound->nif->size);
  g_autoptr (HbxMesh) mesh = NULL;

  hbx_store_u32 ((guint8 *) g_bytes_get_data (bytes, NULL) + sound->nif->blocks[owner - 1].offset,
                 other);
  mesh = hbx_mesh_new (bytes, NULL);
  g_assert_cmpstr (mesh->bodies[0].node, ==, "Owner");
}

static void
test_shared_cyclic_and_unused_shapes (void)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  guint32 itself = hbx_nif_builder_peek (builder);
  guint32 list = hbx_nif_add_list (builder, (guint32[]){ itself, 9999 }, NULL, 2);
  g_autoptr (HbxMesh) mesh = NULL;

  hbx_nif_add_list (builder, &list, NULL, 1);
  add_body (builder, "First", list);
  add_body (builder, "Second", list);
  mesh = finish (builder, NULL);
  g_assert_cmpuint (mesh->n_sites, ==, 7);
  g_assert_true (mesh->sites[0].body == &mesh->bodies[0]);
  g_assert_null (mesh->sites[2].body);
  g_assert_cmpuint (mesh->bodies[0].n_shape_sites, ==, 2);
  g_assert_cmpuint (mesh->bodies[1].n_shape_sites, ==, 2);
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/nif/every-layout-compiles", test_every_layout_compiles);
  g_test_add_func ("/nif/built-meshes", test_built_meshes);
  g_test_add_func ("/nif/corpus-layouts", test_corpus_layouts);
  g_test_add_func ("/nif/unknown-block", test_unknown_block);
  g_test_add_func ("/nif/must-end-on-the-footer", test_must_end_on_the_footer);
  g_test_add_func ("/nif/string-index-out-of-range", test_string_index_out_of_range);
  g_test_add_func ("/nif/stale-target", test_stale_target);
  g_test_add_func ("/nif/shared-cyclic-and-unused-shapes", test_shared_cyclic_and_unused_shapes);
  return g_test_run ();
}
