#include "hbx-backup-store.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-extents.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"
#include "hbx-temporary.h"

#define KEY_LENGTH 32
#define LABEL "path"

/* The folder that holds each file's folder of versions. */
static char *
hbx_backups_dup_root (void)
{
  return g_build_filename (g_get_user_state_dir (), "hitbox", "versions", "1", NULL);
}

char *
hbx_backups_locate (const char *resolved)
{
  g_autofree char *root = hbx_backups_dup_root ();
  g_autofree char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, resolved, -1);

  key[KEY_LENGTH] = '\0';
  return g_build_filename (root, key, NULL);
}

static gboolean
hbx_backups_create (const char *folder, const char *resolved, GError **error)
{
  g_autofree char *label = g_build_filename (folder, LABEL, NULL);

  if (g_mkdir (folder, 0700) != 0 && errno != EEXIST)
    return hbx_fail_errno (error, errno, _ ("cannot make the folder"));
  return hbx_platform_stamp (label).size == strlen (resolved) ||
         g_file_set_contents_full (label, resolved, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static void
hbx_backups_remove_if_empty (const char *folder)
{
  g_autoptr (GArray) versions = hbx_backups_list (folder);
  g_autofree char *label = g_build_filename (folder, LABEL, NULL);

  if (versions->len == 0) {
    g_unlink (label);
    g_rmdir (folder);
  }
}

char *
hbx_backups_name_version (const char *folder, gint64 replaced, HbxFingerprint fingerprint)
{
  return g_strdup_printf ("%s" G_DIR_SEPARATOR_S "%" G_GINT64_FORMAT "-%" G_GUINT64_FORMAT
                          "-%08x.kept",
                          folder, replaced, fingerprint.size, fingerprint.crc);
}

static gboolean
parse_name (const char *name, HbxBackup *version)
{
  g_auto (GStrv) words = g_strsplit_set (name, "-.", -1);
  guint64 crc;

  if (g_strv_length (words) != 4 || !g_str_equal (words[3], "kept") ||
      !g_ascii_string_to_signed (words[0], 10, 0, G_MAXINT64 / 2, &version->replaced, NULL) ||
      !g_ascii_string_to_unsigned (words[1], 10, 0, G_MAXINT64, &version->fingerprint.size, NULL) ||
      !g_ascii_string_to_unsigned (words[2], 16, 0, G_MAXUINT32, &crc, NULL))
    return FALSE;
  version->fingerprint.crc = crc;
  return TRUE;
}

static void
clear_version (gpointer version)
{
  g_free (((HbxBackup *) version)->path);
}

static GArray *
versions_new (void)
{
  return hbx_array_new (sizeof (HbxBackup), clear_version);
}

static void
add_versions (GArray *versions, const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  HbxBackup version;
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL) {
    if (parse_name (name, &version)) {
      version.path = g_build_filename (folder, name, NULL);
      g_array_append_val (versions, version);
    }
  }
}

static int
compare_age (gconstpointer a, gconstpointer b)
{
  const HbxBackup *first = a, *second = b;

  return (first->replaced < second->replaced) - (first->replaced > second->replaced);
}

GArray *
hbx_backups_list (const char *folder)
{
  GArray *versions = versions_new ();

  add_versions (versions, folder);
  g_array_sort (versions, compare_age);
  return versions;
}

static GArray *
hbx_backups_list_all (void)
{
  g_autofree char *root = hbx_backups_dup_root ();
  g_autoptr (GDir) listing = g_dir_open (root, 0, NULL);
  GArray *versions = versions_new ();
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL) {
    g_autofree char *folder = g_build_filename (root, name, NULL);

    if (strlen (name) == KEY_LENGTH)
      add_versions (versions, folder);
  }
  g_array_sort (versions, compare_age);
  return versions;
}

gboolean
hbx_backup_is_live (const HbxBackup *version, const char *path)
{
  HbxFileStamp kept = hbx_platform_stamp (version->path), live = hbx_platform_stamp (path);

  return kept.n_names > 1 && kept.device == live.device && kept.inode == live.inode;
}

#define PATIENCE (60 * G_TIME_SPAN_SECOND)
/* For a version's folder, its label and its last block. */
#define OVERHEAD ((guint64) 12 * 1024)
/* Going below the budget spares a batch from counting every folder after each file. */
#define LOW_WATER (HBX_KEPT_BYTES / 8 * 7)
#define USAGE_DIGITS 20

struct _HbxBackupStore {
  char *target;
  char *root;
  char *folder;
  char *pending; /* the version, until it is confirmed */
  int usage_fd;
  int lock;
  guint64 usage; /* never too low; past the budget when unknown */
};

G_DEFINE_QUARK (hbx_backup_store_error, hbx_backup_store_error)

static gboolean
fail (HbxBackupStore *self, const GError *cause, GError **error)
{
  g_autofree char *name = g_filename_display_name (self->root);

  if (g_error_matches (cause, HBX_ERROR, HBX_ERROR_CHANGED))
    g_propagate_error (error, g_error_copy (cause));
  else
    g_set_error (error, HBX_BACKUP_ERROR, 0, _ ("cannot keep the earlier version in %s: %s"), name,
                 cause->message);
  return FALSE;
}

static gboolean
take_lock (HbxBackupStore *self, GError **error)
{
  g_autofree char *path = g_build_filename (self->root, "usage", NULL);
  gint64 deadline = g_get_monotonic_time () + PATIENCE;

  if (g_mkdir_with_parents (self->root, 0700) != 0)
    return hbx_fail_errno (error, errno, _ ("cannot make the folder"));
  self->usage_fd = hbx_platform_open_or_create (path);
  if (self->usage_fd < 0)
    return hbx_fail_errno (error, errno, _ ("cannot write in that folder"));
  while ((self->lock = hbx_platform_lock (self->usage_fd, TRUE)) < 0) {
    if (errno != EAGAIN || g_get_monotonic_time () > deadline)
      return hbx_fail_errno (error, errno, _ ("cannot lock the folder"));
    g_usleep (2 * G_TIME_SPAN_MILLISECOND);
  }
  return TRUE;
}

static void
read_usage (HbxBackupStore *self)
{
  char text[USAGE_DIGITS + 1] = "";

  if (hbx_platform_read_at (self->usage_fd, text, USAGE_DIGITS, 0) != USAGE_DIGITS ||
      !g_ascii_string_to_unsigned (text, 10, 0, HBX_KEPT_BYTES, &self->usage, NULL))
    self->usage = G_MAXINT64;
}

static gboolean
write_usage (HbxBackupStore *self, guint64 usage)
{
  char text[USAGE_DIGITS + 1];

  g_snprintf (text, sizeof text, "%0*" G_GUINT64_FORMAT, USAGE_DIGITS, usage);
  return hbx_platform_rewind (self->usage_fd) &&
         hbx_platform_write_all (self->usage_fd, text, USAGE_DIGITS);
}

HbxBackupStore *
hbx_backup_store_new (const char *resolved, GError **error)
{
  g_autoptr (HbxBackupStore) self = g_new (HbxBackupStore, 1);
  g_autoptr (GError) cause = NULL;

  *self = (HbxBackupStore){ g_strdup (resolved), hbx_backups_dup_root (),
                            hbx_backups_locate (resolved), .usage_fd = -1, .lock = -1 };
  if (!take_lock (self, &cause)) {
    fail (self, cause, error);
    return NULL;
  }
  read_usage (self);
  return g_steal_pointer (&self);
}

static gboolean
discard (HbxBackupStore *self, const HbxBackup *version)
{
  if (g_unlink (version->path) != 0)
    return FALSE;
  self->usage -= MIN (self->usage, version->fingerprint.size + OVERHEAD);
  return TRUE;
}

/* A file with other names, as mod managers deploy them, could still be changed through those. */
static gboolean
try_link (HbxBackupStore *self)
{
  return hbx_platform_stamp (self->target).n_names == 1 &&
         hbx_platform_link (self->target, self->pending);
}

static gboolean
append_cb (const guint8 *data, gsize size, gpointer copy, GError **error)
{
  return hbx_platform_write_all (((HbxTemporary *) copy)->fd, data, size) ||
         hbx_fail_errno (error, errno, _ ("cannot write the file"));
}

static gboolean
make_copy (HbxBackupStore *self, GError **error)
{
  HbxFileStamp before = hbx_platform_stamp (self->target);
  g_autoptr (HbxSource) source = hbx_source_new_for_path (self->target, error);
  g_autofree char *incoming = g_build_filename (self->root, "incoming", NULL);
  g_auto (HbxTemporary) copy = HBX_TEMPORARY_INIT;

  g_mkdir (incoming, 0700);
  if (source == NULL || !hbx_temporary_create (&copy, incoming, error) ||
      !(hbx_platform_clone (self->target, copy.fd) ||
        hbx_extents_stream_whole (source, append_cb, &copy, error)) ||
      !hbx_temporary_finish (&copy, error))
    return FALSE;
  if (!hbx_platform_stamp_equal (before, hbx_platform_stamp (self->target)))
    return hbx_fingerprint_fail_changed (error);
  return hbx_temporary_rename (&copy, self->pending, error);
}

gboolean
hbx_backup_store_keep (HbxBackupStore *self, HbxFingerprint contents, GError **error)
{
  g_autoptr (GArray) versions = hbx_backups_list (self->folder);
  g_autoptr (GError) cause = NULL;
  gint64 now = g_get_real_time ();

  for (guint i = 0; i < versions->len; i++) {
    const HbxBackup *version = &g_array_index (versions, HbxBackup, i);

    /* The order must hold when the clock is set back. */
    now = MAX (now, version->replaced + 1);
    if (hbx_backup_is_live (version, self->target))
      discard (self, version);
  }
  self->pending = hbx_backups_name_version (self->folder, now, contents);

  /* Counted first, so that a process that dies leaves the count too high and never too low. */
  self->usage += contents.size + OVERHEAD;
  if (!write_usage (self, self->usage))
    hbx_fail_errno (&cause, errno, _ ("cannot write the file"));
  else if (hbx_backups_create (self->folder, self->target, &cause) &&
           (try_link (self) || make_copy (self, &cause)))
    return TRUE;
  return fail (self, cause, error);
}

static void
enforce_budget (HbxBackupStore *self)
{
  g_autoptr (GArray) versions = hbx_backups_list_all ();

  self->usage = 0;
  for (guint i = 0; i < versions->len; i++)
    self->usage += g_array_index (versions, HbxBackup, i).fingerprint.size + OVERHEAD;
  if (self->usage <= HBX_KEPT_BYTES)
    return;
  for (guint i = versions->len; i > 0 && self->usage > LOW_WATER; i--) {
    const HbxBackup *version = &g_array_index (versions, HbxBackup, i - 1);
    g_autofree char *folder = g_path_get_dirname (version->path);

    if (!g_str_equal (version->path, self->pending) && discard (self, version))
      hbx_backups_remove_if_empty (folder);
  }
}

void
hbx_backup_store_confirm (HbxBackupStore *self)
{
  g_autoptr (GArray) versions = NULL;

  if (self->pending == NULL)
    return;
  versions = hbx_backups_list (self->folder);
  for (guint i = HBX_KEPT_FOR_EACH_FILE; i < versions->len; i++)
    discard (self, &g_array_index (versions, HbxBackup, i));
  if (self->usage > HBX_KEPT_BYTES)
    enforce_budget (self);
  write_usage (self, self->usage);
  g_clear_pointer (&self->pending, g_free);
}

void
hbx_backup_store_free (HbxBackupStore *self)
{
  if (self->pending != NULL) {
    g_unlink (self->pending);
    hbx_backups_remove_if_empty (self->folder);
  }
  if (self->lock >= 0)
    g_close (self->lock, NULL);
  if (self->usage_fd >= 0)
    g_close (self->usage_fd, NULL);
  g_free (self->pending);
  g_free (self->folder);
  g_free (self->root);
  g_free (self->target);
  g_free (self);
}
