#include "hbx-nif.h"

#include <glib/gi18n.h>

#include "hbx-nif-header.h"
#include "hbx-text.h"

#define LAST_MARKED_VERSION HBX_NIF_VERSION (10, 1, 0, 106)
#define MAX_NAME_LENGTH 1024

const char *
hbx_nif_get_type_name (const HbxNif *self, guint32 block)
{
  const HbxNifFileType *type = &self->types[self->blocks[block].type];

  return type->known != NULL ? type->known->name : type->unknown_name;
}

char *
hbx_nif_describe_block (const HbxNif *self, guint32 block)
{
  return g_strdup_printf (_ ("block %u (%s)"), block, hbx_nif_get_type_name (self, block));
}

static gboolean
check_block (const HbxNif *self, guint32 block, const HbxReader *reader, GError **error)
{
  g_autofree char *place = NULL;

  if (!hbx_reader_failed (reader))
    return TRUE;
  place = hbx_nif_describe_block (self, block);
  return hbx_reader_check (reader, error, "%s", place);
}

static gboolean
read_footer (HbxNif *self, HbxReader *reader, GError **error)
{
  guint32 count = hbx_reader_u32 (reader);

  self->roots = (HbxNifSpan){ hbx_reader_take (reader, (guint64) count * 4), count, 4 };
  return !hbx_reader_failed (reader) || hbx_reader_check (reader, error, "%s", _ ("footer"));
}

static gboolean
place_sized_blocks (HbxNif *self, HbxReader *reader, GError **error)
{
  for (guint i = 0; i < self->n_blocks; i++) {
    self->blocks[i].offset = reader->position;
    if (hbx_reader_take (reader, self->blocks[i].size) == NULL)
      return check_block (self, i, reader, error);
  }
  return read_footer (self, reader, error);
}

static gboolean
fail_in_block (const HbxNif *self, guint32 block, guint64 offset, const char *cause, GError **error)
{
  g_autofree char *place = hbx_nif_describe_block (self, block);

  return hbx_fail_at (error, place, offset, "%s", cause);
}

static gboolean
walk_blocks (HbxNif *self, HbxReader *reader, gboolean havok_is_marked, GError **error)
{
  HbxNifFields unused;

  for (guint i = 0; i < self->n_blocks; i++) {
    HbxNifBlock *block = &self->blocks[i];
    const HbxNifType *type = self->types[block->type].known;

    if (type == NULL)
      return fail_in_block (self, i, reader->position,
                            _ ("this type of block is not known, and the file does not state its "
                               "size, so nothing after it can be found"),
                            error);
    if (self->version <= LAST_MARKED_VERSION &&
        (havok_is_marked || !g_str_has_prefix (type->name, "bhk")) && hbx_reader_u32 (reader) != 0)
      return fail_in_block (self, i, reader->position - 4,
                            _ ("the zero that starts each block is missing"), error);

    block->offset = reader->position;
    hbx_nif_layouts_walk (self->layouts, type, reader, &unused);
    if (!check_block (self, i, reader, error))
      return FALSE;
    block->size = reader->position - block->offset;
  }

  /* Ending exactly is the only proof that every length was right. */
  return read_footer (self, reader, error) &&
         (hbx_reader_left (reader) == 0 ||
          hbx_fail_at (error, _ ("footer"), reader->position,
                       _ ("the blocks do not end where the file does (bytes left over: %llu)"),
                       (unsigned long long) hbx_reader_left (reader)));
}

/* In early versions a zero precedes each block. Writers differ on whether Havok's have one. */
static gboolean
place_unsized_blocks (HbxNif *self, const HbxReader *start, GError **error)
{
  g_autoptr (GError) unmarked_error = NULL;
  g_autoptr (GError) marked_error = NULL;
  HbxReader unmarked = *start, marked = *start;

  if (self->version > LAST_MARKED_VERSION)
    return walk_blocks (self, &unmarked, FALSE, error);
  if (walk_blocks (self, &unmarked, FALSE, &unmarked_error) ||
      walk_blocks (self, &marked, TRUE, &marked_error))
    return TRUE;
  g_propagate_error (error, marked.position > unmarked.position
                                ? g_steal_pointer (&marked_error)
                                : g_steal_pointer (&unmarked_error));
  return FALSE;
}

HbxNif *
hbx_nif_read (GBytes *bytes, GError **error)
{
  g_autoptr (HbxNif) self = g_new0 (HbxNif, 1);
  HbxReader reader;

  self->bytes = g_bytes_ref (bytes);
  self->data = g_bytes_get_data (bytes, &self->size);
  reader = hbx_reader_init (self->data, self->size, 0);

  if (!hbx_nif_read_header (self, &reader, error))
    return NULL;
  if (hbx_nif_has_sizes (self) ? !place_sized_blocks (self, &reader, error)
                               : !place_unsized_blocks (self, &reader, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
hbx_nif_free (HbxNif *self)
{
  for (guint i = 0; i < self->n_types; i++)
    g_free (self->types[i].unknown_name);
  g_free (self->types);
  g_free (self->blocks);
  g_free (self->strings);
  g_bytes_unref (self->bytes);
  g_free (self);
}

/* With @exact, the layout must also end where the block does. */
static gboolean
read_block_as (const HbxNif *self, guint32 block, const HbxNifType *type, gboolean exact,
               HbxNifFields *fields, GError **error)
{
  const HbxNifBlock *place = &self->blocks[block];
  HbxReader reader = hbx_reader_init (self->data + place->offset, place->size, place->offset);

  memset (fields, 0, sizeof *fields);
  hbx_nif_layouts_walk (self->layouts, type, &reader, fields);
  return check_block (self, block, &reader, error) &&
         (!exact || hbx_reader_left (&reader) == 0 ||
          fail_in_block (self, block, hbx_reader_offset (&reader),
                         _ ("the block is longer than in the game that the header names; the "
                            "header may have been changed without converting the mesh"),
                         error));
}

gboolean
hbx_nif_read_block (const HbxNif *self, guint32 block, HbxNifFields *fields, GError **error)
{
  HbxBlockRole role = self->blocks[block].role;
  gboolean exact =
      hbx_block_is_body (role) || hbx_block_is_shape (role) || role == HBX_BLOCK_BSX_FLAGS;

  return read_block_as (self, block, self->types[self->blocks[block].type].known, exact, fields,
                        error);
}

HbxNifSpan
hbx_nif_get_constrained (const HbxNif *self, guint32 block)
{
  HbxBlockRole role = hbx_nif_get_role (self, block);
  HbxNifFields fields;

  if (role == HBX_BLOCK_CONSTRAINT
          ? read_block_as (self, block, hbx_nif_type_find ("bhkConstraint"), FALSE, &fields, NULL)
          : role == HBX_BLOCK_CONSTRAINT_CHAIN && hbx_nif_read_block (self, block, &fields, NULL))
    return fields.of[HBX_NIF_ENTITIES];
  return (HbxNifSpan){ 0 };
}

gboolean
hbx_nif_read_object (const HbxNif *self, guint32 block, HbxNifFields *fields)
{
  static const HbxNifType *object_type;

  if (g_once_init_enter (&object_type))
    g_once_init_leave (&object_type, hbx_nif_type_find ("NiAVObject"));
  return block != HBX_NO_BLOCK &&
         (hbx_block_is_object (self->blocks[block].role) ||
          self->types[self->blocks[block].type].known == NULL) &&
         read_block_as (self, block, object_type, FALSE, fields, NULL);
}

char *
hbx_nif_dup_string (const HbxNif *self, HbxNifSpan field)
{
  const guint8 *length = field.at;

  if (length == NULL)
    return NULL;
  if (hbx_nif_has_sizes (self)) {
    guint32 index = hbx_load_u32 (field.at);

    if (index >= self->n_strings)
      return NULL;
    length = self->data + self->strings[index];
  }
  return hbx_text_decode (length + 4, MIN (hbx_load_u32 (length), MAX_NAME_LENGTH),
                          HBX_ENCODING_UTF8);
}
