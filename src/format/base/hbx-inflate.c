#include "hbx-inflate.h"

#include <lz4frame.h>
#include <zlib.h>

#include "hbx-error.h"

/* Neither method can do better, so a larger claim is refused before it is allocated. */
#define MAX_RATIO 1100

/* Some tools cut off a stream's checksum. Such a stream is taken if it gives exactly @size bytes.
 */
static gboolean
inflate_zlib (guint8 *out, gsize size, const guint8 *in, gsize stored)
{
  z_stream stream = {
    .next_in = (Bytef *) in, .avail_in = stored, .next_out = out, .avail_out = size
  };
  guint8 surplus;
  int status;

  if (inflateInit (&stream) != Z_OK)
    return FALSE;
  status = inflate (&stream, Z_FINISH);
  if (status == Z_BUF_ERROR && stream.avail_out == 0) {
    stream.next_out = &surplus;
    stream.avail_out = sizeof surplus;
    status = inflate (&stream, Z_FINISH);
  }
  inflateEnd (&stream);
  return (status == Z_STREAM_END || status == Z_BUF_ERROR) && stream.total_out == size;
}

static gboolean
inflate_lz4 (guint8 *out, gsize size, const guint8 *in, gsize stored)
{
  LZ4F_dctx *context = NULL;
  gsize inflated = size;
  gboolean whole = !LZ4F_isError (LZ4F_createDecompressionContext (&context, LZ4F_VERSION)) &&
                   LZ4F_decompress (context, out, &inflated, in, &stored, NULL) == 0 &&
                   inflated == size;

  LZ4F_freeDecompressionContext (context);
  return whole;
}

static GBytes *
inflate_at (guint64 offset, HbxReader *reader, guint32 size, HbxCompression compression,
            guint64 limit, const char *place, GError **error)
{
  gsize stored = hbx_reader_left (reader);
  const guint8 *in = hbx_reader_take (reader, stored);
  g_autofree guint8 *out = NULL;

  if (!hbx_reader_check (reader, error, "%s", place))
    return NULL;
  if (size == 0)
    return g_bytes_new_static ("", 0);
  if (size > limit) {
    hbx_fail_size (error, place, offset, limit);
    return NULL;
  }
  if (size / MAX_RATIO <= stored && (out = g_try_malloc (size)) == NULL) {
    hbx_fail (error, HBX_ERROR_LIMIT, _ ("there is not enough memory to read the file"));
    return NULL;
  }
  if (out == NULL ||
      !(compression == HBX_COMPRESSION_LZ4 ? inflate_lz4 : inflate_zlib) (out, size, in, stored)) {
    hbx_fail_at (error, place, offset, _ ("the compressed data is damaged"));
    return NULL;
  }
  return g_bytes_new_take (g_steal_pointer (&out), size);
}

GBytes *
hbx_inflate (HbxReader *reader, HbxCompression compression, guint64 limit, const char *place,
             GError **error)
{
  guint64 offset = hbx_reader_offset (reader);

  return inflate_at (offset, reader, hbx_reader_u32 (reader), compression, limit, place, error);
}

GBytes *
hbx_inflate_stream (HbxReader *reader, guint32 size, HbxCompression compression, guint64 limit,
                    const char *place, GError **error)
{
  return inflate_at (hbx_reader_offset (reader), reader, size, compression, limit, place, error);
}
