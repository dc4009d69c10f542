/* A mesh's collision: every filter, with its body and that body's node.
 *
 * It records where things are. Their values are read from the bytes each time, so whoever owns
 * those may patch them. */
#pragma once

#include "hbx-filter.h"
#include "hbx-nif.h"
#include "hbx-source.h"
#include "hbx-system.h"

#define HBX_MESH_MAX_SIZE ((guint64) 512 * 1024 * 1024)
/* Of filters and links between shapes, each counted for every body that reaches it. */
#define HBX_MESH_MAX_LINKS 1000000

typedef enum {
  HBX_SLOT_BODY,
  HBX_SLOT_COPY, /* a rigid body's second filter */
  HBX_SLOT_SHAPE,
  HBX_N_SLOTS,
} HbxSlot;

typedef struct _HbxBody HbxBody;

typedef struct {
  guint32 offset;
  guint32 block;
  /* Its place in the block's list of filters. A packfile numbers its bodies, and the pieces of each
   * body from 0 again. */
  guint32 index;
  HbxSlot slot;
  const HbxBody *body; /* the first that uses it; NULL for a filter that none does */
  guint32 holder; /* the block under which it is looked up: its own, or in a packfile its body's */
  guint32 material; /* of a piece: which of its holder's materials it has */
} HbxFilterSite;

/* A body in a packfile has no block of its own, and goes by its collision object's. */
struct _HbxBody {
  guint32 block;
  guint32 shape;        /* or HBX_NO_BLOCK */
  guint32 node_block;   /* or HBX_NO_BLOCK */
  guint32 object;       /* its collision object, or HBX_NO_BLOCK */
  guint32 object_flags; /* the offset of that object's 16 bits, or 0 */
  char *node;           /* or NULL */
  const HbxFilterSite *filter;
  const HbxFilterSite *copy; /* NULL for phantoms, and in 10.0.1.x */
  guint first_shape_site;
  guint n_shape_sites;
  guint16 places[HBX_N_NIF_FIELDS]; /* of its named fields in its block, plus 1; 0 for none */
  const HbxSystemBody *system;      /* where it is in a packfile, or NULL */
};

typedef struct _HbxShapeList HbxShapeList;

typedef struct {
  HbxNif *nif;
  HbxBody *bodies; /* in block order */
  guint n_bodies;
  HbxFilterSite *sites; /* in the order of their holders */
  guint n_sites;
  GPtrArray *shape_sites; /* a run for each body; bodies may share shapes */
  guint32 bsx_block;      /* the root's BSXFlags, or else the first; HBX_NO_BLOCK with none */
  guint32 bsx_offset;     /* of its 32 bits, or 0 */
  gboolean bsx_is_on_root;
  GPtrArray *systems;     /* HbxSystem, in block order */
  guint n_unconverted;    /* of the blocks that are HBX_BLOCK_UNCONVERTED_BODY */
  GPtrArray *layer_names; /* from its setup, or NULL: see hbx_layer_choose_name() */
  HbxShapeList *shapes;   /* hbx-mesh-shapes.h makes it on first use */
} HbxMesh;

/* Reads all of @source into memory, if it is not past the limit. */
GBytes *hbx_mesh_read_bytes (const HbxSource *source, GError **error) G_GNUC_WARN_UNUSED_RESULT;

HbxMesh *hbx_mesh_new (GBytes *bytes, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Both of the above. */
HbxMesh *hbx_mesh_read (const HbxSource *source, GError **error) G_GNUC_WARN_UNUSED_RESULT;
HbxMesh *hbx_mesh_ref (HbxMesh *self);
void hbx_mesh_unref (HbxMesh *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxMesh, hbx_mesh_unref)

static inline HbxFilter
hbx_mesh_get_filter (const HbxMesh *self, const HbxFilterSite *site)
{
  return hbx_load_u32 (self->nif->data + site->offset);
}

static inline guint
hbx_mesh_get_layer (const HbxMesh *self, const HbxFilterSite *site)
{
  return hbx_filter_get (hbx_mesh_get_filter (self, site), HBX_FILTER_LAYER);
}

/* Whether a body's two filters differ. */
static inline gboolean
hbx_mesh_body_has_drifted (const HbxMesh *self, const HbxBody *body)
{
  return body->copy != NULL &&
         hbx_mesh_get_filter (self, body->copy) != hbx_mesh_get_filter (self, body->filter);
}

static inline const HbxFilterSite *
hbx_mesh_get_shape_site (const HbxMesh *self, const HbxBody *body, guint index)
{
  return self->shape_sites->pdata[body->first_shape_site + index];
}

/* Where in the file @body has @field, or 0 if it has none. */
static inline guint32
hbx_mesh_find_value (const HbxMesh *self, const HbxBody *body, HbxNifField field)
{
  return body->places[field] != 0 ? self->nif->blocks[body->block].offset + body->places[field] - 1
                                  : 0;
}

/* A phantom only notices what enters it, and has no physics. */
static inline gboolean
hbx_body_is_phantom (const HbxBody *body)
{
  return body->system == NULL && body->places[HBX_NIF_MOTION] == 0;
}

/* The block that people are shown for a filter. For a body's, it is the number of that body. */
static inline guint32
hbx_site_get_shown_block (const HbxFilterSite *site)
{
  return site->body != NULL ? site->holder : site->block;
}

/* Where the link from @body's collision object to its node is. It must have such an object. */
static inline guint32
hbx_body_locate_target (const HbxBody *body)
{
  return body->object_flags - sizeof (guint32);
}

/* Filter number @index of those that the block @holder holds, or NULL. */
const HbxFilterSite *hbx_mesh_find_site (const HbxMesh *self, guint32 holder, guint index);
/* The piece of @body that has this @block and @index, or NULL. */
const HbxFilterSite *hbx_mesh_find_piece (const HbxMesh *self, const HbxBody *body, guint32 block,
                                          guint index);

/* The body in block number @block, or NULL. */
const HbxBody *hbx_mesh_find_body (const HbxMesh *self, guint32 block);
/* Whether @site is a list shape's all-zero filter, which leaves the choice to the body. */
gboolean hbx_mesh_site_inherits (const HbxMesh *self, const HbxFilterSite *site);

/* What kind of shape a body has, or a shape filter belongs to, looking through wrappers such as
 * MOPP. Translated. */
const char *hbx_mesh_describe_shape (const HbxMesh *self, const HbxFilterSite *site);

/* Says that the mesh has bodies which are left alone, or gives NULL if it has none. */
char *hbx_mesh_describe_unconverted (const HbxMesh *self);

/* "body", "copy" or "shape". */
const char *hbx_slot_get_name (HbxSlot slot);

/* Of @count structs in the order of their member `holder`, the index of the first that is in
 * @wanted or after it. */
#define HBX_SEEK_BLOCK(Type, items, count, wanted)                                                 \
  hbx_seek_block (items, sizeof (Type), offsetof (Type, holder), count, wanted)
guint hbx_seek_block (gconstpointer items, gsize size, gsize offset, guint count, guint32 block);
