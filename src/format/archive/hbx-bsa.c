#include "hbx-bsa.h"

#include "hbx-error.h"

#define HEADER_SIZE 36
#define FILE_RECORD_SIZE 16
#define SIZE_INVERTS_COMPRESSION 0x40000000U
#define SIZE_MASK 0x3FFFFFFFU

enum {
  FLAG_FOLDER_NAMES = 0x1,
  FLAG_FILE_NAMES = 0x2,
  FLAG_COMPRESSED = 0x4,
  FLAG_XBOX = 0x40,
  FLAG_EMBEDDED_NAMES = 0x100,
};

typedef struct {
  guint32 version, offset, flags;
  guint32 n_folders, n_files;
  guint32 folder_names_size, file_names_size;
} Header;

static gboolean
check_kind (const Header *header, const guint8 *signature, GError **error)
{
  if (hbx_load_u32 (signature) == 0x100)
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED, _ ("this is a Morrowind archive"));
  if (memcmp (signature, "BSA", 4) != 0)
    return hbx_fail_at (error, _ ("header"), 0, _ ("an archive starts with BSA or BTDX"));
  if (header->version < 103 || header->version > 105)
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                     _ ("header: archive version %u is not 103, 104 or 105"), header->version);
  if (header->flags & FLAG_XBOX)
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED, _ ("this is an Xbox archive"));
  if (!(header->flags & FLAG_FOLDER_NAMES) || !(header->flags & FLAG_FILE_NAMES))
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                     _ ("the archive does not hold its files' names"));
  return TRUE;
}

static gboolean
read_header (Header *header, const HbxSource *source, GError **error)
{
  guint8 bytes[HEADER_SIZE] = { 0 };
  gsize size = MIN (hbx_source_get_size (source), sizeof bytes);
  HbxReader reader = hbx_reader_init (bytes, size, 0);

  if (!hbx_source_read (source, 0, bytes, size, error))
    return FALSE;
  hbx_reader_take (&reader, 4);
  header->version = hbx_reader_u32 (&reader);
  header->offset = hbx_reader_u32 (&reader);
  header->flags = hbx_reader_u32 (&reader);
  header->n_folders = hbx_reader_u32 (&reader);
  header->n_files = hbx_reader_u32 (&reader);
  header->folder_names_size = hbx_reader_u32 (&reader);
  header->file_names_size = hbx_reader_u32 (&reader);
  hbx_reader_take (&reader, 4);
  return (memcmp (bytes, "BSA", 4) != 0 || hbx_reader_check (&reader, error, "%s", _ ("header"))) &&
         check_kind (header, bytes, error) && hbx_directory_check_count (header->n_files, error);
}

/* Until the files' names are read, each member has its folder's. */
static void
read_folder (HbxDirectory *self, const Header *header, HbxReader *reader, guint32 count)
{
  guint length = hbx_reader_u8 (reader);
  g_autofree char *name = hbx_directory_decode_name (hbx_reader_take (reader, length), length);
  const char *folder =
      count > 0 ? g_string_chunk_insert (self->names, g_str_equal (name, ".") ? "" : name) : NULL;
  const guint8 *records = hbx_reader_take (reader, (guint64) count * FILE_RECORD_SIZE);

  for (gsize i = 0; records != NULL && i < count; i++) {
    guint32 size = hbx_load_u32 (records + i * FILE_RECORD_SIZE + 8);
    gboolean compressed = !(header->flags & FLAG_COMPRESSED) != !(size & SIZE_INVERTS_COMPRESSION);
    HbxMember member = { folder, hbx_load_u32 (records + i * FILE_RECORD_SIZE + 12),
                         size & SIZE_MASK, 0, compressed ? HBX_PACKING_SIZED : HBX_PACKING_NONE };

    g_array_append_val (self->members, member);
  }
}

/* Returns the length of the whole path. */
static gsize
read_file_name (HbxDirectory *self, HbxReader *reader, HbxMember *member)
{
  const guint8 *start = reader->data + reader->position;
  const guint8 *end = memchr (start, 0, hbx_reader_left (reader));
  gsize length = end != NULL ? (gsize) (end - start) : hbx_reader_left (reader);
  g_autofree char *name = hbx_directory_decode_name (hbx_reader_take (reader, length + 1), length);
  g_autofree char *path = g_strconcat (member->name, *member->name != '\0' ? "/" : "", name, NULL);

  member->name = g_string_chunk_insert (self->names, path);
  return strlen (path);
}

static gboolean
read_directory (HbxDirectory *self, const Header *header, const HbxSource *source, GError **error)
{
  guint record_size = header->version == 105 ? 24 : 16;
  guint64 size = (guint64) header->n_folders * (record_size + 1) + header->folder_names_size +
                 (guint64) header->n_files * FILE_RECORD_SIZE + header->file_names_size;
  g_autoptr (GBytes) bytes = NULL;
  const guint8 *folders;
  guint64 paths_size = 0;
  HbxReader reader;

  if (!hbx_directory_check_size (size, error))
    return FALSE;
  bytes = hbx_source_read_bytes (source, header->offset, size, error);
  if (bytes == NULL || size == 0)
    return bytes != NULL;

  reader = hbx_reader_init (g_bytes_get_data (bytes, NULL), size, header->offset);
  folders = hbx_reader_take (&reader, (guint64) header->n_folders * record_size);
  for (gsize i = 0; i < header->n_folders && !hbx_reader_failed (&reader); i++)
    read_folder (self, header, &reader,
                 MIN (hbx_load_u32 (folders + i * record_size + 8),
                      header->n_files + 1 - self->members->len));
  if (!hbx_reader_failed (&reader) && self->members->len != header->n_files)
    return hbx_fail_at (error, _ ("directory"), header->offset,
                        _ ("its folders do not hold as many files as the header says"));
  for (guint i = 0; i < self->members->len && !hbx_reader_failed (&reader); i++) {
    paths_size += read_file_name (self, &reader, &g_array_index (self->members, HbxMember, i));
    if (!hbx_directory_check_size (paths_size, error))
      return FALSE;
  }
  return hbx_reader_check (&reader, error, "%s", _ ("directory"));
}

gboolean
hbx_bsa_read (HbxDirectory *directory, const HbxSource *source, GError **error)
{
  Header header = { 0 };

  if (!read_header (&header, source, error))
    return FALSE;
  directory->compression = header.version == 105 ? HBX_COMPRESSION_LZ4 : HBX_COMPRESSION_ZLIB;
  /* Oblivion's archives set this bit, and mean something else by it. */
  directory->repeats_names = header.version != 103 && (header.flags & FLAG_EMBEDDED_NAMES) != 0;
  return read_directory (directory, &header, source, error);
}
