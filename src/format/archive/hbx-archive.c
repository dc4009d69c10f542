#include "hbx-archive.h"

#include "hbx-ba2.h"
#include "hbx-bsa.h"
#include "hbx-error.h"
#include "hbx-platform.h"

#define MAX_SHARING 16U
#define FREE_SHARING ((guint64) 16 * 1024 * 1024)

struct _HbxArchive {
  int references;    /* under the lock of the table */
  HbxSource *source; /* or else the file at the path, which is opened for each reading */
  char *path;
  HbxFileStamp stamp;
  guint64 size;
  HbxDirectory directory;
};

/* By path, the latest archive that was indexed there and is still in use. */
static GHashTable *indexed;
G_LOCK_DEFINE_STATIC (indexed);

static int
compare_members (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (((const HbxMember *) a)->name, ((const HbxMember *) b)->name);
}

HbxArchive *
hbx_archive_new (HbxSource *source, GError **error)
{
  g_autoptr (HbxArchive) self = g_new0 (HbxArchive, 1);
  char signature[sizeof HBX_BA2_SIGNATURE] = "";

  self->references = 1;
  self->source = hbx_source_ref (source);
  self->size = hbx_source_get_size (source);
  self->directory =
      (HbxDirectory){ g_array_new (FALSE, FALSE, sizeof (HbxMember)), g_string_chunk_new (4096) };
  if (!hbx_source_read (source, 0, signature, MIN (self->size, sizeof signature - 1), error) ||
      !(g_str_equal (signature, HBX_BA2_SIGNATURE) ? hbx_ba2_read : hbx_bsa_read) (&self->directory,
                                                                                   source, error))
    return NULL;
  g_array_sort (self->directory.members, compare_members);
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
  g_array_unref (self->directory.members);
  g_string_chunk_free (self->directory.names);
  g_free (self);
}

guint
hbx_archive_get_n_members (const HbxArchive *self)
{
  return self->directory.members->len;
}

const char *
hbx_archive_get_name (const HbxArchive *self, guint member)
{
  return g_array_index (self->directory.members, HbxMember, member).name;
}

gboolean
hbx_archive_check_sharing (const HbxArchive *self, HbxFileKind kind, GError **error)
{
  guint64 size = self->size, total = 0;

  for (guint i = 0; i < self->directory.members->len; i++) {
    const HbxMember *member = &g_array_index (self->directory.members, HbxMember, i);

    if (member->size <= size - MIN (member->offset, size) &&
        hbx_file_kind_from_name (member->name) == kind)
      total += member->size;
  }
  return total <= MAX (size * MAX_SHARING, FREE_SHARING) ||
         hbx_fail (error, HBX_ERROR_LIMIT,
                   _ ("its files share their data, and add up to more than the limit of %u times "
                      "the archive’s size"),
                   MAX_SHARING);
}

int
hbx_archive_find (const HbxArchive *self, const char *name)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (name), "\\", '/');
  guint index;

  return g_array_binary_search (self->directory.members, &(HbxMember){ slashed }, compare_members,
                                &index)
             ? (int) index
             : -1;
}

static GBytes *
unpack (const HbxArchive *self, const HbxMember *member, GBytes *stored, GError **error)
{
  HbxReader reader =
      hbx_reader_init (g_bytes_get_data (stored, NULL), g_bytes_get_size (stored), member->offset);
  HbxCompression compression = self->directory.compression;

  if (self->directory.repeats_names)
    hbx_reader_take (&reader, hbx_reader_u8 (&reader));
  if (member->packing == HBX_PACKING_SIZED)
    return hbx_inflate (&reader, compression, HBX_ARCHIVE_MAX_MEMBER_SIZE,
                        _ ("file in the archive"), error);
  if (member->packing == HBX_PACKING_BARE)
    return hbx_inflate_stream (&reader, member->inflated_size, compression,
                               HBX_ARCHIVE_MAX_MEMBER_SIZE, _ ("file in the archive"), error);
  if (!hbx_reader_check (&reader, error, "%s", _ ("file in the archive")))
    return NULL;
  return g_bytes_new_from_bytes (stored, reader.position, hbx_reader_left (&reader));
}

/* A mod manager that links the file changes its stamp, but none of what is compared here. */
static GBytes *
read_stored (const HbxArchive *self, const HbxMember *member, GError **error)
{
  g_autoptr (HbxSource) source = self->source != NULL ? hbx_source_ref (self->source)
                                                      : hbx_source_new_for_path (self->path, error);
  HbxFileStamp now = self->source == NULL ? hbx_platform_stamp (self->path) : self->stamp;

  if (source == NULL)
    return NULL;
  if (now.inode == self->stamp.inode && now.size == self->stamp.size &&
      now.modified == self->stamp.modified)
    return hbx_source_read_bytes (source, member->offset, member->size, error);
  hbx_fail (error, HBX_ERROR_CHANGED, _ ("the archive has changed since it was opened"));
  return NULL;
}

HbxSource *
hbx_archive_open_member (const HbxArchive *self, guint member, GError **error)
{
  const HbxMember *found = &g_array_index (self->directory.members, HbxMember, member);
  g_autoptr (GBytes) stored = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (found->size > HBX_ARCHIVE_MAX_MEMBER_SIZE) {
    hbx_fail_size (error, _ ("file in the archive"), found->offset, HBX_ARCHIVE_MAX_MEMBER_SIZE);
    return NULL;
  }
  stored = read_stored (self, found, error);
  bytes = stored != NULL ? unpack (self, found, stored, error) : NULL;
  return bytes != NULL ? hbx_source_new_for_bytes (bytes) : NULL;
}
