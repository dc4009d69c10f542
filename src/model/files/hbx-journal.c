#include "hbx-journal.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-backup-store.h"
#include "hbx-error.h"
#include "hbx-lock.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"
#include "hbx-task.h"
#include "hbx-temporary.h"
#include "hbx-text.h"

#define LOG "journal"
#define SETTLED "settled"
#define MENTIONED "mentioned"
#define CREATED "created"
#define WHOLE "whole"
#define ATTEMPTS 8
/* Past either, the old file is held whole. */
#define MAX_PATCHED_BYTES 4096
#define MAX_PATCHED_FILE ((guint64) 32 * 1024 * 1024)
#define BLOCK 512

/* A folder that the batch writes in. */
typedef struct {
  char *path;
  guint n_new; /* how many folders were made for it, counting from itself outwards */
} Place;

/* The journal that this process last wrote in. */
static gint64 own_start;
G_LOCK_DEFINE_STATIC (own_start);

static char *
dup_root (void)
{
  return g_build_filename (g_get_user_state_dir (), "hitbox", "batches", "1", NULL);
}

static char *
locate (gint64 started, const char *name)
{
  g_autofree char *root = dup_root ();
  g_autofree char *folder = g_strdup_printf ("%" G_GINT64_FORMAT, started);

  return g_build_filename (root, folder, name, NULL);
}

static char *
locate_whole (const HbxJournal *self, const HbxJournalEntry *entry)
{
  g_autofree char *name = g_strdup_printf ("%u.old", entry->number);

  return locate (self->started, name);
}

static gboolean
has_mark (gint64 started, const char *mark)
{
  g_autofree char *path = locate (started, mark);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* The start of the latest journal @before that time, or 0. */
static gint64
find_latest (gint64 before)
{
  g_autofree char *root = dup_root ();
  g_autoptr (GDir) listing = g_dir_open (root, 0, NULL);
  gint64 latest = 0, started;
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    if (g_ascii_string_to_signed (name, 10, 1, G_MAXINT64 / 2, &started, NULL) && started < before)
      latest = MAX (latest, started);
  return latest;
}

/* Takes @fd, the lock of the journal. */
static void
remove_journal (gint64 started, int fd)
{
  g_autofree char *folder = locate (started, NULL);
  g_autoptr (GArray) files = hbx_platform_list_folder (folder);
  g_autofree char *log = locate (started, LOG);

  g_unlink (log);
  for (guint i = 0; files != NULL && i < files->len; i++) {
    g_autofree char *path = locate (started, g_array_index (files, HbxFolderEntry, i).name);

    g_unlink (path);
  }
  g_close (fd, NULL);
  g_rmdir (folder);
}

void
hbx_journal_entry_clear (HbxJournalEntry *entry)
{
  g_clear_pointer (&entry->path, g_free);
  g_clear_pointer (&entry->patch, g_free);
}

static void
clear_place (gpointer data)
{
  g_free (((Place *) data)->path);
}

HbxJournal *
hbx_journal_new (guint total)
{
  HbxJournal self = {
    .total = total,
    .entries = hbx_array_new (sizeof (HbxJournalEntry), (GDestroyNotify) hbx_journal_entry_clear),
    .fd = -1,
    .places = hbx_array_new (sizeof (Place), clear_place),
  };

  return g_memdup2 (&self, sizeof self);
}

void
hbx_journal_free (HbxJournal *self)
{
  if (self->fd >= 0)
    g_close (self->fd, NULL);
  g_array_unref (self->entries);
  g_array_unref (self->places);
  g_free (self->folder);
  g_free (self);
}

/* Writing */

static gboolean
fail (const char *cause, GError **error)
{
  g_autofree char *root = dup_root ();
  g_autofree char *name = g_filename_display_name (root);

  g_set_error (error, HBX_BACKUP_ERROR, 0, _ ("cannot keep what would undo the batch in %s: %s"),
               name, cause);
  return FALSE;
}

/* A record starts with its line break and ends with a semicolon, so that one which was cut short is
 * known, and harms no other. */
G_GNUC_PRINTF (2, 3)
static gboolean
append (HbxJournal *self, const char *format, ...)
{
  g_autoptr (GString) line = g_string_new ("\n");
  va_list args;

  va_start (args, format);
  g_string_append_vprintf (line, format, args);
  va_end (args);
  g_string_append (line, " ;");
  return hbx_platform_write_all (self->fd, line->str, line->len);
}

/* Another process may take a new journal for an abandoned one, in the moment before it is locked.
 */
static gboolean
create (HbxJournal *self)
{
  g_autofree char *root = dup_root ();

  if (g_mkdir_with_parents (root, 0700) != 0)
    return FALSE;
  for (int i = 0; self->fd < 0 && i < ATTEMPTS; i++) {
    gint64 latest = find_latest (G_MAXINT64);
    g_autofree char *log = NULL;

    self->started = MAX (g_get_real_time (), latest + 1);
    g_free (self->folder);
    self->folder = locate (self->started, NULL);
    log = locate (self->started, LOG);
    if (g_mkdir (self->folder, 0700) == 0 && (self->fd = hbx_platform_lock_path (log)) < 0) {
      int cause = errno;

      g_rmdir (self->folder);
      errno = cause;
    }
  }
  if (self->fd < 0)
    return FALSE;
  hbx_platform_sync_folder (self->folder);
  hbx_platform_sync_folder (root);
  return append (self, "batch %u", self->total);
}

static char *
escape (const char *path)
{
  return g_uri_escape_string (path, "/\\:", FALSE);
}

void
hbx_journal_enter (HbxJournal *self, const char *folder)
{
  g_autofree char *outer = hbx_platform_make_absolute (folder);
  Place place = { g_strdup (outer) };
  g_autofree char *escaped = escape (place.path);

  while (!g_file_test (outer, G_FILE_TEST_EXISTS)) {
    g_autofree char *inner = outer;

    outer = g_path_get_dirname (inner);
    if (g_str_equal (outer, inner))
      break;
    place.n_new++;
  }
  if (self->places->len > 0 && place.n_new == 0 &&
      g_str_equal (g_array_index (self->places, Place, self->places->len - 1).path, place.path)) {
    clear_place (&place);
    return;
  }
  g_array_append_val (self->places, place);
  if (self->fd >= 0 || create (self))
    append (self, "folder %u %s", place.n_new, escaped);
}

static GBytes *
read_file (const char *path, guint64 size)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_path (path, NULL);

  return source != NULL ? hbx_source_read_bytes (source, 0, size, NULL) : NULL;
}

/* The old bytes where the two files differ, or NULL if they are too unlike. */
static char *
make_patch (const HbxJournalEntry *entry, const char *replacement)
{
  gsize size = entry->before.size;
  gboolean fits = size == entry->after.size && size <= MAX_PATCHED_FILE;
  g_autoptr (GBytes) before = fits ? read_file (entry->path, size) : NULL;
  g_autoptr (GBytes) after = before != NULL ? read_file (replacement, size) : NULL;
  g_autoptr (GString) patch = g_string_new ("bytes");
  const guint8 *a, *b;
  guint count = 0;

  if (after == NULL)
    return NULL;
  a = g_bytes_get_data (before, NULL);
  b = g_bytes_get_data (after, NULL);
  for (gsize start = 0; start < size && count <= MAX_PATCHED_BYTES; start += BLOCK) {
    gsize end = MIN (start + BLOCK, size);

    for (gsize i = memcmp (a + start, b + start, end - start) != 0 ? start : end; i < end; i++) {
      if (a[i] != b[i]) {
        g_string_append_printf (patch, ",%u=%u", (guint) i, a[i]);
        count++;
      }
    }
  }
  return count <= MAX_PATCHED_BYTES ? g_string_free (g_steal_pointer (&patch), FALSE) : NULL;
}

gboolean
hbx_journal_add (HbxJournal *self, HbxJournalEntry *entry, const char *replacement, GError **error)
{
  g_autofree char *escaped = escape (entry->path);

  entry->number = self->n_added++;
  entry->patch = entry->created ? g_strdup (CREATED) : make_patch (entry, replacement);
  if (entry->patch == NULL)
    entry->patch = g_strdup (WHOLE);
  self->unsynced = TRUE;
  return ((self->fd >= 0 || create (self)) &&
          append (self,
                  "file %u %" G_GUINT64_FORMAT " %u %" G_GUINT64_FORMAT " %u %" G_GINT64_FORMAT
                  " %s %s",
                  entry->number, entry->before.size, entry->before.crc, entry->after.size,
                  entry->after.crc, entry->time_before, entry->patch, escaped)) ||
         fail (hbx_platform_describe_error (errno), error);
}

gboolean
hbx_journal_secure (HbxJournal *self, const HbxJournalEntry *entry, const char *kept,
                    GError **error)
{
  if (g_str_equal (entry->patch, WHOLE)) {
    g_autofree char *whole = locate_whole (self, entry);
    g_autoptr (GError) cause = NULL;

    if ((kept == NULL || !hbx_platform_link (kept, whole)) &&
        !hbx_temporary_copy (entry->path, self->folder, whole, &cause))
      return cause->domain == HBX_ERROR ? hbx_fingerprint_fail_changed (error)
                                        : fail (cause->message, error);
    hbx_platform_sync_folder (self->folder);
  }
  if (self->unsynced && g_fsync (self->fd) != 0)
    return fail (hbx_platform_describe_error (errno), error);
  self->unsynced = FALSE;
  return TRUE;
}

/* An interrupted batch stays below the one that follows it, which is often the same one run again.
 */
static void
remove_earlier (HbxJournal *self)
{
  gboolean spared = TRUE;

  for (gint64 each = find_latest (self->started); each != 0; each = find_latest (each)) {
    g_autofree char *log = locate (each, LOG);
    int fd;

    spared = spared && !has_mark (each, SETTLED);
    if (!spared && (fd = hbx_platform_lock_path (log)) >= 0)
      remove_journal (each, fd);
  }
}

void
hbx_journal_mark_done (HbxJournal *self, const HbxJournalEntry *entry)
{
  append (self, "done %u %" G_GINT64_FORMAT, entry->number,
          hbx_platform_stamp (entry->path).modified);
  if (self->n_written++ > 0)
    return;
  remove_earlier (self);
  G_LOCK (own_start);
  own_start = self->started;
  G_UNLOCK (own_start);
}

void
hbx_journal_mark_undone (HbxJournal *self, const HbxJournalEntry *entry)
{
  append (self, "undone %u", entry->number);
  self->n_written--;
}

/* Reading */

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  guint left = ((const HbxJournalEntry *) a)->number, right = ((const HbxJournalEntry *) b)->number;

  return (left > right) - (left < right);
}

static void
read_record (HbxJournal *self, const char *line)
{
  g_auto (GStrv) words = g_strsplit (line, " ", 11);
  guint count = g_strv_length (words), index;
  gint64 numbers[7] = { 0 };
  HbxJournalEntry entry;
  char *path;

  if (count < 3 || !g_str_equal (words[--count], ";"))
    return;
  for (guint i = 1; i < MIN (count, G_N_ELEMENTS (numbers)); i++)
    numbers[i] = g_ascii_strtoll (words[i], NULL, 10);
  entry = (HbxJournalEntry){ numbers[1], .before = { numbers[2], numbers[3] },
                             .after = { numbers[4], numbers[5] }, .time_before = numbers[6] };
  path = g_uri_unescape_string (words[count - 1], NULL);
  if (g_str_equal (words[0], "batch")) {
    self->total = numbers[1];
  } else if (g_str_equal (words[0], "folder") && count == 3 && path != NULL) {
    g_array_append_vals (self->places, &(Place){ g_steal_pointer (&path), numbers[1] }, 1);
  } else if (g_str_equal (words[0], "file") && count == 9 && path != NULL) {
    entry.path = g_steal_pointer (&path);
    entry.patch = g_strdup (words[7]);
    entry.created = g_str_equal (entry.patch, CREATED);
    g_array_append_val (self->entries, entry);
  } else if (g_array_binary_search (self->entries, &entry, compare_numbers, &index)) {
    HbxJournalEntry *found = &g_array_index (self->entries, HbxJournalEntry, index);

    found->undone |= g_str_equal (words[0], "undone");
    if (g_str_equal (words[0], "done")) {
      found->done = TRUE;
      found->time_after = numbers[2];
    }
  }
  g_free (path);
}

/* A batch may have died between replacing a file and noting that. */
static gboolean
was_written (const HbxJournalEntry *entry)
{
  g_autoptr (HbxSource) file = entry->done ? NULL : hbx_source_new_for_path (entry->path, NULL);

  return entry->done || (file != NULL && !hbx_fingerprint_equal (entry->before, entry->after) &&
                         hbx_fingerprint_check (&entry->after, file, NULL, NULL));
}

/* Takes @fd, the lock of the journal. */
static HbxJournal *
load (gint64 started, int fd, GError **error)
{
  g_autoptr (HbxJournal) self = hbx_journal_new (0);
  g_autofree char *log = locate (started, LOG);
  g_autoptr (HbxSource) source = hbx_source_new_for_path (log, error);
  gsize size = source != NULL ? hbx_source_get_size (source) : 0;
  g_autoptr (GBytes) bytes = source != NULL ? hbx_source_read_bytes (source, 0, size, error) : NULL;
  const char *text = bytes != NULL ? g_bytes_get_data (bytes, NULL) : NULL;

  self->fd = fd;
  if (bytes == NULL || !(hbx_platform_seek (fd, size) ||
                         hbx_fail_errno (error, errno, _ ("cannot read the file")))) {
    hbx_fail_in_file (error, log);
    return NULL;
  }
  for (gsize at = 0, length; at < size; at += length + 1) {
    const char *end = memchr (text + at, '\n', size - at);
    g_autofree char *line = NULL;

    length = end != NULL ? (gsize) (end - text) - at : size - at;
    line = g_strndup (text + at, length);
    read_record (self, line);
  }
  for (guint i = 0; i < self->entries->len; i++) {
    HbxJournalEntry *all = (HbxJournalEntry *) self->entries->data, entry = all[i];

    if (!entry.undone && was_written (&entry)) {
      all[i] = all[self->n_written];
      all[self->n_written++] = entry;
    }
  }
  g_array_set_size (self->entries, self->n_written);
  self->started = started;
  self->folder = locate (started, NULL);
  self->interrupted = !has_mark (started, SETTLED);
  G_LOCK (own_start);
  self->own = started == own_start;
  G_UNLOCK (own_start);
  return g_steal_pointer (&self);
}

gboolean
hbx_journal_exists (void)
{
  return find_latest (G_MAXINT64) != 0;
}

HbxJournal *
hbx_journal_open_last (GError **error)
{
  gint64 started = find_latest (G_MAXINT64);
  g_autofree char *log = locate (started, LOG);
  int fd = started != 0 ? hbx_lock_briefly (log) : -1;

  if (fd >= 0)
    return load (started, fd, error);
  if (started == 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("there is no batch to undo"));
  else if (errno == EAGAIN)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                         _ ("the last batch is still at work; let it finish, or stop it"));
  else if (!hbx_fail_errno (error, errno, _ ("cannot open the file")))
    hbx_fail_in_file (error, log);
  return NULL;
}

HbxJournal *
hbx_journal_open_interrupted (gboolean unmentioned)
{
  gint64 started = find_latest (G_MAXINT64);
  g_autofree char *log = locate (started, LOG);
  g_autoptr (HbxJournal) self = NULL;
  int fd;

  if (started == 0 || has_mark (started, SETTLED) || (unmentioned && has_mark (started, MENTIONED)))
    return NULL;
  fd = hbx_platform_lock_path (log);
  self = fd >= 0 ? load (started, fd, NULL) : NULL;
  return self != NULL && self->interrupted && self->n_written > 0 ? g_steal_pointer (&self) : NULL;
}

static void
open_in_thread (GTask *task, gpointer object, gpointer only_interrupted, GCancellable *cancellable)
{
  GError *error = NULL;
  HbxJournal *self = only_interrupted != NULL ? hbx_journal_open_interrupted (FALSE)
                                              : hbx_journal_open_last (&error);

  hbx_task_end_with (task, self, self != NULL ? (GDestroyNotify) hbx_journal_free : NULL, error);
}

void
hbx_journal_open_async (gboolean only_interrupted, GAsyncReadyCallback callback, gpointer user_data)
{
  hbx_task_run (NULL, NULL, open_in_thread, GINT_TO_POINTER (only_interrupted), NULL, callback,
                user_data);
}

HbxJournal *
hbx_journal_open_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

/* The innermost folder that holds every file. */
static char *
dup_common_folder (const GArray *entries)
{
  g_autofree char *common = g_strdup (g_array_index (entries, HbxJournalEntry, 0).path);
  g_autofree char *folder = NULL;

  for (guint i = 1; i < entries->len; i++) {
    const char *path = g_array_index (entries, HbxJournalEntry, i).path;
    gsize length = 0;

    while (common[length] != '\0' && common[length] == path[length])
      length++;
    common[length] = '\0';
  }
  folder = g_path_get_dirname (common);
  return g_filename_display_name (folder);
}

char *
hbx_journal_describe (const HbxJournal *self)
{
  guint count = self->entries->len;
  g_autofree char *time = hbx_text_format_time (self->started);
  g_autofree char *folder = count > 0 ? dup_common_folder (self->entries) : NULL;

  if (count == 0)
    return g_strdup_printf (_ ("The batch of %s ended before it wrote any file."), time);
  if (self->interrupted)
    return g_strdup_printf (
        ngettext ("The batch of %s was interrupted after writing %u of %u file, in %s.",
                  "The batch of %s was interrupted after writing %u of %u files, in %s.",
                  self->total),
        time, count, self->total, folder);
  return g_strdup_printf (ngettext ("The batch of %s has %u file to undo, in %s.",
                                    "The batch of %s has %u files to undo, in %s.", count),
                          time, count, folder);
}

/* A damaged patch gives other bytes than the entry's, and whoever uses them checks that. */
HbxSource *
hbx_journal_open_original (HbxJournal *self, const HbxJournalEntry *entry, const HbxSource *written,
                           GError **error)
{
  g_autofree char *whole = locate_whole (self, entry);
  g_autoptr (GBytes) bytes = NULL;
  guint8 *data;
  gsize size;

  if (g_str_equal (entry->patch, WHOLE)) {
    HbxSource *source = hbx_source_new_for_path (whole, error);

    if (source == NULL)
      hbx_fail_in_file (error, whole);
    return source;
  }
  bytes = hbx_source_read_bytes (written, 0, hbx_source_get_size (written), error);
  if (bytes == NULL)
    return NULL;
  data = g_bytes_unref_to_data (bytes, &size);
  for (char *at = strchr (entry->patch, ','); at != NULL; at = strchr (at, ',')) {
    guint64 offset = g_ascii_strtoull (at + 1, &at, 10);

    if (*at == '=' && offset < size)
      data[offset] = g_ascii_strtoull (at + 1, &at, 10);
  }
  bytes = g_bytes_new_take (data, size);
  return hbx_source_new_for_bytes (bytes);
}

/* Ending */

static void
tidy (HbxJournal *self)
{
  g_autoptr (GHashTable) swept = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = self->places->len; i-- > 0;) {
    const Place *place = &g_array_index (self->places, Place, i);
    g_autofree char *path = g_strdup (place->path);

    if (self->interrupted && g_hash_table_add (swept, place->path))
      hbx_temporary_sweep (path);
    for (guint left = place->n_new; left > 0 && (g_rmdir (path) == 0 || errno == ENOENT); left--) {
      g_autofree char *inner = path;

      path = g_path_get_dirname (inner);
    }
  }
}

void
hbx_journal_close (HbxJournal *self, HbxJournalEnd end)
{
  g_autofree char *mark = locate (self->started, end == HBX_JOURNAL_SETTLED ? SETTLED : MENTIONED);

  tidy (self);
  if (self->fd < 0)
    return;
  if (self->n_written == 0) {
    remove_journal (self->started, self->fd);
    self->fd = -1;
  } else if (end != HBX_JOURNAL_UNCHANGED) {
    g_file_set_contents_full (mark, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  }
}
