#include "hbx-archive.h"

#include <stdlib.h>

#include "hbx-error.h"
#include "hbx-inflate.h"
#include "hbx-platform.h"
#include "hbx-text.h"

#define HEADER_SIZE 36
#define FILE_RECORD_SIZE 16
#define MAX_DIRECTORY_SIZE ((guint64) 128 * 1024 * 1024)
#define MAX_SHARING 16U
#define FREE_SHARING ((guint64) 16 * 1024 * 1024)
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
  const char *name; /* while the directory is read, its folder's */
  guint32 size;
  guint32 offset;
} Member;

struct _HbxArchive {
  int references;    /* under the lock of the table */
  HbxSource *source; /* or else the file at the path, which is opened for each reading */
  char *path;
  HbxFileStamp stamp;
  guint64 size;
  guint32 version;
  guint32 flags;
  GArray *members;
  GStringChunk *names;
};

/* By path, the latest archive that was indexed there and is still in use. */
static GHashTable *indexed;
G_LOCK_DEFINE_STATIC (indexed);

typedef struct {
  guint32 offset;
  guint32 n_folders, n_files;
  guint32 folder_names_size, file_names_size;
} Directory;

static gboolean
check_kind (HbxArchive *self, const guint8 *signature, GError **error)
{
  if (memcmp (signature, "BTDX", 4) == 0)
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                     _ ("this is a BA2 archive of Fallout 4 or a later game"));
  if (hbx_load_u32 (signature) == 0x100)
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED, _ ("this is a Morrowind archive"));
  if (memcmp (signature, "BSA", 4) != 0)
    return hbx_fail_at (error, _ ("header"), 0, _ ("an archive starts with BSA"));
  if (self->version < 103 || self->version > 105)
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                     _ ("header: archive version %u is not 103, 104 or 105"), self->version);
  if (self->flags & FLAG_XBOX)
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED, _ ("this is an Xbox archive"));
  if (!(self->flags & FLAG_FOLDER_NAMES) || !(self->flags & FLAG_FILE_NAMES))
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                     _ ("the archive does not hold its files' names"));
  return TRUE;
}

static gboolean
read_header (HbxArchive *self, Directory *directory, GError **error)
{
  guint8 bytes[HEADER_SIZE] = { 0 };
  gsize size = MIN (hbx_source_get_size (self->source), sizeof bytes);
  HbxReader reader = hbx_reader_init (bytes, size, 0);
  gboolean foreign;

  if (!hbx_source_read (self->source, 0, bytes, size, error))
    return FALSE;
  foreign = memcmp (bytes, "BSA", 4) != 0;
  hbx_reader_take (&reader, 4);
  self->version = hbx_reader_u32 (&reader);
  directory->offset = hbx_reader_u32 (&reader);
  self->flags = hbx_reader_u32 (&reader);
  directory->n_folders = hbx_reader_u32 (&reader);
  directory->n_files = hbx_reader_u32 (&reader);
  directory->folder_names_size = hbx_reader_u32 (&reader);
  directory->file_names_size = hbx_reader_u32 (&reader);
  hbx_reader_take (&reader, 4);
  if ((!foreign && !hbx_reader_check (&reader, error, "%s", _ ("header"))) ||
      !check_kind (self, bytes, error))
    return FALSE;

  /* Oblivion's archives set this bit, and mean something else by it. */
  if (self->version == 103)
    self->flags &= ~FLAG_EMBEDDED_NAMES;
  return directory->n_files <= HBX_ARCHIVE_MAX_MEMBERS ||
         hbx_fail (error, HBX_ERROR_LIMIT, _ ("header: %u files are more than the limit of %u"),
                   directory->n_files, HBX_ARCHIVE_MAX_MEMBERS);
}

static char *
decode_name (const guint8 *text, gsize size)
{
  return g_strdelimit (hbx_text_decode (text, text != NULL ? size : 0, HBX_ENCODING_1252), "\\",
                       '/');
}

static void
read_folder (HbxArchive *self, HbxReader *reader, guint32 count)
{
  guint length = hbx_reader_u8 (reader);
  g_autofree char *name = decode_name (hbx_reader_take (reader, length), length);
  const char *folder =
      count > 0 ? g_string_chunk_insert (self->names, g_str_equal (name, ".") ? "" : name) : NULL;
  const guint8 *records = hbx_reader_take (reader, (guint64) count * FILE_RECORD_SIZE);

  for (gsize i = 0; records != NULL && i < count; i++) {
    Member member = { folder, hbx_load_u32 (records + i * FILE_RECORD_SIZE + 8),
                      hbx_load_u32 (records + i * FILE_RECORD_SIZE + 12) };

    g_array_append_val (self->members, member);
  }
}

/* Returns the length of the whole path. */
static gsize
read_file_name (HbxArchive *self, HbxReader *reader, Member *member)
{
  const guint8 *start = reader->data + reader->position;
  const guint8 *end = memchr (start, 0, hbx_reader_left (reader));
  gsize length = end != NULL ? (gsize) (end - start) : hbx_reader_left (reader);
  g_autofree char *name = decode_name (hbx_reader_take (reader, length + 1), length);
  g_autofree char *path = g_strconcat (member->name, *member->name != '\0' ? "/" : "", name, NULL);

  member->name = g_string_chunk_insert (self->names, path);
  return strlen (path);
}

static int
compare_members (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (((const Member *) a)->name, ((const Member *) b)->name);
}

static gboolean
fail_directory_size (GError **error)
{
  return hbx_fail (error, HBX_ERROR_LIMIT,
                   _ ("header: the directory is larger than the limit of %u MiB"),
                   (guint) (MAX_DIRECTORY_SIZE >> 20));
}

static gboolean
read_directory (HbxArchive *self, const Directory *directory, GError **error)
{
  guint record_size = self->version == 105 ? 24 : 16;
  guint64 size = (guint64) directory->n_folders * (record_size + 1) + directory->folder_names_size +
                 (guint64) directory->n_files * FILE_RECORD_SIZE + directory->file_names_size;
  g_autoptr (GBytes) bytes = NULL;
  const guint8 *folders;
  guint64 paths_size = 0;
  HbxReader reader;

  if (size > MAX_DIRECTORY_SIZE)
    return fail_directory_size (error);
  bytes = hbx_source_read_bytes (self->source, directory->offset, size, error);
  if (bytes == NULL || size == 0)
    return bytes != NULL;

  reader = hbx_reader_init (g_bytes_get_data (bytes, NULL), size, directory->offset);
  folders = hbx_reader_take (&reader, (guint64) directory->n_folders * record_size);
  for (gsize i = 0; i < directory->n_folders && !hbx_reader_failed (&reader); i++)
    read_folder (self, &reader,
                 MIN (hbx_load_u32 (folders + i * record_size + 8),
                      directory->n_files + 1 - self->members->len));
  if (!hbx_reader_failed (&reader) && self->members->len != directory->n_files)
    return hbx_fail_at (error, _ ("directory"), directory->offset,
                        _ ("its folders do not hold as many files as the header says"));
  for (guint i = 0; i < self->members->len && !hbx_reader_failed (&reader); i++) {
    paths_size += read_file_name (self, &reader, &g_array_index (self->members, Member, i));
    if (paths_size > MAX_DIRECTORY_SIZE)
      return fail_directory_size (error);
  }
  g_array_sort (self->members, compare_members);
  return hbx_reader_check (&reader, error, "%s", _ ("directory"));
}

HbxArchive *
hbx_archive_new (HbxSource *source, GError **error)
{
  g_autoptr (HbxArchive) self = g_new0 (HbxArchive, 1);
  Directory directory = { 0 };

  self->references = 1;
  self->source = hbx_source_ref (source);
  self->size = hbx_source_get_size (source);
  self->members = g_array_new (FALSE, FALSE, sizeof (Member));
  self->names = g_string_chunk_new (4096);
  if (!read_header (self, &directory, error) || !read_directory (self, &directory, error))
    return NULL;
  return g_steal_pointer (&self);
}

static HbxArchive *
find_indexed (const char *path, HbxFileStamp stamp)
{
  HbxArchive *self;

  G_LOCK (indexed);
  if (indexed == NULL)
    indexed = g_hash_table_new (g_str_hash, g_str_equal);
  self = g_hash_table_lookup (indexed, path);
  if (self != NULL && hbx_platform_stamp_equal (self->stamp, stamp))
    self->references++;
  else
    self = NULL;
  G_UNLOCK (indexed);
  return self;
}

HbxArchive *
hbx_archive_open (const char *path, GError **error)
{
  /* Tabs that open together wait for one indexing. */
  static GMutex indexing;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&indexing);
  g_autofree char *resolved = hbx_platform_resolve (path);
  HbxFileStamp stamp = hbx_platform_stamp (path);
  HbxArchive *self = resolved != NULL ? find_indexed (resolved, stamp) : NULL;
  g_autoptr (HbxSource) source = self == NULL ? hbx_source_new_for_path (path, error) : NULL;

  if (source == NULL)
    return self;
  self = hbx_archive_new (source, error);
  if (self == NULL || resolved == NULL)
    return self;
  g_clear_pointer (&self->source, hbx_source_unref);
  self->path = g_steal_pointer (&resolved);
  self->stamp = stamp;
  G_LOCK (indexed);
  g_hash_table_replace (indexed, self->path, self);
  G_UNLOCK (indexed);
  return self;
}

HbxArchive *
hbx_archive_ref (HbxArchive *self)
{
  G_LOCK (indexed);
  self->references++;
  G_UNLOCK (indexed);
  return self;
}

void
hbx_archive_unref (HbxArchive *self)
{
  gboolean last;

  G_LOCK (indexed);
  last = --self->references == 0;
  if (last && self->path != NULL && g_hash_table_lookup (indexed, self->path) == self)
    g_hash_table_remove (indexed, self->path);
  G_UNLOCK (indexed);
  if (!last)
    return;
  g_clear_pointer (&self->source, hbx_source_unref);
  g_free (self->path);
  g_array_unref (self->members);
  g_string_chunk_free (self->names);
  g_free (self);
}

guint
hbx_archive_get_n_members (const HbxArchive *self)
{
  return self->members->len;
}

const char *
hbx_archive_get_name (const HbxArchive *self, guint member)
{
  return g_array_index (self->members, Member, member).name;
}

gboolean
hbx_archive_check_sharing (const HbxArchive *self, HbxFileKind kind, GError **error)
{
  guint64 size = self->size, total = 0;

  for (guint i = 0; i < self->members->len; i++) {
    const Member *member = &g_array_index (self->members, Member, i);
    guint64 stored = member->size & SIZE_MASK;

    if (member->offset + stored <= size && hbx_file_kind_from_name (member->name) == kind)
      total += stored;
  }
  return total <= MAX (size * MAX_SHARING, FREE_SHARING) ||
         hbx_fail (error, HBX_ERROR_LIMIT,
                   _ ("its members share their data, and add up to more than the limit of %u times "
                      "the archive’s size"),
                   MAX_SHARING);
}

int
hbx_archive_find (const HbxArchive *self, const char *name)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (name), "\\", '/');
  guint index;

  return g_array_binary_search (self->members, &(Member){ slashed }, compare_members, &index)
             ? (int) index
             : -1;
}

static GBytes *
unpack (const HbxArchive *self, const Member *member, GBytes *stored, GError **error)
{
  HbxReader reader =
      hbx_reader_init (g_bytes_get_data (stored, NULL), g_bytes_get_size (stored), member->offset);
  gboolean compressed =
      !(self->flags & FLAG_COMPRESSED) != !(member->size & SIZE_INVERTS_COMPRESSION);

  if (self->flags & FLAG_EMBEDDED_NAMES)
    hbx_reader_take (&reader, hbx_reader_u8 (&reader));
  if (compressed)
    return hbx_inflate (&reader, self->version == 105 ? HBX_COMPRESSION_LZ4 : HBX_COMPRESSION_ZLIB,
                        HBX_ARCHIVE_MAX_MEMBER_SIZE, _ ("archive member"), error);
  if (!hbx_reader_check (&reader, error, "%s", _ ("archive member")))
    return NULL;
  return g_bytes_new_from_bytes (stored, reader.position, hbx_reader_left (&reader));
}

/* A mod manager that links the file changes its stamp, but none of what is compared here. */
static GBytes *
read_stored (const HbxArchive *self, const Member *member, GError **error)
{
  g_autoptr (HbxSource) source = self->source != NULL ? hbx_source_ref (self->source)
                                                      : hbx_source_new_for_path (self->path, error);
  HbxFileStamp now = self->source == NULL ? hbx_platform_stamp (self->path) : self->stamp;

  if (source == NULL)
    return NULL;
  if (now.inode == self->stamp.inode && now.size == self->stamp.size &&
      now.modified == self->stamp.modified)
    return hbx_source_read_bytes (source, member->offset, member->size & SIZE_MASK, error);
  hbx_fail (error, HBX_ERROR_CHANGED, _ ("the archive has changed since it was opened"));
  return NULL;
}

HbxSource *
hbx_archive_open_member (const HbxArchive *self, guint member, GError **error)
{
  const Member *found = &g_array_index (self->members, Member, member);
  g_autoptr (GBytes) stored = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if ((found->size & SIZE_MASK) > HBX_ARCHIVE_MAX_MEMBER_SIZE) {
    hbx_fail_size (error, _ ("archive member"), found->offset, HBX_ARCHIVE_MAX_MEMBER_SIZE);
    return NULL;
  }
  stored = read_stored (self, found, error);
  bytes = stored != NULL ? unpack (self, found, stored, error) : NULL;
  return bytes != NULL ? hbx_source_new_for_bytes (bytes) : NULL;
}
