/* The bounds-checked cursor under every codec.
 *
 * A read past the end yields zero or NULL and marks the reader as failed, as does every read after
 * it. So a codec reads a run of fields, and calls hbx_reader_check() before it trusts them. */
#pragma once

#include "hbx-bytes.h"

typedef struct {
  const guint8 *data;
  gsize size;
  gsize position;
  guint64 origin;  /* the file offset of data[0], for messages */
  guint64 missing; /* the size of the first read that failed, or 0 */
} HbxReader;

static inline HbxReader
hbx_reader_init (const void *data, gsize size, guint64 origin)
{
  return (HbxReader){ .data = data, .size = size, .origin = origin };
}

static inline gboolean
hbx_reader_failed (const HbxReader *self)
{
  return self->missing != 0;
}

static inline gsize
hbx_reader_left (const HbxReader *self)
{
  return hbx_reader_failed (self) ? 0 : self->size - self->position;
}

/* The file offset of the next byte. */
static inline guint64
hbx_reader_offset (const HbxReader *self)
{
  return self->origin + self->position;
}

/* Whether @size more bytes exist; fails the reader if not. Ask before allocating for a count. */
static inline gboolean
hbx_reader_require (HbxReader *self, guint64 size)
{
  if (G_UNLIKELY (size > self->size - self->position && !hbx_reader_failed (self)))
    self->missing = size;
  return !hbx_reader_failed (self);
}

/* Steps over @size bytes and returns their start, or NULL. */
static inline const guint8 *
hbx_reader_take (HbxReader *self, guint64 size)
{
  if (!hbx_reader_require (self, size))
    return NULL;
  self->position += size;
  return self->data + self->position - size;
}

#define HBX_DEFINE_READ(name, Type)                                                                \
  static inline Type hbx_reader_##name (HbxReader *self)                                           \
  {                                                                                                \
    const guint8 *at = hbx_reader_take (self, sizeof (Type));                                      \
    return at != NULL ? hbx_load_##name (at) : 0;                                                  \
  }

HBX_DEFINE_READ (u8, guint8)
HBX_DEFINE_READ (u16, guint16)
HBX_DEFINE_READ (u32, guint32)
HBX_DEFINE_READ (u64, guint64)

/* TRUE while no read has failed. Otherwise sets HBX_ERROR_DAMAGED, naming the place (already
 * translated, such as "block 3 (NiNode)"), the offset and the shortfall. */
gboolean hbx_reader_check (const HbxReader *self, GError **error, const char *place_format, ...)
    G_GNUC_PRINTF (3, 4) G_GNUC_WARN_UNUSED_RESULT;

/* Sets HBX_ERROR_DAMAGED as "@place, offset @offset: cause", and returns FALSE. */
gboolean hbx_fail_at (GError **error, const char *place, guint64 offset, const char *cause_format,
                      ...) G_GNUC_PRINTF (4, 5);
/* Sets HBX_ERROR_LIMIT for data of more than @limit bytes, and returns FALSE. */
gboolean hbx_fail_size (GError **error, const char *place, guint64 offset, guint64 limit);
