#include "hbx-nodes.h"

#define FLAG_HIDDEN 1

/* The matrix is three rows that act on column vectors. */
HbxTransform
hbx_transform_read (const HbxNifFields *fields)
{
  const guint8 *rows = fields->of[HBX_NIF_ROTATION].at;
  HbxVector a = hbx_vector_load (rows), b = hbx_vector_load (rows + 12),
            c = hbx_vector_load (rows + 24);
  float scale = hbx_load_f32 (fields->of[HBX_NIF_SCALE].at);

  return (HbxTransform){ hbx_vector_scale ((HbxVector){ a.x, b.x, c.x }, scale),
                         hbx_vector_scale ((HbxVector){ a.y, b.y, c.y }, scale),
                         hbx_vector_scale ((HbxVector){ a.z, b.z, c.z }, scale),
                         hbx_vector_load (fields->of[HBX_NIF_TRANSLATION].at) };
}

static gboolean
read_node (const HbxNif *nif, guint32 block, HbxNifFields *fields)
{
  return hbx_nif_get_role (nif, block) == HBX_BLOCK_NODE &&
         hbx_nif_read_block (nif, block, fields, NULL);
}

static void
add_node (HbxNodes *self, const HbxNif *nif, guint32 block, int parent)
{
  HbxNode node = { block, parent };
  HbxNifFields fields;

  if (block == HBX_NO_BLOCK || self->by_block[block] >= 0 ||
      !(read_node (nif, block, &fields) || hbx_nif_read_object (nif, block, &fields)))
    return;
  node.children = fields.of[HBX_NIF_CHILDREN];
  node.name = fields.of[HBX_NIF_NAME];
  node.hidden = hbx_load_u16 (fields.of[HBX_NIF_FLAGS].at) & FLAG_HIDDEN;
  node.world = hbx_transform_read (&fields);
  if (parent >= 0) {
    node.hidden |= g_array_index (self->nodes, HbxNode, parent).hidden;
    node.world =
        hbx_transform_combine (&g_array_index (self->nodes, HbxNode, parent).world, node.world);
  }
  self->by_block[block] = (int) self->nodes->len;
  g_array_append_val (self->nodes, node);
}

static void
add_tree (HbxNodes *self, const HbxNif *nif, guint32 root, guint limit)
{
  guint next = self->nodes->len;

  add_node (self, nif, root, -1);
  for (; next < self->nodes->len && self->nodes->len < limit; next++) {
    HbxNifSpan children = g_array_index (self->nodes, HbxNode, next).children;

    for (guint i = 0; i < children.count && self->nodes->len < limit; i++)
      add_node (self, nif, hbx_nif_get_link (nif, children, i), (int) next);
  }
}

static void
add_strays (HbxNodes *self, const HbxNif *nif)
{
  g_autofree guint8 *has_parent = g_new0 (guint8, nif->n_blocks);
  gboolean found = FALSE;

  for (guint32 block = 0; block < nif->n_blocks; block++) {
    HbxNifFields fields;

    if (self->by_block[block] >= 0 || !hbx_block_is_object (nif->blocks[block].role))
      continue;
    found = TRUE;
    if (!read_node (nif, block, &fields))
      continue;
    for (guint i = 0; i < fields.of[HBX_NIF_CHILDREN].count; i++)
      if (hbx_nif_get_link (nif, fields.of[HBX_NIF_CHILDREN], i) != HBX_NO_BLOCK)
        has_parent[hbx_nif_get_link (nif, fields.of[HBX_NIF_CHILDREN], i)] = TRUE;
  }
  /* The second round is for loops. */
  for (int round = 0; found && round < 2; round++)
    for (guint32 block = 0; block < nif->n_blocks; block++)
      if (has_parent[block] == round && hbx_block_is_object (nif->blocks[block].role))
        add_tree (self, nif, block, G_MAXUINT);
}

void
hbx_nodes_init_top (HbxNodes *self, const HbxNif *nif, guint limit)
{
  self->nodes = g_array_sized_new (FALSE, FALSE, sizeof (HbxNode), 8);
  self->by_block = g_new (int, nif->n_blocks);
  for (guint i = 0; i < nif->n_blocks; i++)
    self->by_block[i] = -1;
  for (guint i = 0; i < nif->roots.count; i++)
    add_tree (self, nif, hbx_nif_get_link (nif, nif->roots, i), limit);
}

void
hbx_nodes_init (HbxNodes *self, const HbxNif *nif)
{
  hbx_nodes_init_top (self, nif, G_MAXUINT);
  add_strays (self, nif);
}

void
hbx_nodes_clear (HbxNodes *self)
{
  g_clear_pointer (&self->nodes, g_array_unref);
  g_clear_pointer (&self->by_block, g_free);
}

HbxTransform
hbx_nodes_get_world (const HbxNodes *self, guint32 block)
{
  if (block == HBX_NO_BLOCK || self->by_block[block] < 0)
    return HBX_IDENTITY;
  return g_array_index (self->nodes, HbxNode, self->by_block[block]).world;
}
