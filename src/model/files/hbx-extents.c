#include "hbx-extents.h"

#include "hbx-ownership.h"

#define CHUNK_SIZE ((guint64) 256 * 1024)

static void
clear_extent (gpointer data)
{
  g_bytes_unref (((HbxExtent *) data)->bytes);
}

HbxExtents *
hbx_extents_new (void)
{
  HbxExtents *self = g_new0 (HbxExtents, 1);

  self->extents = hbx_array_new (sizeof (HbxExtent), clear_extent);
  return self;
}

void
hbx_extents_free (HbxExtents *self)
{
  g_array_unref (self->extents);
  g_free (self);
}

void
hbx_extents_add_bytes (HbxExtents *self, GBytes *bytes)
{
  HbxExtent extent = { g_bytes_ref (bytes), 0, g_bytes_get_size (bytes) };

  g_array_append_val (self->extents, extent);
  self->size += extent.size;
}

void
hbx_extents_add_range (HbxExtents *self, guint64 offset, guint64 size)
{
  HbxExtent extent = { NULL, offset, size };

  g_array_append_val (self->extents, extent);
  self->size += size;
  self->has_ranges |= size > 0;
}

HbxExtents *
hbx_extents_new_for_array (const GArray *extents)
{
  HbxExtents *self = hbx_extents_new ();

  for (guint i = 0; i < extents->len; i++) {
    const HbxExtent *extent = &g_array_index (extents, HbxExtent, i);

    if (extent->bytes != NULL)
      hbx_extents_add_bytes (self, extent->bytes);
    else
      hbx_extents_add_range (self, extent->offset, extent->size);
  }
  return self;
}

gboolean
hbx_extent_stream (const HbxExtent *self, const HbxSource *base, HbxSinkFunc sink,
                   gpointer user_data, GError **error)
{
  if (self->bytes == NULL)
    return hbx_extents_stream_range (base, self->offset, self->size, sink, user_data, error);
  for (guint64 done = 0; done < self->size; done += CHUNK_SIZE)
    if (!sink ((const guint8 *) g_bytes_get_data (self->bytes, NULL) + done,
               MIN (self->size - done, CHUNK_SIZE), user_data, error))
      return FALSE;
  return TRUE;
}

gboolean
hbx_extents_stream (const HbxExtents *self, const HbxSource *base, HbxSinkFunc sink,
                    gpointer user_data, GError **error)
{
  for (guint i = 0; i < self->extents->len; i++)
    if (!hbx_extent_stream (&g_array_index (self->extents, HbxExtent, i), base, sink, user_data,
                            error))
      return FALSE;
  return TRUE;
}

gboolean
hbx_extents_stream_range (const HbxSource *source, guint64 offset, guint64 size, HbxSinkFunc sink,
                          gpointer user_data, GError **error)
{
  g_autofree guint8 *buffer = g_malloc (MIN (size, CHUNK_SIZE));

  for (guint64 done = 0; done < size; done += CHUNK_SIZE) {
    gsize length = MIN (size - done, CHUNK_SIZE);

    if (!hbx_source_read (source, offset + done, buffer, length, error) ||
        !sink (buffer, length, user_data, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
hbx_extents_stream_whole (const HbxSource *source, HbxSinkFunc sink, gpointer user_data,
                          GError **error)
{
  return hbx_extents_stream_range (source, 0, hbx_source_get_size (source), sink, user_data, error);
}
