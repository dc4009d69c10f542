#include "hbx-journal.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-platform.h"
#include "hbx-safe-write.h"

#define MAX_HELD_BYTES 4096

typedef struct {
  guint32 offset;
  guint8 value;
} OldByte;

/* With neither @old_bytes nor @backup, the file was created. */
typedef struct {
  char *path;
  guint new_folders;
  HbxFingerprint written;
  GArray *old_bytes;
  char *backup;
} Entry;

struct _HbxJournal {
  GPtrArray *entries;
  char *folder; /* of the backups, once there is one */
  guint n_backups;
};

static void
entry_free (Entry *entry)
{
  if (entry->backup != NULL)
    g_unlink (entry->backup);
  g_free (entry->backup);
  g_clear_pointer (&entry->old_bytes, g_array_unref);
  g_free (entry->path);
  g_free (entry);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Entry, entry_free)

HbxJournal *
hbx_journal_new (void)
{
  HbxJournal *self = g_new0 (HbxJournal, 1);

  self->entries = g_ptr_array_new_with_free_func ((GDestroyNotify) entry_free);
  return self;
}

void
hbx_journal_free (HbxJournal *self)
{
  g_ptr_array_unref (self->entries);
  if (self->folder != NULL)
    g_rmdir (self->folder);
  g_free (self->folder);
  g_free (self);
}

static GBytes *
read_file (const char *path, GError **error)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_path (path, error);

  return source != NULL ? hbx_mesh_read_bytes (source, error) : NULL;
}

static HbxFingerprint
take_fingerprint (GBytes *bytes)
{
  HbxFingerprint fingerprint = { 0 };

  hbx_fingerprint_add (&fingerprint, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  return fingerprint;
}

/* NULL when the two are too unlike. */
static GArray *
list_old_bytes (GBytes *before, GBytes *after)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (OldByte));
  const guint8 *a = g_bytes_get_data (before, NULL), *b = g_bytes_get_data (after, NULL);
  gsize size = g_bytes_get_size (before);

  if (size != g_bytes_get_size (after))
    return NULL;
  for (guint32 i = 0; i < size && list->len <= MAX_HELD_BYTES; i++)
    if (a[i] != b[i])
      g_array_append_vals (list, &(OldByte){ i, a[i] }, 1);
  return list->len <= MAX_HELD_BYTES ? g_steal_pointer (&list) : NULL;
}

static gboolean
keep_old (HbxJournal *self, Entry *entry, GBytes *after, GError **error)
{
  g_autoptr (GBytes) before = read_file (entry->path, error);

  if (before == NULL)
    return FALSE;
  entry->old_bytes = list_old_bytes (before, after);
  if (entry->old_bytes != NULL)
    return TRUE;
  if (self->folder == NULL) {
    g_autofree char *cache = g_build_filename (g_get_user_cache_dir (), "hitbox", NULL);
    g_autofree char *folder = g_build_filename (cache, "undo-XXXXXX", NULL);

    if (g_mkdir_with_parents (cache, 0700) != 0 || g_mkdtemp (folder) == NULL)
      return hbx_fail_errno (error, errno, _ ("cannot make the folder"));
    self->folder = g_steal_pointer (&folder);
  }
  entry->backup = g_strdup_printf ("%s" G_DIR_SEPARATOR_S "%u", self->folder, self->n_backups++);
  return hbx_safe_write_contents (entry->backup, g_bytes_get_data (before, NULL),
                                  g_bytes_get_size (before), error);
}

static void
remove_new_folders (const Entry *entry)
{
  g_autofree char *path = g_strdup (entry->path);

  for (guint i = 0; i < entry->new_folders; i++) {
    g_autofree char *child = path;

    path = g_path_get_dirname (child);
    g_rmdir (path);
  }
}

gboolean
hbx_journal_save (HbxJournal *self, HbxDocument *document, const char *path, guint new_folders,
                  GError **error)
{
  g_autoptr (GBytes) after = hbx_document_dup_bytes (document, error);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (Entry) entry = g_new0 (Entry, 1);

  entry->path = g_strdup (path);
  entry->new_folders = new_folders;
  if (after == NULL ||
      (g_file_test (path, G_FILE_TEST_EXISTS) && !keep_old (self, entry, after, error))) {
    g_prefix_error (error, "%s: %s: ", name, _ ("cannot keep its contents for undoing"));
    return FALSE;
  }
  if (!hbx_document_save (document, path, HBX_SAVE_NONE, error)) {
    remove_new_folders (entry);
    return FALSE;
  }
  entry->written = take_fingerprint (after);
  g_ptr_array_add (self->entries, g_steal_pointer (&entry));
  return TRUE;
}

guint
hbx_journal_get_length (const HbxJournal *self)
{
  return self->entries->len;
}

const char *
hbx_journal_get_path (const HbxJournal *self, guint index)
{
  return ((Entry *) self->entries->pdata[index])->path;
}

static GBytes *
read_written (const Entry *entry, GError **error)
{
  g_autoptr (GBytes) now = read_file (entry->path, error);

  if (now == NULL || hbx_fingerprint_equal (take_fingerprint (now), entry->written))
    return g_steal_pointer (&now);
  hbx_fail (error, HBX_ERROR_CHANGED, _ ("the file has changed since the batch wrote it"));
  return NULL;
}

static gboolean
remove_created (const Entry *entry, GError **error)
{
  g_autoptr (GBytes) now = read_written (entry, error);

  if (now == NULL)
    return FALSE;
  if (!hbx_platform_remove (entry->path))
    return hbx_fail_errno (error, errno, _ ("cannot remove the file"));
  remove_new_folders (entry);
  return TRUE;
}

static GBytes *
dup_old_contents (const Entry *entry, GError **error)
{
  g_autoptr (GBytes) now = read_written (entry, error);
  guint8 *data;
  gsize size;

  if (now == NULL)
    return NULL;
  if (entry->backup != NULL)
    return read_file (entry->backup, error);

  data = g_bytes_unref_to_data (g_steal_pointer (&now), &size);
  for (guint i = 0; i < entry->old_bytes->len; i++) {
    OldByte old = g_array_index (entry->old_bytes, OldByte, i);

    data[old.offset] = old.value;
  }
  return g_bytes_new_take (data, size);
}

/* The write begins before the file is checked, so that it sees any later change. */
static gboolean
put_back (const Entry *entry, GError **error)
{
  g_autoptr (HbxSafeWrite) write = hbx_safe_write_new (entry->path, error);
  g_autoptr (GBytes) old = write != NULL ? dup_old_contents (entry, error) : NULL;

  if (old == NULL)
    return FALSE;
  hbx_safe_write_expect (write, entry->written);
  return hbx_safe_write_append (write, g_bytes_get_data (old, NULL), g_bytes_get_size (old),
                                error) &&
         hbx_safe_write_commit (write, NULL, error);
}

gboolean
hbx_journal_restore (HbxJournal *self, guint index, GError **error)
{
  const Entry *entry = self->entries->pdata[index];
  gboolean created = entry->old_bytes == NULL && entry->backup == NULL;

  if (!(created ? remove_created (entry, error) : put_back (entry, error)))
    return hbx_fail_in_file (error, entry->path);
  g_ptr_array_remove_index (self->entries, index);
  return TRUE;
}
