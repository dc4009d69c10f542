#include "hbx-mesh-document.h"

#include "hbx-body-fields.h"
#include "hbx-filter-row.h"
#include "hbx-mesh-edit.h"
#include "hbx-object.h"

struct _HbxMeshDocument {
  HbxDocument parent_instance;

  HbxLayerTable *layers;
  HbxMesh *mesh;
  guint8 *data;     /* the mesh's bytes, which it keeps alive */
  GListStore *rows; /* made when first asked for */
  guint shape_revision;
};

G_DEFINE_FINAL_TYPE (HbxMeshDocument, hbx_mesh_document, HBX_TYPE_DOCUMENT)

/* Four bytes of the file. */
typedef struct {
  HbxChange change;
  guint32 offset;
  guint32 value;
  gboolean reshapes;
} Patch;

static void
swap_patch (HbxChange *change, HbxDocument *document)
{
  Patch *patch = (Patch *) change;
  guint8 *at = HBX_MESH_DOCUMENT (document)->data + patch->offset;
  guint32 live = hbx_load_u32 (at);

  hbx_store_u32 (at, patch->value);
  patch->value = live;
  HBX_MESH_DOCUMENT (document)->shape_revision += patch->reshapes;
}

static void
patch (HbxMeshDocument *self, guint32 offset, guint32 value, gboolean reshapes)
{
  Patch change = { { swap_patch, g_free }, offset, value, reshapes };

  g_return_if_fail ((gsize) offset + sizeof value <= self->mesh->nif->size);

  if (hbx_load_u32 (self->data + offset) != value)
    hbx_document_apply (HBX_DOCUMENT (self), g_memdup2 (&change, sizeof change));
}

void
hbx_mesh_document_patch (HbxMeshDocument *self, guint32 offset, guint32 value)
{
  patch (self, offset, value, FALSE);
}

void
hbx_mesh_document_patch_field (HbxMeshDocument *self, const HbxBody *body, const HbxField *field,
                               double value)
{
  guint32 offset = hbx_body_field_locate (field, self->mesh, body, NULL);

  if (offset != 0)
    patch (self, offset, hbx_body_field_encode (field, self->mesh, offset, value), FALSE);
  if (hbx_body_field (field)->source == HBX_SOURCE_LAYOUT &&
      hbx_body_field (hbx_body_field_get_next (field, 1))->internal)
    hbx_mesh_document_patch_field (self, body, hbx_body_field_get_next (field, 1), value);
}

void
hbx_mesh_document_patch_float (HbxMeshDocument *self, guint32 offset, double value,
                               gboolean reshapes)
{
  guint8 bytes[sizeof (float)];

  hbx_store_f32 (bytes, (float) value);
  patch (self, offset, hbx_load_u32 (bytes), reshapes);
}

guint
hbx_mesh_document_get_shape_revision (HbxMeshDocument *self)
{
  return self->shape_revision;
}

static void
set_bits (HbxMeshDocument *self, const HbxFilterSite *site, guint32 mask, guint32 bits)
{
  patch (self, site->offset, (hbx_mesh_get_filter (self->mesh, site) & ~mask) | (bits & mask),
         FALSE);
}

static void
set_body (HbxMeshDocument *self, const HbxBody *body, guint32 mask, guint32 bits)
{
  const HbxFilterSite *copy = body->copy != NULL ? body->copy : body->filter;
  guint first = hbx_mesh_get_layer (self->mesh, body->filter);
  guint second = hbx_mesh_get_layer (self->mesh, copy);

  set_bits (self, body->filter, mask, bits);
  set_bits (self, copy, mask, bits);
  for (guint i = 0; i < body->n_shape_sites; i++) {
    const HbxFilterSite *site = hbx_mesh_get_shape_site (self->mesh, body, i);
    guint layer = hbx_mesh_get_layer (self->mesh, site);

    if ((layer == first || layer == second) && !hbx_mesh_site_inherits (self->mesh, site))
      set_bits (self, site, mask & hbx_filter_mask (HBX_FILTER_LAYER), bits);
  }
}

void
hbx_mesh_document_set_filter (HbxMeshDocument *self, const HbxFilterSite *site, const HbxBody *body,
                              guint32 mask, guint32 bits)
{
  HbxFilter inherited = body != NULL ? hbx_mesh_get_filter (self->mesh, body->filter) : 0;

  hbx_document_begin_step (HBX_DOCUMENT (self));
  if (site->slot != HBX_SLOT_SHAPE && site->body != NULL)
    set_body (self, site->body, mask, bits);
  else if (!hbx_mesh_site_inherits (self->mesh, site))
    set_bits (self, site, mask, bits);
  /* A piece goes on inheriting unless the new bits make it differ. */
  else if (((inherited ^ bits) & mask) != 0)
    set_bits (self, site, G_MAXUINT32, (inherited & ~mask) | (bits & mask));
  hbx_document_end_step (HBX_DOCUMENT (self));
}

void
hbx_mesh_document_set_filter_field (HbxMeshDocument *self, const HbxFilterSite *site,
                                    HbxFilterField field, guint value)
{
  hbx_mesh_document_set_filter (self, site, site->body, hbx_filter_mask (field),
                                hbx_filter_set (0, field, value));
}

HbxMesh *
hbx_mesh_document_get_mesh (HbxMeshDocument *self)
{
  return self->mesh;
}

static void
add_row (HbxMeshDocument *self, const HbxFilterSite *site)
{
  hbx_list_take (self->rows, hbx_filter_row_new (self->mesh, site, site->body));
}

GListModel *
hbx_mesh_document_get_rows (HbxMeshDocument *self)
{
  if (self->rows == NULL) {
    self->rows = g_list_store_new (HBX_TYPE_FILTER_ROW);
    for (guint i = 0; i < self->mesh->n_bodies; i++)
      add_row (self, self->mesh->bodies[i].filter);
    for (guint i = 0; i < self->mesh->n_sites; i++)
      if (self->mesh->sites[i].body == NULL)
        add_row (self, &self->mesh->sites[i]);
  }
  return G_LIST_MODEL (self->rows);
}

void
hbx_mesh_document_mark_rows (HbxMeshDocument *self, const GArray *findings)
{
  const HbxFinding *all = (const HbxFinding *) (gconstpointer) findings->data;

  for (guint i = 0, next = 0; i < self->mesh->n_bodies; i++) {
    guint first = next;

    while (next < findings->len && all[next].body == self->mesh->bodies[i].block)
      next++;
    hbx_filter_row_mark (hbx_list_peek (hbx_mesh_document_get_rows (self), i),
                         next > first ? all + first : NULL, next - first);
  }
}

HbxMeshDocument *
hbx_mesh_document_new (HbxSource *source, HbxGame game, GError **error)
{
  g_autoptr (HbxMeshDocument) self = g_object_new (HBX_TYPE_MESH_DOCUMENT, NULL);
  g_autoptr (GBytes) bytes = hbx_mesh_read_bytes (source, error);
  gsize size;

  if (bytes == NULL)
    return NULL;
  /* This copies the bytes unless they are ours alone. */
  self->data = g_bytes_unref_to_data (bytes, &size);
  bytes = g_bytes_new_take (self->data, size);
  self->mesh = hbx_mesh_new (bytes, error);
  if (self->mesh == NULL)
    return NULL;
  hbx_document_init_game (HBX_DOCUMENT (self), self->mesh->nif->game, game);
  return g_steal_pointer (&self);
}

/* Each patch holds the value that it replaced. */
static HbxMesh *
read_original (HbxMeshDocument *self)
{
  guint8 *data = g_memdup2 (self->data, self->mesh->nif->size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, self->mesh->nif->size);
  guint count = 0;

  while (hbx_document_get_change (HBX_DOCUMENT (self), count) != NULL)
    count++;
  while (count > 0) {
    const Patch *change = (const Patch *) hbx_document_get_change (HBX_DOCUMENT (self), --count);

    hbx_store_u32 (data + change->offset, change->value);
  }
  return hbx_mesh_new (bytes, NULL);
}

static void
hbx_mesh_document_get_contents (HbxDocument *document, gboolean original, HbxContents *contents)
{
  HbxMeshDocument *self = HBX_MESH_DOCUMENT (document);

  hbx_contents_init_mesh (contents, original ? read_original (self) : hbx_mesh_ref (self->mesh),
                          hbx_document_get_game (document));
  if (original && contents->mesh != NULL)
    hbx_layer_table_name_mesh (self->layers, contents->mesh);
}

static HbxExtents *
hbx_mesh_document_snapshot (HbxDocument *document, GError **error)
{
  HbxMeshDocument *self = HBX_MESH_DOCUMENT (document);
  g_autoptr (GBytes) copy = g_bytes_new (self->data, self->mesh->nif->size);
  HbxExtents *extents = hbx_extents_new ();

  hbx_extents_add_bytes (extents, copy);
  return extents;
}

static gboolean
hbx_mesh_document_verify (HbxSource *source, HbxGame game, GError **error)
{
  g_autoptr (HbxMesh) mesh = hbx_mesh_read (source, error);

  return mesh != NULL;
}

HbxLayerTable *
hbx_mesh_document_get_layers (HbxMeshDocument *self)
{
  return self->layers;
}

void
hbx_mesh_document_set_layers (HbxMeshDocument *self, HbxLayerTable *layers)
{
  if (self->layers == layers)
    return;
  g_clear_pointer (&self->layers, hbx_layer_table_unref);
  self->layers = layers != NULL ? hbx_layer_table_ref (layers) : NULL;
  hbx_layer_table_name_mesh (layers, self->mesh);
  g_signal_emit_by_name (self, "changed");
}

static void
hbx_mesh_document_finalize (GObject *object)
{
  HbxMeshDocument *self = HBX_MESH_DOCUMENT (object);

  g_clear_object (&self->rows);
  g_clear_pointer (&self->mesh, hbx_mesh_unref);
  g_clear_pointer (&self->layers, hbx_layer_table_unref);
  G_OBJECT_CLASS (hbx_mesh_document_parent_class)->finalize (object);
}

static void
hbx_mesh_document_class_init (HbxMeshDocumentClass *klass)
{
  HbxDocumentClass *document_class = HBX_DOCUMENT_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hbx_mesh_document_finalize;
  document_class->kind = HBX_FILE_MESH;
  document_class->snapshot = hbx_mesh_document_snapshot;
  document_class->get_contents = hbx_mesh_document_get_contents;
  document_class->edit = hbx_mesh_edit;
  document_class->verify = hbx_mesh_document_verify;
}

static void
hbx_mesh_document_init (HbxMeshDocument *self)
{
}
