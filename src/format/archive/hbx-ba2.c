#include "hbx-ba2.h"

#include "hbx-error.h"

#define HEADER_SIZE 24
#define RECORD_SIZE 36
#define MAX_NAME_SIZE (sizeof (guint16) + G_MAXUINT16)

/* Within a member's record. */
enum {
  RECORD_OFFSET = 16,
  RECORD_PACKED_SIZE = 24,
  RECORD_SIZE_INFLATED = 28,
};

static gboolean
check_version (guint32 version, GError **error)
{
  if (version == 2 || version == 3)
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED, _ ("this is a Starfield archive"));
  return version == 1 || version == 7 || version == 8 ||
         hbx_fail (error, HBX_ERROR_UNSUPPORTED, _ ("header: BA2 version %u is not 1, 7 or 8"),
                   version);
}

/* A packed size of 0 means that the member is stored as it is. */
static void
add_member (HbxDirectory *self, const guint8 *record, const char *name)
{
  guint32 packed = hbx_load_u32 (record + RECORD_PACKED_SIZE),
          size = hbx_load_u32 (record + RECORD_SIZE_INFLATED);
  HbxMember member = { g_string_chunk_insert (self->names, name),
                       hbx_load_u64 (record + RECORD_OFFSET), packed != 0 ? packed : size, size,
                       packed != 0 ? HBX_PACKING_BARE : HBX_PACKING_NONE };

  g_array_append_val (self->members, member);
}

/* Nothing states the size of the names, which are last in the file. */
static gboolean
read_members (HbxDirectory *self, const HbxSource *source, guint32 count, guint64 names_offset,
              GError **error)
{
  guint64 left = hbx_source_get_size (source) - MIN (names_offset, hbx_source_get_size (source));
  guint64 size = MIN (left, (guint64) count * MAX_NAME_SIZE);
  g_autoptr (GBytes) records = NULL;
  g_autoptr (GBytes) names = NULL;
  HbxReader reader;

  if (!hbx_directory_check_size (size + (guint64) count * RECORD_SIZE, error))
    return FALSE;
  records = hbx_source_read_bytes (source, HEADER_SIZE, (guint64) count * RECORD_SIZE, error);
  names = records != NULL ? hbx_source_read_bytes (source, names_offset, size, error) : NULL;
  if (names == NULL)
    return FALSE;
  reader = hbx_reader_init (g_bytes_get_data (names, NULL), size, names_offset);
  for (gsize i = 0; i < count && !hbx_reader_failed (&reader); i++) {
    guint length = hbx_reader_u16 (&reader);
    g_autofree char *name = hbx_directory_decode_name (hbx_reader_take (&reader, length), length);

    add_member (self, (const guint8 *) g_bytes_get_data (records, NULL) + i * RECORD_SIZE, name);
  }
  return hbx_reader_check (&reader, error, "%s", _ ("directory"));
}

gboolean
hbx_ba2_read (HbxDirectory *directory, const HbxSource *source, GError **error)
{
  guint8 bytes[HEADER_SIZE] = { 0 };
  gsize size = MIN (hbx_source_get_size (source), sizeof bytes);
  HbxReader reader = hbx_reader_init (bytes, size, 0);
  const guint8 *type = bytes + 2 * sizeof (guint32);
  guint32 version, count;
  guint64 names_offset;

  if (!hbx_source_read (source, 0, bytes, size, error))
    return FALSE;
  hbx_reader_take (&reader, sizeof (guint32));
  version = hbx_reader_u32 (&reader);
  hbx_reader_take (&reader, sizeof (guint32));
  count = hbx_reader_u32 (&reader);
  names_offset = hbx_reader_u64 (&reader);
  if (!hbx_reader_check (&reader, error, "%s", _ ("header")) || !check_version (version, error))
    return FALSE;
  if (memcmp (type, "DX10", sizeof (guint32)) == 0)
    return TRUE;
  if (memcmp (type, "GNRL", sizeof (guint32)) != 0)
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                     _ ("header: this BA2 archive is neither a general one nor one of textures"));
  if (count == 0)
    return TRUE;
  if (names_offset == 0)
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                     _ ("the archive does not hold its files' names"));
  directory->compression = HBX_COMPRESSION_ZLIB;
  return hbx_directory_check_count (count, error) &&
         read_members (directory, source, count, names_offset, error);
}
