/* Compressed data as plugins and archives store it: its inflated size, then a stream. */
#pragma once

#include "hbx-reader.h"

typedef enum {
  HBX_COMPRESSION_ZLIB,
  HBX_COMPRESSION_LZ4, /* a frame */
} HbxCompression;

/* Inflates the rest of @reader, to at most @limit bytes. @place is for messages. */
GBytes *hbx_inflate (HbxReader *reader, HbxCompression compression, guint64 limit,
                     const char *place, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The same for a stream alone, whose inflated @size is stored elsewhere. */
GBytes *hbx_inflate_stream (HbxReader *reader, guint32 size, HbxCompression compression,
                            guint64 limit, const char *place,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
