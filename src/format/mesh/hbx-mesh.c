#include "hbx-mesh.h"

#include "hbx-error.h"
#include "hbx-ownership.h"

#define MAX_WRAPPERS 8

static gboolean
fail_links (GError **error)
{
  return hbx_fail (error, HBX_ERROR_LIMIT,
                   _ ("the collision has more filters and shapes than the limit of %u"),
                   HBX_MESH_MAX_LINKS);
}

static gboolean
holds_filters (HbxBlockRole role)
{
  return hbx_block_is_body (role) || role == HBX_BLOCK_LIST || role == HBX_BLOCK_STRIPS ||
         role == HBX_BLOCK_PACKED_STRIPS || role == HBX_BLOCK_PACKED_DATA ||
         role == HBX_BLOCK_COMPRESSED_DATA;
}

static void
add_sites (GArray *sites, const HbxNif *nif, HbxFilterSite site, HbxNifSpan span, guint skip)
{
  for (; site.index < span.count && sites->len <= HBX_MESH_MAX_LINKS; site.index++) {
    site.offset = hbx_nif_span_get (span, site.index) + skip - nif->data;
    /* The pieces of NiTriStrips have a filter each, but one material. */
    site.material = hbx_nif_get_role (nif, site.block) == HBX_BLOCK_STRIPS ? 0 : site.index;
    g_array_append_val (sites, site);
  }
}

static gboolean
find_sites (HbxMesh *self, GError **error)
{
  const HbxNif *nif = self->nif;
  g_autoptr (GArray) sites = g_array_sized_new (FALSE, FALSE, sizeof (HbxFilterSite), 16);
  guint n_bodies = 0;

  for (guint i = 0; i < nif->n_blocks; i++)
    n_bodies += hbx_block_is_body (nif->blocks[i].role);
  self->bodies = g_new0 (HbxBody, n_bodies);

  for (guint i = 0; i < nif->n_blocks; i++) {
    HbxFilterSite site = { .block = i, .slot = HBX_SLOT_SHAPE, .holder = i };
    HbxNifFields fields;
    HbxBody *body;

    if (!holds_filters (nif->blocks[i].role))
      continue;
    if (!hbx_nif_read_block (nif, i, &fields, error))
      return FALSE;
    if (!hbx_block_is_body (nif->blocks[i].role)) {
      add_sites (sites, nif, site, fields.of[HBX_NIF_FILTERS], 0);
      add_sites (sites, nif, site, fields.of[HBX_NIF_MATERIALS], 4);
      continue;
    }

    body = &self->bodies[self->n_bodies++];
    *body = (HbxBody){ i, hbx_nif_get_link (nif, fields.of[HBX_NIF_CHILDREN], 0), HBX_NO_BLOCK,
                       HBX_NO_BLOCK };
    for (guint field = 0, start = nif->blocks[i].offset; field < HBX_N_NIF_FIELDS; field++)
      if (fields.of[field].at != NULL)
        body->places[field] = fields.of[field].at - nif->data - start + 1;
    site.body = body;
    site.slot = HBX_SLOT_BODY;
    add_sites (sites, nif, site, fields.of[HBX_NIF_FILTER], 0);
    site.slot = HBX_SLOT_COPY;
    add_sites (sites, nif, site, fields.of[HBX_NIF_COPY], 0);
  }

  self->n_sites = sites->len;
  self->sites = g_array_steal (sites, NULL);
  return self->n_sites <= HBX_MESH_MAX_LINKS || fail_links (error);
}

guint
hbx_seek_block (gconstpointer items, gsize size, gsize offset, guint count, guint32 block)
{
  guint low = 0, high = count;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (G_STRUCT_MEMBER (const guint32, items, (middle * size) + offset) < block)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static guint
seek_site (const HbxMesh *self, guint32 block)
{
  return HBX_SEEK_BLOCK (HbxFilterSite, self->sites, self->n_sites, block);
}

const HbxFilterSite *
hbx_mesh_find_site (const HbxMesh *self, guint32 holder, guint index)
{
  guint64 at = (guint64) seek_site (self, holder) + index;

  return at < self->n_sites && self->sites[at].holder == holder ? &self->sites[at] : NULL;
}

const HbxFilterSite *
hbx_mesh_find_piece (const HbxMesh *self, const HbxBody *body, guint32 block, guint index)
{
  for (guint i = 0; i < body->n_shape_sites; i++) {
    const HbxFilterSite *site = hbx_mesh_get_shape_site (self, body, i);

    if (site->block == block && site->index == index)
      return site;
  }
  return NULL;
}

const HbxBody *
hbx_mesh_find_body (const HbxMesh *self, guint32 block)
{
  const HbxFilterSite *site = hbx_mesh_find_site (self, block, 0);

  return site != NULL && site->slot == HBX_SLOT_BODY ? site->body : NULL;
}

typedef struct {
  const HbxBody **visitor; /* by block: the last body that reached it */
  GArray *queue;           /* guint32 */
  guint steps;
} ShapeSearch;

static void
enqueue (ShapeSearch *search, const HbxNif *nif, const HbxBody *body, guint32 block)
{
  HbxBlockRole role = hbx_nif_get_role (nif, block);

  search->steps++;
  /* The simple shapes come before TRANSFORM, and have neither filters nor children. */
  if (role >= HBX_BLOCK_TRANSFORM && search->visitor[block] != body) {
    search->visitor[block] = body;
    g_array_append_val (search->queue, block);
  }
}

static gboolean
claim_shapes (HbxMesh *self, HbxBody *body, ShapeSearch *search, GError **error)
{
  body->first_shape_site = self->shape_sites->len;
  g_array_set_size (search->queue, 0);
  enqueue (search, self->nif, body, body->shape);

  for (guint next = 0; next < search->queue->len; next++) {
    guint32 block = g_array_index (search->queue, guint32, next);
    HbxBlockRole role = hbx_nif_get_role (self->nif, block);
    HbxNifFields fields;

    for (guint i = seek_site (self, block); i < self->n_sites && self->sites[i].block == block;
         i++) {
      if (self->sites[i].body == NULL)
        self->sites[i].body = body;
      g_ptr_array_add (self->shape_sites, &self->sites[i]);
    }
    if (search->steps + self->shape_sites->len > HBX_MESH_MAX_LINKS)
      return fail_links (error);
    if (role == HBX_BLOCK_PACKED_DATA || role == HBX_BLOCK_COMPRESSED_DATA)
      continue;
    if (!hbx_nif_read_block (self->nif, block, &fields, error))
      return FALSE;
    for (guint i = 0; i < fields.of[HBX_NIF_CHILDREN].count; i++)
      enqueue (search, self->nif, body,
               hbx_nif_get_link (self->nif, fields.of[HBX_NIF_CHILDREN], i));
  }
  body->n_shape_sites = self->shape_sites->len - body->first_shape_site;
  return TRUE;
}

static gboolean
link_sites (HbxMesh *self, GError **error)
{
  g_autofree const HbxBody **visitor = g_new0 (const HbxBody *, self->nif->n_blocks);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint32));
  ShapeSearch search = { visitor, queue };

  for (guint i = 0; i < self->n_bodies; i++) {
    HbxBody *body = &self->bodies[i];

    body->filter = hbx_mesh_find_site (self, body->block, 0);
    body->copy = hbx_mesh_find_site (self, body->block, 1);
    if (!claim_shapes (self, body, &search, error))
      return FALSE;
  }
  return TRUE;
}

/* Packfiles */

typedef struct {
  GArray *sites;      /* HbxFilterSite */
  GArray *pieces;     /* guint: the mesh's shape_sites, as indices */
  GHashTable *tables; /* by where a triangle mesh's pieces are, the last shape that has them */
  gboolean tangled;   /* Some filter belongs to several bodies, or to none. */
} Unpacking;

/* Bodies may share a triangle mesh, and a compound may place one twice. Its filters are listed
 * once. */
static void
add_pieces (const HbxMesh *self, Unpacking *unpacking, const HbxSystemBody *own,
            HbxSystemShape *shape, HbxFilterSite *site)
{
  const HbxSystemShape *earlier = g_hash_table_lookup (unpacking->tables, shape->pieces.at);
  gboolean shared = earlier != NULL && earlier->pieces.count == shape->pieces.count;

  g_hash_table_insert (unpacking->tables, (gpointer) shape->pieces.at, shape);
  shape->first_site = shared ? earlier->first_site : unpacking->sites->len;
  if (shared && earlier >= hbx_system_body_get_shape (own, 0) && earlier < shape)
    return;
  unpacking->tangled |= shared;
  for (guint i = 0; i < shape->pieces.count; i++, site->index++) {
    site->offset = hbx_nif_span_get (shape->pieces, i) + HBX_SYSTEM_PIECE_FILTER - self->nif->data;
    site->material = shape->first_material + i;
    g_array_append_vals (unpacking->pieces, &(guint){ shape->first_site + i }, 1);
    if (!shared)
      g_array_append_vals (unpacking->sites, site, 1);
  }
}

/* With no @body, the filters are listed as nobody's, under a holder past the last block. */
static void
add_system_sites (const HbxMesh *self, Unpacking *unpacking, const HbxSystemBody *own,
                  HbxBody *body)
{
  HbxFilterSite site = { own->at + HBX_SYSTEM_BODY_FILTER - self->nif->data,
                         own->system->block,
                         own - own->system->bodies,
                         body != NULL ? HBX_SLOT_BODY : HBX_SLOT_SHAPE,
                         body,
                         body != NULL ? body->block : self->nif->n_blocks };
  guint first = unpacking->pieces->len;

  unpacking->tangled |= body == NULL;
  g_array_append_val (unpacking->sites, site);
  site.slot = HBX_SLOT_SHAPE;
  site.index = 0;
  for (guint i = 0; i < own->n_shapes; i++)
    if (hbx_system_body_get_shape (own, i)->pieces.count > 0)
      add_pieces (self, unpacking, own, hbx_system_body_get_shape (own, i), &site);
  if (body != NULL) {
    body->first_shape_site = first;
    body->n_shape_sites = unpacking->pieces->len - first;
  }
}

static void
find_system_sites (HbxMesh *self)
{
  g_autoptr (GArray) sites = g_array_sized_new (FALSE, FALSE, sizeof (HbxFilterSite), 16);
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GHashTable) tables = g_hash_table_new (NULL, NULL);
  Unpacking unpacking = { sites, pieces, tables };

  for (guint i = 0; i < self->n_bodies; i++)
    add_system_sites (self, &unpacking, self->bodies[i].system, &self->bodies[i]);
  for (guint i = 0; i < self->systems->len; i++) {
    const HbxSystem *system = self->systems->pdata[i];

    for (guint j = 0; j < system->n_bodies; j++)
      if (system->bodies[j].object == HBX_NO_BLOCK)
        add_system_sites (self, &unpacking, &system->bodies[j], NULL);
  }
  self->n_sites = sites->len;
  self->sites = g_array_steal (sites, NULL);
  /* Numbers within a body would then not tell the pieces apart. */
  for (guint i = 0, count = 0; unpacking.tangled && i < self->n_sites; i++)
    if (self->sites[i].slot == HBX_SLOT_SHAPE)
      self->sites[i].index = count++;
  for (guint i = 0; i < pieces->len; i++)
    g_ptr_array_add (self->shape_sites, &self->sites[g_array_index (pieces, guint, i)]);
  for (guint i = 0; i < self->n_bodies; i++)
    self->bodies[i].filter = hbx_mesh_find_site (self, self->bodies[i].block, 0);
}

/* Of several collision objects that name one body, the first counts. */
static gboolean
add_system_body (HbxMesh *self, guint32 object, HbxSystem *const *by_block, GError **error)
{
  HbxNifFields fields;
  guint32 block, index;

  if (!hbx_nif_read_block (self->nif, object, &fields, error))
    return FALSE;
  block = hbx_nif_get_link (self->nif, fields.of[HBX_NIF_BODY], 0);
  index = hbx_load_u32 (fields.of[HBX_NIF_VALUE].at);
  if (block == HBX_NO_BLOCK || by_block[block] == NULL || index >= by_block[block]->n_bodies ||
      by_block[block]->bodies[index].object != HBX_NO_BLOCK)
    return TRUE;
  by_block[block]->bodies[index].object = object;
  self->bodies[self->n_bodies++] = (HbxBody){ object, HBX_NO_BLOCK, HBX_NO_BLOCK, HBX_NO_BLOCK,
                                              .system = &by_block[block]->bodies[index] };
  return TRUE;
}

static gboolean
read_systems (HbxMesh *self, GError **error)
{
  const HbxNif *nif = self->nif;
  g_autofree HbxSystem **by_block = g_new0 (HbxSystem *, nif->n_blocks);
  gint64 budget = HBX_MESH_MAX_LINKS;
  guint n_objects = 0;

  for (guint i = 0; i < nif->n_blocks; i++) {
    n_objects += nif->blocks[i].role == HBX_BLOCK_SYSTEM_OBJECT;
    self->n_unconverted += nif->blocks[i].role == HBX_BLOCK_UNCONVERTED_BODY;
    if (nif->blocks[i].role != HBX_BLOCK_SYSTEM)
      continue;
    by_block[i] = hbx_system_read (nif, i, &budget, error);
    if (by_block[i] == NULL)
      return FALSE;
    g_ptr_array_add (self->systems, by_block[i]);
    if (budget < 0)
      return fail_links (error);
  }
  self->bodies = g_new0 (HbxBody, n_objects);
  self->n_bodies = 0;
  for (guint i = 0; i < nif->n_blocks; i++)
    if (nif->blocks[i].role == HBX_BLOCK_SYSTEM_OBJECT &&
        !add_system_body (self, i, by_block, error))
      return FALSE;
  find_system_sites (self);
  return TRUE;
}

/* Nodes */

/* By block: the first object whose collision it is. */
static guint32 *
index_owners (const HbxNif *nif)
{
  guint32 *owners = g_new (guint32, nif->n_blocks);
  HbxNifFields fields;

  memset (owners, 0xFF, nif->n_blocks * sizeof *owners);
  for (guint i = nif->n_blocks; i-- > 0;) {
    if (hbx_block_is_object (nif->blocks[i].role) && hbx_nif_read_object (nif, i, &fields)) {
      guint32 collision = hbx_nif_get_link (nif, fields.of[HBX_NIF_COLLISION], 0);

      if (collision != HBX_NO_BLOCK)
        owners[collision] = i;
    }
  }
  return owners;
}

/* A collision object points back at its node, but after copying between files that pointer can be
 * stale. The node that points at the collision object is then the owner. */
static void
find_nodes (HbxMesh *self)
{
  const HbxNif *nif = self->nif;
  g_autofree guint32 *owners = NULL;

  for (guint i = 0; i < nif->n_blocks; i++) {
    gboolean is_body = nif->blocks[i].role == HBX_BLOCK_SYSTEM_OBJECT;
    const HbxFilterSite *site;
    HbxNifFields fields;
    HbxBody *body;
    guint32 node, flags;

    if ((nif->blocks[i].role != HBX_BLOCK_COLLISION_OBJECT && !is_body) ||
        !hbx_nif_read_block (nif, i, &fields, NULL))
      continue;
    site = hbx_mesh_find_site (self,
                               is_body ? i : hbx_nif_get_link (nif, fields.of[HBX_NIF_BODY], 0), 0);
    if (site == NULL || site->slot != HBX_SLOT_BODY)
      continue;
    body = &self->bodies[site->body - self->bodies];
    flags = fields.of[HBX_NIF_FLAGS].at - nif->data;
    if (body->object == HBX_NO_BLOCK) {
      body->object = i;
      body->object_flags = flags;
    }

    node = hbx_nif_get_link (nif, fields.of[HBX_NIF_TARGET], 0);
    if (!hbx_nif_read_object (nif, node, &fields) ||
        hbx_nif_get_link (nif, fields.of[HBX_NIF_COLLISION], 0) != i) {
      if (owners == NULL)
        owners = index_owners (nif);
      if (owners[i] != HBX_NO_BLOCK)
        node = owners[i];
      if (!hbx_nif_read_object (nif, node, &fields))
        continue;
    }
    if (body->node_block == HBX_NO_BLOCK) {
      body->node_block = node;
      body->object = i;
      body->object_flags = flags;
      body->node = hbx_nif_dup_string (nif, fields.of[HBX_NIF_NAME]);
    }
  }
}

static guint32
find_roots_bsx (const HbxNif *nif)
{
  HbxNifFields fields;

  for (guint i = 0; i < nif->roots.count; i++) {
    if (!hbx_nif_read_object (nif, hbx_nif_get_link (nif, nif->roots, i), &fields))
      continue;
    for (guint j = 0; j < fields.of[HBX_NIF_EXTRA].count; j++) {
      guint32 block = hbx_nif_get_link (nif, fields.of[HBX_NIF_EXTRA], j);

      if (hbx_nif_get_role (nif, block) == HBX_BLOCK_BSX_FLAGS)
        return block;
    }
  }
  return HBX_NO_BLOCK;
}

static void
find_bsx (HbxMesh *self)
{
  const HbxNif *nif = self->nif;
  HbxNifFields fields;

  self->bsx_block = find_roots_bsx (nif);
  self->bsx_is_on_root = self->bsx_block != HBX_NO_BLOCK;
  for (guint32 i = 0; self->bsx_block == HBX_NO_BLOCK && i < nif->n_blocks; i++)
    if (nif->blocks[i].role == HBX_BLOCK_BSX_FLAGS)
      self->bsx_block = i;
  if (self->bsx_block != HBX_NO_BLOCK && hbx_nif_read_block (nif, self->bsx_block, &fields, NULL))
    self->bsx_offset = fields.of[HBX_NIF_VALUE].at - nif->data;
}

GBytes *
hbx_mesh_read_bytes (const HbxSource *source, GError **error)
{
  if (hbx_source_get_size (source) <= HBX_MESH_MAX_SIZE)
    return hbx_source_read_bytes (source, 0, hbx_source_get_size (source), error);
  hbx_fail (error, HBX_ERROR_LIMIT, _ ("the mesh is larger than the limit of %u MiB"),
            (guint) (HBX_MESH_MAX_SIZE >> 20));
  return NULL;
}

HbxMesh *
hbx_mesh_new (GBytes *bytes, GError **error)
{
  g_autoptr (HbxMesh) self = g_atomic_rc_box_new0 (HbxMesh);

  self->shape_sites = g_ptr_array_new ();
  self->systems = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_system_free);
  self->nif = hbx_nif_read (bytes, error);
  if (self->nif == NULL || !(hbx_games[self->nif->game].packfiles
                                 ? read_systems (self, error)
                                 : find_sites (self, error) && link_sites (self, error)))
    return NULL;
  find_nodes (self);
  find_bsx (self);
  return g_steal_pointer (&self);
}

HbxMesh *
hbx_mesh_read (const HbxSource *source, GError **error)
{
  g_autoptr (GBytes) bytes = hbx_mesh_read_bytes (source, error);

  return bytes != NULL ? hbx_mesh_new (bytes, error) : NULL;
}

static void
clear_mesh (gpointer data)
{
  HbxMesh *self = data;

  for (guint i = 0; i < self->n_bodies; i++)
    g_free (self->bodies[i].node);
  g_free (self->bodies);
  g_free (self->sites);
  g_free (self->shapes);
  g_ptr_array_unref (self->shape_sites);
  g_ptr_array_unref (self->systems);
  g_clear_pointer (&self->layer_names, g_ptr_array_unref);
  g_clear_pointer (&self->nif, hbx_nif_free);
}

HBX_DEFINE_SHARED (HbxMesh, hbx_mesh, clear_mesh)

gboolean
hbx_mesh_site_inherits (const HbxMesh *self, const HbxFilterSite *site)
{
  return hbx_nif_get_role (self->nif, site->block) == HBX_BLOCK_LIST &&
         hbx_mesh_get_filter (self, site) == 0;
}

static guint32
get_child (const HbxNif *nif, guint32 block, guint index)
{
  HbxNifFields fields;

  if (!hbx_nif_read_block (nif, block, &fields, NULL))
    return HBX_NO_BLOCK;
  return hbx_nif_get_link (nif, fields.of[HBX_NIF_CHILDREN], index);
}

const char *
hbx_mesh_describe_shape (const HbxMesh *self, const HbxFilterSite *site)
{
  static const char *const names[HBX_N_BLOCK_ROLES] = {
    [HBX_BLOCK_BOX] = N_ ("Box"),
    [HBX_BLOCK_SPHERE] = N_ ("Sphere"),
    [HBX_BLOCK_MULTI_SPHERE] = N_ ("Multi-sphere"),
    [HBX_BLOCK_CAPSULE] = N_ ("Capsule"),
    [HBX_BLOCK_CYLINDER] = N_ ("Cylinder"),
    [HBX_BLOCK_HULL] = N_ ("Convex hull"),
    [HBX_BLOCK_PLANE] = N_ ("Plane"),
    [HBX_BLOCK_LIST] = N_ ("List"),
    [HBX_BLOCK_CONVEX_LIST] = N_ ("Convex list"),
    [HBX_BLOCK_STRIPS] = N_ ("Strips"),
    [HBX_BLOCK_PACKED_STRIPS] = N_ ("Packed strips"),
    [HBX_BLOCK_PACKED_DATA] = N_ ("Packed strips"),
    [HBX_BLOCK_COMPRESSED_MESH] = N_ ("Compressed mesh"),
    [HBX_BLOCK_COMPRESSED_DATA] = N_ ("Compressed mesh"),
  };
  guint32 block = site->block;
  HbxBlockRole role = hbx_nif_get_role (self->nif, block);

  if (role == HBX_BLOCK_SYSTEM && site->slot == HBX_SLOT_BODY) {
    const HbxSystemShape *shape = hbx_system_body_get_shape (site->body->system, 0);

    if (shape->role == HBX_BLOCK_OTHER)
      return shape->at != NULL ? g_intern_string (shape->type) : _ ("No shape");
    return shape->role == HBX_BLOCK_LIST ? _ ("Compound") : _ (names[shape->role]);
  }
  if (role == HBX_BLOCK_SYSTEM)
    return site->body != NULL ? _ (names[HBX_BLOCK_COMPRESSED_MESH]) : _ ("On no node");
  if (role == HBX_BLOCK_AABB_PHANTOM)
    return _ (names[HBX_BLOCK_BOX]);
  if (hbx_block_is_body (role) || role == HBX_BLOCK_LIST)
    block = get_child (self->nif, block, site->index);

  for (int i = 0; i < MAX_WRAPPERS && block != HBX_NO_BLOCK; i++) {
    role = hbx_nif_get_role (self->nif, block);
    if (names[role] != NULL)
      return _ (names[role]);
    if (!hbx_block_is_shape (role))
      break;
    block = get_child (self->nif, block, 0);
  }
  return block != HBX_NO_BLOCK ? hbx_nif_get_type_name (self->nif, block) : _ ("No shape");
}

char *
hbx_mesh_describe_unconverted (const HbxMesh *self)
{
  if (self->n_unconverted == 0)
    return NULL;
  return g_strdup_printf (
      ngettext (
          "%u body is stored as in the earlier games and is left alone, since it is not known "
          "whether %s uses it",
          "%u bodies are stored as in the earlier games and are left alone, since it is not "
          "known whether %s uses them",
          self->n_unconverted),
      self->n_unconverted, hbx_game_get_title (self->nif->game));
}

const char *
hbx_slot_get_name (HbxSlot slot)
{
  static const char *const names[HBX_N_SLOTS] = { "body", "copy", "shape" };

  return names[slot];
}
