#include "hbx-backups.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"

#define KEY_LENGTH 32
#define LABEL "path"

char *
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

gboolean
hbx_backups_create (const char *folder, const char *resolved, GError **error)
{
  g_autofree char *label = g_build_filename (folder, LABEL, NULL);

  if (g_mkdir (folder, 0700) != 0 && errno != EEXIST)
    return hbx_fail_errno (error, errno, _ ("cannot make the folder"));
  return hbx_platform_stamp (label).size == strlen (resolved) ||
         g_file_set_contents_full (label, resolved, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

char *
hbx_backups_dup_owner (const char *folder)
{
  g_autofree char *label = g_build_filename (folder, LABEL, NULL);
  g_autofree char *path = NULL;

  return g_filename_display_name (g_file_get_contents (label, &path, NULL, NULL) ? path : folder);
}

void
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

static int
compare_age (gconstpointer a, gconstpointer b)
{
  const HbxBackup *first = a, *second = b;

  return (first->replaced < second->replaced) - (first->replaced > second->replaced);
}

GArray *
hbx_backups_list (const char *folder)
{
  GArray *versions = hbx_array_new (sizeof (HbxBackup), clear_version);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  HbxBackup version;
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL) {
    if (parse_name (name, &version)) {
      version.path = g_build_filename (folder, name, NULL);
      g_array_append_val (versions, version);
    }
  }
  g_array_sort (versions, compare_age);
  return versions;
}

GPtrArray *
hbx_backups_list_folders (void)
{
  g_autofree char *root = hbx_backups_dup_root ();
  g_autoptr (GDir) listing = g_dir_open (root, 0, NULL);
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    if (strlen (name) == KEY_LENGTH)
      g_ptr_array_add (folders, g_build_filename (root, name, NULL));
  return folders;
}

gboolean
hbx_backup_is_live (const HbxBackup *version, const char *path)
{
  HbxFileStamp kept = hbx_platform_stamp (version->path), live = hbx_platform_stamp (path);

  return kept.n_names > 1 && kept.device == live.device && kept.inode == live.inode;
}
