#include "hbx-partitions.h"

#include "hbx-ownership.h"
#include "hbx-text.h"

#define SKIN_TYPE "BSDismemberSkinInstance"

static void
classify (HbxPartition *self)
{
  static const struct {
    HbxPartitionKind kind;
    guint base, step;
  } runs[] = {
    { HBX_PARTITION_LIMB, 0, 1 },
    { HBX_PARTITION_SECTION_CAP, 100, 1 },
    { HBX_PARTITION_TORSO_CAP, 200, 1 },
    { HBX_PARTITION_TORSO_SECTION, 0, 1000 },
  };

  self->kind = self->number == 0 ? HBX_PARTITION_TORSO : HBX_PARTITION_UNKNOWN;
  for (gsize i = 0; i < G_N_ELEMENTS (runs); i++)
    for (int type = 1; type <= HBX_LAST_PARTITION_TYPE; type++)
      if (self->number == runs[i].base + runs[i].step * type) {
        self->kind = runs[i].kind;
        self->part_type = type;
      }
}

/* Each is read once, and is "" for what is no object or has no name. */
static const char *
get_name (HbxPartitions *self, const HbxNif *nif, guint32 block)
{
  char *name = g_hash_table_lookup (self->names, GUINT_TO_POINTER (block));
  HbxNifFields fields;

  if (name != NULL)
    return name;
  if (block != HBX_NO_BLOCK && hbx_nif_read_object (nif, block, &fields))
    name = hbx_nif_dup_string (nif, fields.of[HBX_NIF_NAME]);
  name = name != NULL ? hbx_text_shorten (name) : g_strdup ("");
  g_hash_table_insert (self->names, GUINT_TO_POINTER (block), name);
  return name;
}

/* A vertex names its bones by their place in the partition's list, which in turn gives their place
 * among the skin's @links. Without weights, every bone in that list counts. */
static GPtrArray *
list_bones (HbxPartitions *self, const HbxNif *nif, HbxNifSpan links, const HbxNifFields *partition)
{
  HbxNifSpan bones = partition->of[HBX_NIF_BONES], weights = partition->of[HBX_NIF_WEIGHTS],
             indices = partition->of[HBX_NIF_INDICES];
  guint count = MIN (weights.count, indices.count);
  gboolean weighted[G_MAXUINT8 + 1] = { FALSE };
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < count; i++)
    weighted[*hbx_nif_span_get (indices, i)] |= hbx_load_f32 (hbx_nif_span_get (weights, i)) > 0;
  for (guint i = 0; i < MIN (bones.count, G_N_ELEMENTS (weighted)); i++)
    if (weighted[i] || count == 0)
      g_ptr_array_add (
          names, (gpointer) get_name (
                     self, nif,
                     hbx_nif_get_link (nif, links, hbx_load_u16 (hbx_nif_span_get (bones, i)))));
  return names;
}

/* Reads the block that @link points to, if it has @role and no earlier shape has used it. */
static gboolean
follow (const HbxNif *nif, HbxNifSpan link, HbxBlockRole role, guint8 *used, HbxNifFields *fields)
{
  guint32 block = hbx_nif_get_link (nif, link, 0);

  if (hbx_nif_get_role (nif, block) != role || used[block])
    return FALSE;
  used[block] = TRUE;
  return hbx_nif_read_block (nif, block, fields, NULL);
}

static void
add_shape (HbxPartitions *self, const HbxNif *nif, guint32 block, guint8 *used)
{
  HbxNifFields shape, skin, data;
  HbxNifSpan pairs, chunks;
  HbxReader reader;

  if (!hbx_nif_read_block (nif, block, &shape, NULL) ||
      !follow (nif, shape.of[HBX_NIF_SKIN], HBX_BLOCK_SKIN_INSTANCE, used, &skin))
    return;
  pairs = skin.of[HBX_NIF_CHUNKS];
  chunks = follow (nif, skin.of[HBX_NIF_PARTITION], HBX_BLOCK_SKIN_PARTITION, used, &data)
               ? data.of[HBX_NIF_CHUNKS]
               : (HbxNifSpan){ nif->data };
  reader = hbx_reader_init (chunks.at, nif->data + nif->size - chunks.at, 0);
  for (guint i = 0; i < pairs.count; i++) {
    const guint8 *pair = hbx_nif_span_get (pairs, i);
    HbxPartition partition = { block, get_name (self, nif, block), i, hbx_load_u16 (pair),
                               hbx_load_u16 (pair + sizeof (guint16)) };
    HbxNifFields chunk = { 0 };

    if (i < chunks.count) {
      /* The numbers of vertices and of triangles come first. */
      partition.n_triangles = hbx_load_u16 (reader.data + reader.position + sizeof (guint16));
      hbx_nif_layouts_walk (nif->layouts, hbx_nif_type_find ("Partition"), &reader, &chunk);
    }
    partition.bones = list_bones (self, nif, skin.of[HBX_NIF_BONES], &chunk);
    classify (&partition);
    g_array_append_val (self->list, partition);
  }
}

static gboolean
has_skin_type (const HbxNif *nif)
{
  for (guint i = 0; i < nif->n_types; i++)
    if (nif->types[i].known != NULL && nif->types[i].known->role == HBX_BLOCK_SKIN_INSTANCE &&
        g_str_equal (nif->types[i].known->name, SKIN_TYPE))
      return TRUE;
  return FALSE;
}

static void
clear_partition (gpointer partition)
{
  g_ptr_array_unref (((HbxPartition *) partition)->bones);
}

HbxPartitions *
hbx_partitions_read (const HbxNif *nif)
{
  g_autoptr (HbxPartitions) self = NULL;
  g_autofree guint8 *used = NULL;

  if (hbx_game_get_family (nif->game) != HBX_FAMILY_FALLOUT || !has_skin_type (nif))
    return NULL;
  self = g_new (HbxPartitions, 1);
  *self = (HbxPartitions){ hbx_array_new (sizeof (HbxPartition), clear_partition),
                           g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  used = g_malloc0 (nif->n_blocks);
  for (guint32 block = 0; block < nif->n_blocks; block++)
    if (hbx_nif_get_role (nif, block) == HBX_BLOCK_TRI_SHAPE)
      add_shape (self, nif, block, used);
  return self->list->len > 0 ? g_steal_pointer (&self) : NULL;
}

void
hbx_partitions_free (HbxPartitions *self)
{
  g_array_unref (self->list);
  g_hash_table_unref (self->names);
  g_free (self);
}
