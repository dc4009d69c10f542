#include "hbx-extents.h"

#include "hbx-ownership.h"
#include "hbx-plugin-layout.h"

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
hbx_extents_stream (const HbxExtents *self, const HbxSource *base, HbxSinkFunc sink,
                    gpointer user_data, GError **error)
{
  g_autofree guint8 *buffer = self->has_ranges ? g_malloc (CHUNK_SIZE) : NULL;

  for (guint i = 0; i < self->extents->len; i++) {
    const HbxExtent *extent = &g_array_index (self->extents, HbxExtent, i);

    for (guint64 done = 0; done < extent->size; done += CHUNK_SIZE) {
      gsize size = MIN (extent->size - done, CHUNK_SIZE);
      const guint8 *data = buffer;

      if (extent->bytes != NULL)
        data = (const guint8 *) g_bytes_get_data (extent->bytes, NULL) + done;
      else if (!hbx_source_read (base, extent->offset + done, buffer, size, error))
        return FALSE;
      if (!sink (data, size, user_data, error))
        return FALSE;
    }
  }
  return TRUE;
}

gboolean
hbx_extents_stream_whole (const HbxSource *source, HbxSinkFunc sink, gpointer user_data,
                          GError **error)
{
  g_autoptr (HbxExtents) whole = hbx_extents_new ();

  hbx_extents_add_range (whole, 0, hbx_source_get_size (source));
  return hbx_extents_stream (whole, source, sink, user_data, error);
}
