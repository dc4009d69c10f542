#include "hbx-mesh-shapes.h"

#include <math.h>

/* Any number of pieces may share one long run of wrappers. */
#define MAX_PIECE_WRAPPERS 64

static guint32
get_offset (const HbxNif *nif, HbxNifSpan span)
{
  return span.at != NULL ? span.at - nif->data : 0;
}

/* A sub-shape ends with its material, and an entry of a compressed mesh starts with it. */
static void
add_sites (GArray *sites, const HbxNif *nif, guint32 block, const HbxNifSpan *of)
{
  HbxBlockRole role = hbx_nif_get_role (nif, block);
  HbxShapeSite site = { block, .holder = block, hbx_nif_get_type_name (nif, block),
                        .material = get_offset (nif, of[HBX_NIF_MATERIAL]) };
  gboolean packed = role == HBX_BLOCK_PACKED_STRIPS || role == HBX_BLOCK_PACKED_DATA;
  HbxNifSpan entries = of[packed ? HBX_NIF_FILTERS : HBX_NIF_MATERIALS];

  if (role == HBX_BLOCK_SPHERE || role == HBX_BLOCK_CAPSULE) {
    site.radius = get_offset (nif, of[HBX_NIF_RADIUS]);
    site.ends = get_offset (nif, of[HBX_NIF_POINTS]);
  } else if (role == HBX_BLOCK_BOX) {
    site.extents = get_offset (nif, of[HBX_NIF_EXTENTS]);
  }
  if (site.material != 0)
    g_array_append_val (sites, site);
  for (; site.index < entries.count; site.index++) {
    site.material = hbx_nif_span_get (entries, site.index) - nif->data +
                    (packed ? entries.stride - sizeof (guint32) : 0);
    g_array_append_val (sites, site);
  }
}

static void
add_system_sites (GArray *sites, const HbxNif *nif, const HbxBody *body,
                  const HbxSystemShape *shape)
{
  const HbxSystem *system = body->system->system;
  HbxShapeSite site = { system->block, shape->first_material, body, .holder = body->block,
                        shape->type };
  HbxNifFields fields;

  if ((shape->role == HBX_BLOCK_SPHERE || shape->role == HBX_BLOCK_CAPSULE) &&
      hbx_system_read_shape (system, shape, &fields)) {
    site.radius = get_offset (nif, fields.of[HBX_NIF_RADIUS]);
    site.ends = get_offset (nif, fields.of[HBX_NIF_POINTS]);
  }
  for (guint i = 0; i < hbx_system_shape_count_materials (shape); i++, site.index++) {
    site.material = hbx_system_shape_get_material (shape, i) - nif->data;
    g_array_append_val (sites, site);
  }
}

static guint
seek (const HbxShapeList *list, guint32 block)
{
  return HBX_SEEK_BLOCK (HbxShapeSite, list->sites, list->count, block);
}

/* Adds to @found the sites at and below the block @top, apart from the blocks that are @seen.
 * Returns whether it met one of those. A piece ends at a list, whose children are pieces too. */
static gboolean
gather (const HbxNif *nif, const HbxShapeList *list, guint32 top, gboolean of_piece,
        GHashTable *seen, GPtrArray *found)
{
  g_autoptr (GArray) queue = g_array_append_val (g_array_new (FALSE, FALSE, sizeof top), top);
  gboolean repeated = FALSE;

  for (guint next = 0; next < queue->len; next++) {
    guint32 block = g_array_index (queue, guint32, next);
    HbxBlockRole role = hbx_nif_get_role (nif, block);
    HbxNifFields fields;

    if (!hbx_block_is_shape (role))
      continue;
    if (!g_hash_table_add (seen, GUINT_TO_POINTER (block))) {
      repeated = TRUE;
      continue;
    }
    for (guint i = seek (list, block); i < list->count && list->sites[i].block == block; i++)
      g_ptr_array_add (found, (gpointer) &list->sites[i]);
    if (role < HBX_BLOCK_TRANSFORM || role == HBX_BLOCK_COMPRESSED_DATA ||
        (of_piece && (role == HBX_BLOCK_LIST || next >= MAX_PIECE_WRAPPERS)) ||
        !hbx_nif_read_block (nif, block, &fields, NULL))
      continue;
    for (guint i = 0; i < fields.of[HBX_NIF_CHILDREN].count; i++) {
      guint32 child = hbx_nif_get_link (nif, fields.of[HBX_NIF_CHILDREN], i);

      g_array_append_val (queue, child);
    }
  }
  return repeated;
}

static void
find_users (const HbxMesh *mesh, HbxShapeList *list)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  for (guint i = 0; i < mesh->n_bodies; i++) {
    list->shared |= gather (mesh->nif, list, mesh->bodies[i].shape, FALSE, seen, found);
    while (found->len > 0)
      ((HbxShapeSite *) g_ptr_array_steal_index (found, found->len - 1))->body = &mesh->bodies[i];
  }
}

static void
find_mopps (const HbxNif *nif, HbxShapeList *list)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  for (guint32 block = 0; block < nif->n_blocks; block++)
    if (nif->blocks[block].role == HBX_BLOCK_MOPP)
      gather (nif, list, block, FALSE, seen, found);
  for (guint i = 0; i < found->len; i++)
    ((HbxShapeSite *) found->pdata[i])->under_mopp = TRUE;
}

/* A damaged shape has no site, so that nothing is written into it. */
static HbxShapeList *
read_list (const HbxMesh *mesh)
{
  g_autoptr (GArray) sites = g_array_sized_new (FALSE, FALSE, sizeof (HbxShapeSite), 8);
  gboolean any_mopp = FALSE;
  HbxShapeList *list;
  HbxNifFields fields;

  for (guint32 block = 0; block < mesh->nif->n_blocks; block++) {
    HbxBlockRole role = mesh->nif->blocks[block].role;

    any_mopp |= role == HBX_BLOCK_MOPP;
    if (hbx_block_is_shape (role) && hbx_nif_read_block (mesh->nif, block, &fields, NULL))
      add_sites (sites, mesh->nif, block, fields.of);
  }
  for (guint i = 0; i < mesh->n_bodies && mesh->bodies[i].system != NULL; i++)
    for (guint j = 0; j < mesh->bodies[i].system->n_shapes; j++)
      add_system_sites (sites, mesh->nif, &mesh->bodies[i],
                        hbx_system_body_get_shape (mesh->bodies[i].system, j));
  list = g_malloc0 (sizeof *list + sites->len * sizeof (HbxShapeSite));
  list->count = sites->len;
  memcpy (list->sites, sites->data, sites->len * sizeof (HbxShapeSite));
  find_users (mesh, list);
  if (any_mopp)
    find_mopps (mesh->nif, list);
  return list;
}

const HbxShapeList *
hbx_mesh_get_shapes (const HbxMesh *self)
{
  HbxShapeList **list = &((HbxMesh *) self)->shapes;

  if (g_once_init_enter (list))
    g_once_init_leave (list, read_list (self));
  return *list;
}

const HbxShapeSite *
hbx_mesh_find_shape (const HbxMesh *self, guint32 holder, guint index)
{
  const HbxShapeList *list = hbx_mesh_get_shapes (self);
  guint64 at = (guint64) seek (list, holder) + index;

  return at < list->count && list->sites[at].holder == holder ? &list->sites[at] : NULL;
}

GPtrArray *
hbx_mesh_list_shapes (const HbxMesh *self, const HbxFilterSite *site)
{
  HbxBlockRole role = hbx_nif_get_role (self->nif, site->block);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *found = g_ptr_array_new ();
  const HbxShapeSite *own = NULL;
  HbxNifFields fields;

  if (site->slot == HBX_SLOT_SHAPE && role != HBX_BLOCK_LIST)
    own = hbx_mesh_find_shape (self, site->holder, site->material);
  else if (role == HBX_BLOCK_SYSTEM)
    while ((own = hbx_mesh_find_shape (self, site->holder, found->len)) != NULL)
      g_ptr_array_add (found, (gpointer) own);
  else if (hbx_nif_read_block (self->nif, site->block, &fields, NULL))
    gather (self->nif, hbx_mesh_get_shapes (self),
            hbx_nif_get_link (self->nif, fields.of[HBX_NIF_CHILDREN], site->index),
            site->slot == HBX_SLOT_SHAPE, seen, found);
  if (own != NULL)
    g_ptr_array_add (found, (gpointer) own);
  return found;
}

GPtrArray *
hbx_mesh_list_all_shapes (const HbxMesh *self, const GPtrArray *sites)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < sites->len; i++) {
    g_autoptr (GPtrArray) own = hbx_mesh_list_shapes (self, sites->pdata[i]);

    for (guint j = 0; j < own->len; j++)
      if (g_hash_table_add (seen, own->pdata[j]))
        g_ptr_array_add (found, own->pdata[j]);
  }
  return found;
}

static int
compare_uses (gconstpointer a, gconstpointer b)
{
  guint32 left = ((const HbxMaterialUse *) a)->material,
          right = ((const HbxMaterialUse *) b)->material;

  return (left > right) - (left < right);
}

GArray *
hbx_mesh_count_materials (const HbxMesh *self, const GPtrArray *shapes)
{
  GArray *all = g_array_sized_new (FALSE, FALSE, sizeof (HbxMaterialUse), shapes->len);
  HbxMaterialUse *uses = (HbxMaterialUse *) (gpointer) g_array_set_size (all, shapes->len)->data;
  guint kept = 0;

  for (guint i = 0; i < shapes->len; i++)
    uses[i] = (HbxMaterialUse){ hbx_mesh_get_material (self, shapes->pdata[i]), 1 };
  g_array_sort (all, compare_uses);
  for (guint i = 0; i < shapes->len; i++) {
    if (kept > 0 && uses[kept - 1].material == uses[i].material)
      uses[kept - 1].count++;
    else
      uses[kept++] = uses[i];
  }
  return g_array_set_size (all, kept);
}

double
hbx_mesh_get_capsule_length (const HbxMesh *self, const HbxShapeSite *capsule)
{
  const guint8 *at = self->nif->data + capsule->ends;
  double sum = 0;

  for (int axis = 0; axis < 3; axis++, at += sizeof (float))
    sum += pow ((double) hbx_load_f32 (at + HBX_END_STRIDE) - hbx_load_f32 (at), 2);
  return sqrt (sum);
}
