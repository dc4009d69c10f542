#include "hbx-record.h"

#include <zlib.h>

#include "hbx-error.h"
#include "hbx-inflate.h"
#include "hbx-ownership.h"

int
hbx_signature_find (const void *signature, const char *list)
{
  for (int i = 0; *list != '\0'; i++, list += HBX_SIGNATURE_SIZE)
    if (hbx_signature_is (signature, list))
      return i;
  return -1;
}

HbxRecordHeader
hbx_record_header_new (const char *signature, HbxGame game, guint32 form_id)
{
  HbxRecordHeader header = { .form_id = form_id, .form_version = hbx_games[game].form_version };

  memcpy (header.signature, signature, HBX_SIGNATURE_SIZE);
  return header;
}

HbxRecordHeader
hbx_record_header_load (const guint8 at[HBX_HEADER_SIZE])
{
  HbxRecordHeader header = {
    .size = hbx_load_u32 (at + 4),
    .flags = hbx_load_u32 (at + 8),
    .form_id = hbx_load_u32 (at + 12),
    .revision = hbx_load_u32 (at + 16),
    .form_version = hbx_load_u16 (at + 20),
    .revision_extra = hbx_load_u16 (at + 22),
  };

  memcpy (header.signature, at, HBX_SIGNATURE_SIZE);
  return header;
}

void
hbx_append_bytes (GByteArray *out, GBytes *bytes)
{
  g_byte_array_append (out, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

void
hbx_record_append (GByteArray *out, const HbxRecordHeader *header, GBytes *data)
{
  g_byte_array_append (out, (const guint8 *) header->signature, HBX_SIGNATURE_SIZE);
  hbx_append_u32 (out, g_bytes_get_size (data));
  hbx_append_u32 (out, header->flags);
  hbx_append_u32 (out, header->form_id);
  hbx_append_u32 (out, header->revision);
  hbx_append_u16 (out, header->form_version);
  hbx_append_u16 (out, header->revision_extra);
  hbx_append_bytes (out, data);
}

GBytes *
hbx_record_inflate (GBytes *stored, const char *place, guint64 offset, GError **error)
{
  HbxReader reader =
      hbx_reader_init (g_bytes_get_data (stored, NULL), g_bytes_get_size (stored), offset);

  return hbx_inflate (&reader, HBX_COMPRESSION_ZLIB, HBX_RECORD_MAX_SIZE, place, error);
}

GBytes *
hbx_record_dup_data (const HbxRecordHeader *header, GBytes *item, const char *place, guint64 offset,
                     GError **error)
{
  g_autoptr (GBytes) stored = g_bytes_new_from_bytes (item, HBX_HEADER_SIZE, header->size);

  return header->flags & HBX_RECORD_COMPRESSED ? hbx_record_inflate (stored, place, offset, error)
                                               : g_steal_pointer (&stored);
}

GBytes *
hbx_record_deflate (GBytes *plain)
{
  guint32 size = g_bytes_get_size (plain);
  uLongf deflated = compressBound (size);
  guint8 *stored = g_malloc (sizeof size + deflated);

  hbx_store_u32 (stored, size);
  if (compress (stored + sizeof size, &deflated, g_bytes_get_data (plain, NULL), size) != Z_OK)
    g_error ("out of memory while compressing a record");
  return g_bytes_new_take (stored, sizeof size + deflated);
}

static void
clear_subrecord (gpointer data)
{
  g_bytes_unref (((HbxSubrecord *) data)->data);
}

GArray *
hbx_subrecords_new (void)
{
  return hbx_array_new (sizeof (HbxSubrecord), clear_subrecord);
}

static gboolean
read_subrecord (HbxReader *reader, GBytes *data, HbxSubrecord *subrecord)
{
  const guint8 *signature = hbx_reader_take (reader, HBX_SIGNATURE_SIZE);
  guint32 size = hbx_reader_u16 (reader);

  if (size == sizeof (guint32) && hbx_signature_is (signature, "XXXX")) {
    size = hbx_reader_u32 (reader);
    signature = hbx_reader_take (reader, HBX_SIGNATURE_SIZE);
    subrecord->extended = TRUE;
    subrecord->idle_length = hbx_reader_u16 (reader);
  }
  if (hbx_reader_take (reader, size) == NULL)
    return FALSE;
  memcpy (subrecord->signature, signature, HBX_SIGNATURE_SIZE);
  subrecord->data = g_bytes_new_from_bytes (data, reader->position - size, size);
  return TRUE;
}

GArray *
hbx_subrecords_decode (GBytes *data, const char *place, guint64 offset, GError **error)
{
  g_autoptr (GArray) subrecords = hbx_subrecords_new ();
  HbxReader reader =
      hbx_reader_init (g_bytes_get_data (data, NULL), g_bytes_get_size (data), offset);

  while (hbx_reader_left (&reader) > 0) {
    HbxSubrecord subrecord = { .part = -1 };

    if (subrecords->len == HBX_RECORD_MAX_SUBRECORDS) {
      hbx_fail (error, HBX_ERROR_LIMIT,
                _ ("%s, offset %llu: there are more subrecords than the limit of %u"), place,
                (unsigned long long) offset, subrecords->len);
      return NULL;
    }
    if (read_subrecord (&reader, data, &subrecord))
      g_array_append_val (subrecords, subrecord);
  }
  return hbx_reader_check (&reader, error, "%s", place) ? g_steal_pointer (&subrecords) : NULL;
}

GBytes *
hbx_subrecords_encode (const GArray *subrecords)
{
  GByteArray *out = g_byte_array_new ();

  for (guint i = 0; i < subrecords->len; i++) {
    const HbxSubrecord *subrecord = &g_array_index (subrecords, HbxSubrecord, i);
    gsize size = g_bytes_get_size (subrecord->data);
    gboolean extended = subrecord->extended || size > G_MAXUINT16;

    if (extended) {
      g_byte_array_append (out, (const guint8 *) "XXXX", HBX_SIGNATURE_SIZE);
      hbx_append_u16 (out, sizeof (guint32));
      hbx_append_u32 (out, size);
    }
    g_byte_array_append (out, (const guint8 *) subrecord->signature, HBX_SIGNATURE_SIZE);
    hbx_append_u16 (out, extended ? subrecord->idle_length : size);
    hbx_append_bytes (out, subrecord->data);
  }
  return g_byte_array_free_to_bytes (out);
}

void
hbx_subrecords_add (GArray *subrecords, const char *signature, const void *data, gsize size)
{
  HbxSubrecord subrecord = { .data = g_bytes_new (data, size), .part = -1 };

  memcpy (subrecord.signature, signature, HBX_SIGNATURE_SIZE);
  g_array_append_val (subrecords, subrecord);
}
