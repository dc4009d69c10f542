#include "hbx-shelf.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-platform.h"

#define KEY_LENGTH 32
#define LABEL "path"

char *
hbx_shelf_dup_root (void)
{
  return g_build_filename (g_get_user_state_dir (), "hitbox", "versions", "1", NULL);
}

char *
hbx_shelf_locate (const char *resolved)
{
  g_autofree char *root = hbx_shelf_dup_root ();
  g_autofree char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, resolved, -1);

  key[KEY_LENGTH] = '\0';
  return g_build_filename (root, key, NULL);
}

gboolean
hbx_shelf_create (const char *shelf, const char *resolved, GError **error)
{
  g_autofree char *label = g_build_filename (shelf, LABEL, NULL);

  if (g_mkdir (shelf, 0700) != 0 && errno != EEXIST)
    return hbx_fail_errno (error, errno, _ ("cannot make the folder"));
  return hbx_platform_stamp (label).size == strlen (resolved) ||
         g_file_set_contents_full (label, resolved, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

void
hbx_shelf_remove_if_empty (const char *shelf)
{
  g_autoptr (GArray) versions = hbx_shelf_list (shelf);
  g_autofree char *label = g_build_filename (shelf, LABEL, NULL);

  if (versions->len == 0) {
    g_unlink (label);
    g_rmdir (shelf);
  }
}

char *
hbx_shelf_name_version (const char *shelf, gint64 replaced, HbxFingerprint fingerprint)
{
  return g_strdup_printf ("%s" G_DIR_SEPARATOR_S "%" G_GINT64_FORMAT "-%" G_GUINT64_FORMAT
                          "-%08x.kept",
                          shelf, replaced, fingerprint.size, fingerprint.crc);
}

static gboolean
parse_name (const char *name, HbxKeptVersion *version)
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
  g_free (((HbxKeptVersion *) version)->path);
}

static GArray *
versions_new (void)
{
  GArray *versions = g_array_new (FALSE, FALSE, sizeof (HbxKeptVersion));

  g_array_set_clear_func (versions, clear_version);
  return versions;
}

static void
add_versions (GArray *versions, const char *shelf)
{
  g_autoptr (GDir) listing = g_dir_open (shelf, 0, NULL);
  HbxKeptVersion version;
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL) {
    if (parse_name (name, &version)) {
      version.path = g_build_filename (shelf, name, NULL);
      g_array_append_val (versions, version);
    }
  }
}

static int
compare_age (gconstpointer a, gconstpointer b)
{
  const HbxKeptVersion *first = a, *second = b;

  return (first->replaced < second->replaced) - (first->replaced > second->replaced);
}

GArray *
hbx_shelf_list (const char *shelf)
{
  GArray *versions = versions_new ();

  add_versions (versions, shelf);
  g_array_sort (versions, compare_age);
  return versions;
}

GArray *
hbx_shelf_list_all (void)
{
  g_autofree char *root = hbx_shelf_dup_root ();
  g_autoptr (GDir) listing = g_dir_open (root, 0, NULL);
  GArray *versions = versions_new ();
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL) {
    g_autofree char *shelf = g_build_filename (root, name, NULL);

    if (strlen (name) == KEY_LENGTH)
      add_versions (versions, shelf);
  }
  g_array_sort (versions, compare_age);
  return versions;
}

gboolean
hbx_kept_version_is_live (const HbxKeptVersion *version, const char *path)
{
  HbxFileStamp kept = hbx_platform_stamp (version->path), live = hbx_platform_stamp (path);

  return kept.n_names > 1 && kept.device == live.device && kept.inode == live.inode;
}
