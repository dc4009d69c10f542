/* A NIF file as a list of blocks: where each lies, what type it has, and its named fields. */
#pragma once

#include "hbx-game.h"
#include "hbx-nif-layout.h"

/* A link to nothing. Links out of range count as this. */
#define HBX_NO_BLOCK G_MAXUINT32

typedef struct {
  guint32 offset;
  guint32 size;
  guint16 type; /* an index into the file's own list of types */
  guint8 role;  /* HbxBlockRole */
} HbxNifBlock;

typedef struct {
  const HbxNifType *known; /* NULL for a type that is not in the table */
  char *unknown_name;
} HbxNifFileType;

typedef struct {
  GBytes *bytes;
  const guint8 *data;
  gsize size;

  guint32 version;
  guint32 bs_version;
  HbxGame game;
  HbxNifLayouts *layouts;

  HbxNifFileType *types;
  guint n_types;
  HbxNifBlock *blocks;
  guint n_blocks;
  guint32 *strings; /* the offset of each string's length */
  guint n_strings;
  HbxNifSpan roots;
} HbxNif;

/* Fails unless every block is accounted for, up to the footer. */
HbxNif *hbx_nif_read (GBytes *bytes, GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_nif_free (HbxNif *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxNif, hbx_nif_free)

static inline HbxBlockRole
hbx_nif_get_role (const HbxNif *self, guint32 block)
{
  return block < self->n_blocks ? self->blocks[block].role : HBX_BLOCK_OTHER;
}

/* The block that element @index of @links points to. */
static inline guint32
hbx_nif_get_link (const HbxNif *self, HbxNifSpan links, guint index)
{
  guint32 block =
      index < links.count ? hbx_load_u32 (hbx_nif_span_get (links, index)) : HBX_NO_BLOCK;

  return block < self->n_blocks ? block : HBX_NO_BLOCK;
}

/* Whether the header states the size of each block. */
static inline gboolean
hbx_nif_has_sizes (const HbxNif *self)
{
  return self->game != HBX_GAME_OBLIVION;
}

const char *hbx_nif_get_type_name (const HbxNif *self, guint32 block);
/* "block 3 (NiNode)", translated. */
char *hbx_nif_describe_block (const HbxNif *self, guint32 block);

/* The named fields of a block that has a role. A body, a shape or BSXFlags must have exactly the
 * size that the header states, since edits go by these places. */
gboolean hbx_nif_read_block (const HbxNif *self, guint32 block, HbxNifFields *fields,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Links to the bodies that a constraint joins: two, or all those of a chain. Any other block gives
 * none. */
HbxNifSpan hbx_nif_get_constrained (const HbxNif *self, guint32 block);
/* The name, place and collision of an object in the scene, also of a type that is not in the table,
 * which a file with sizes may hold. FALSE for any other block. */
gboolean hbx_nif_read_object (const HbxNif *self, guint32 block, HbxNifFields *fields);

/* The text of a string field as UTF-8, or NULL when it has none or its index is out of range. */
char *hbx_nif_dup_string (const HbxNif *self, HbxNifSpan field);
