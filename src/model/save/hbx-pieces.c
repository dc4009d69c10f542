#include "hbx-pieces.h"

#include "hbx-plugin-layout.h"

#define CHUNK_SIZE ((guint64) 256 * 1024)

struct _HbxPieces {
  GArray *pieces;
  guint64 size;
  gboolean has_ranges;
};

static void
clear_piece (gpointer data)
{
  g_bytes_unref (((HbxExtent *) data)->bytes);
}

HbxPieces *
hbx_pieces_new (void)
{
  HbxPieces *self = g_new0 (HbxPieces, 1);

  self->pieces = g_array_new (FALSE, FALSE, sizeof (HbxExtent));
  g_array_set_clear_func (self->pieces, clear_piece);
  return self;
}

void
hbx_pieces_free (HbxPieces *self)
{
  g_array_unref (self->pieces);
  g_free (self);
}

void
hbx_pieces_add_bytes (HbxPieces *self, GBytes *bytes)
{
  HbxExtent piece = { g_bytes_ref (bytes), 0, g_bytes_get_size (bytes) };

  g_array_append_val (self->pieces, piece);
  self->size += piece.size;
}

static void
add_range (HbxPieces *self, guint64 offset, guint64 size)
{
  HbxExtent piece = { NULL, offset, size };

  g_array_append_val (self->pieces, piece);
  self->size += size;
  self->has_ranges |= size > 0;
}

HbxPieces *
hbx_pieces_new_for_extents (const GArray *extents)
{
  HbxPieces *self = hbx_pieces_new ();

  for (guint i = 0; i < extents->len; i++) {
    const HbxExtent *extent = &g_array_index (extents, HbxExtent, i);

    if (extent->bytes != NULL)
      hbx_pieces_add_bytes (self, extent->bytes);
    else
      add_range (self, extent->offset, extent->size);
  }
  return self;
}

guint64
hbx_pieces_get_size (const HbxPieces *self)
{
  return self->size;
}

gboolean
hbx_pieces_has_ranges (const HbxPieces *self)
{
  return self->has_ranges;
}

gboolean
hbx_pieces_stream (const HbxPieces *self, const HbxSource *base, HbxSinkFunc sink,
                   gpointer user_data, GError **error)
{
  g_autofree guint8 *buffer = self->has_ranges ? g_malloc (CHUNK_SIZE) : NULL;

  for (guint i = 0; i < self->pieces->len; i++) {
    const HbxExtent *piece = &g_array_index (self->pieces, HbxExtent, i);

    for (guint64 done = 0; done < piece->size; done += CHUNK_SIZE) {
      gsize size = MIN (piece->size - done, CHUNK_SIZE);
      const guint8 *data = buffer;

      if (piece->bytes != NULL)
        data = (const guint8 *) g_bytes_get_data (piece->bytes, NULL) + done;
      else if (!hbx_source_read (base, piece->offset + done, buffer, size, error))
        return FALSE;
      if (!sink (data, size, user_data, error))
        return FALSE;
    }
  }
  return TRUE;
}

gboolean
hbx_pieces_stream_whole (const HbxSource *source, HbxSinkFunc sink, gpointer user_data,
                         GError **error)
{
  g_autoptr (HbxPieces) whole = hbx_pieces_new ();

  add_range (whole, 0, hbx_source_get_size (source));
  return hbx_pieces_stream (whole, source, sink, user_data, error);
}
