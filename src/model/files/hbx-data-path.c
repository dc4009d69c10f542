#include "hbx-data-path.h"

#include <errno.h>

#include "hbx-error.h"
#include "hbx-platform.h"

#define MAX_PARTS 64
/* Links whose names differ only in case can double the ways at every level. */
#define MAX_FOLDERS_TRIED 1024

/* Letter by letter, as Windows compares names: casefolding would make "ß" the same as "ss". */
char *
hbx_data_name_fold (const char *name)
{
  GString *folded;

  if (!g_utf8_validate (name, -1, NULL))
    return g_ascii_strup (name, -1);
  folded = g_string_new (NULL);
  for (; *name != '\0'; name = g_utf8_next_char (name))
    g_string_append_unichar (folded, g_unichar_toupper (g_utf8_get_char (name)));
  return g_string_free (folded, FALSE);
}

gboolean
hbx_data_name_equal (const char *a, const char *b)
{
  g_autofree char *folded_a = NULL;
  g_autofree char *folded_b = NULL;

  if (g_str_is_ascii (a) || g_str_is_ascii (b))
    return g_ascii_strcasecmp (a, b) == 0;
  folded_a = hbx_data_name_fold (a);
  folded_b = hbx_data_name_fold (b);
  return g_str_equal (folded_a, folded_b);
}

/* Without the empty parts and "." that doubled and leading slashes give. */
static GStrv
split (const char *relative)
{
  g_auto (GStrv) parts = g_strsplit_set (relative, "/\\", -1);
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();

  for (GStrv part = parts; *part != NULL; part++)
    if (**part != '\0' && !g_str_equal (*part, "."))
      g_strv_builder_add (kept, *part);
  return g_strv_builder_end (kept);
}

char *
hbx_data_path_normalize (const char *relative)
{
  g_auto (GStrv) parts = split (relative);

  return g_strjoinv ("/", parts);
}

char *
hbx_data_path_fold (const char *relative)
{
  g_autofree char *normal = hbx_data_path_normalize (relative);

  return hbx_data_name_fold (normal);
}

/* On Windows these are devices in every folder, whatever their extension. */
static gboolean
is_device (const char *name)
{
  static const char *const devices[] = { "con", "prn", "aux", "nul", "conin$", "conout$", NULL };
  static const char *const ports[] = { "1", "2", "3", "4", "5", "6", "7",
                                       "8", "9", "¹", "²", "³", NULL };
  g_autofree char *stem = g_strchomp (g_ascii_strdown (name, (gssize) strcspn (name, ".")));

  return g_strv_contains (devices, stem) ||
         ((g_str_has_prefix (stem, "com") || g_str_has_prefix (stem, "lpt")) &&
          g_strv_contains (ports, stem + 3));
}

gboolean
hbx_data_path_is_safe (const char *relative)
{
  g_auto (GStrv) parts = split (relative);

  /* Windows drops dots and spaces from the end of a name, and a colon is a drive or a stream. */
  for (GStrv part = parts; *part != NULL; part++)
    if ((*part)[strspn (*part, ". ")] == '\0' || strchr (*part, ':') != NULL || is_device (*part))
      return FALSE;
  return parts[0] != NULL && g_strv_length (parts) <= MAX_PARTS && *relative != '/' &&
         *relative != '\\';
}

/* The existing path that follows the most of @parts, and how many that is. */
static char *
follow (const char *folder, GStrv parts, guint *depth, guint *tried)
{
  g_autoptr (GArray) entries =
      parts[0] != NULL && ++*tried <= MAX_FOLDERS_TRIED ? hbx_platform_list_folder (folder) : NULL;
  char *best = g_strdup (folder);

  *depth = 0;
  for (guint i = 0; entries != NULL && i < entries->len; i++) {
    const HbxFolderEntry *entry = &g_array_index (entries, HbxFolderEntry, i);
    g_autofree char *path = NULL;
    g_autofree char *found = NULL;
    guint below;

    if (entry->is_folder != (parts[1] != NULL) || !hbx_data_name_equal (entry->name, parts[0]))
      continue;
    path = g_build_filename (folder, entry->name, NULL);
    found = follow (path, parts + 1, &below, tried);
    /* Among equals the exact spelling wins. */
    if (below + 1 > *depth || (below + 1 == *depth && g_str_equal (entry->name, parts[0]))) {
      g_free (best);
      best = g_steal_pointer (&found);
      *depth = below + 1;
    }
  }
  return best;
}

char *
hbx_data_path_find (const char *folder, const char *relative)
{
  g_auto (GStrv) parts = split (relative);
  guint count = g_strv_length (parts), depth = 0;
  g_autofree char *found =
      count > 0 && count <= MAX_PARTS ? follow (folder, parts, &depth, &(guint){ 0 }) : NULL;

  return depth == count ? g_steal_pointer (&found) : NULL;
}

char *
hbx_data_path_prepare (const char *folder, const char *relative, GError **error)
{
  g_auto (GStrv) parts = split (relative);
  g_autofree char *existing = NULL;
  g_autofree char *rest = NULL;
  g_autofree char *path = NULL;
  g_autofree char *parent = NULL;
  guint depth;

  if (!hbx_data_path_is_safe (relative)) {
    hbx_fail (error, HBX_ERROR_VALUE, _ ("the name “%s” could lead out of the folder"), relative);
    return NULL;
  }
  existing = follow (folder, parts, &depth, &(guint){ 0 });
  rest = g_build_filenamev (parts + depth);
  path = g_build_filename (existing, rest, NULL);
  parent = g_path_get_dirname (path);
  if (g_mkdir_with_parents (parent, 0777) != 0) {
    hbx_fail_errno (error, errno, _ ("cannot make the folder"));
    return NULL;
  }
  return g_steal_pointer (&path);
}
