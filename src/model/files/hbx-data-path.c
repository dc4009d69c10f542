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

  if (g_str_is_ascii (name) || !g_utf8_validate (name, -1, NULL))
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

struct _HbxFolderIndex {
  GMutex mutex;
  GHashTable *folders; /* by path, a table from each folded name to its first Name */
};

typedef struct Name {
  struct Name *next; /* another spelling */
  gboolean is_folder;
  char text[];
} Name;

static void
free_names (gpointer data)
{
  for (Name *name = data, *next; name != NULL; name = next) {
    next = name->next;
    g_free (name);
  }
}

HbxFolderIndex *
hbx_folder_index_new (void)
{
  HbxFolderIndex *self = g_new (HbxFolderIndex, 1);

  g_mutex_init (&self->mutex);
  self->folders =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  return self;
}

void
hbx_folder_index_free (HbxFolderIndex *self)
{
  g_hash_table_unref (self->folders);
  g_mutex_clear (&self->mutex);
  g_free (self);
}

static void
add_name (GHashTable *names, const char *text, gboolean is_folder)
{
  g_autofree char *folded = hbx_data_name_fold (text);
  Name *name = g_malloc0 (sizeof *name + strlen (text) + 1);
  Name *last = g_hash_table_lookup (names, folded);

  name->is_folder = is_folder;
  memcpy (name->text, text, strlen (text) + 1);
  while (last != NULL && last->next != NULL)
    last = last->next;
  if (last != NULL)
    last->next = name;
  else
    g_hash_table_insert (names, g_steal_pointer (&folded), name);
}

static GHashTable *
get_names (HbxFolderIndex *self, const char *folder)
{
  GHashTable *names = g_hash_table_lookup (self->folders, folder);
  g_autoptr (GArray) entries = NULL;

  if (names != NULL)
    return names;
  names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_names);
  g_hash_table_insert (self->folders, g_strdup (folder), names);
  entries = hbx_platform_list_folder (folder);
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    add_name (names, g_array_index (entries, HbxFolderEntry, i).name,
              g_array_index (entries, HbxFolderEntry, i).is_folder);
  return names;
}

/* The existing path that follows the most of @parts, and how many that is. */
static char *
follow (HbxFolderIndex *self, const char *folder, GStrv parts, guint *depth, guint *tried)
{
  g_autofree char *folded =
      parts[0] != NULL && ++*tried <= MAX_FOLDERS_TRIED ? hbx_data_name_fold (parts[0]) : NULL;
  const Name *name = folded != NULL ? g_hash_table_lookup (get_names (self, folder), folded) : NULL;
  char *best = g_strdup (folder);

  for (*depth = 0; name != NULL; name = name->next) {
    g_autofree char *path = NULL;
    g_autofree char *found = NULL;
    guint below;

    if (name->is_folder != (parts[1] != NULL))
      continue;
    path = g_build_filename (folder, name->text, NULL);
    found = follow (self, path, parts + 1, &below, tried);
    /* Among equals the exact spelling wins. */
    if (below + 1 > *depth || (below + 1 == *depth && g_str_equal (name->text, parts[0]))) {
      g_free (best);
      best = g_steal_pointer (&found);
      *depth = below + 1;
    }
  }
  return best;
}

char *
hbx_folder_index_find (HbxFolderIndex *self, const char *folder, const char *relative)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->mutex);
  g_auto (GStrv) parts = split (relative);
  guint count = g_strv_length (parts), depth = 0;
  g_autofree char *found =
      count > 0 && count <= MAX_PARTS ? follow (self, folder, parts, &depth, &(guint){ 0 }) : NULL;

  return depth == count ? g_steal_pointer (&found) : NULL;
}

char *
hbx_folder_index_place (HbxFolderIndex *self, const char *folder, const char *relative,
                        GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->mutex);
  g_auto (GStrv) parts = split (relative);
  guint depth;
  char *path;

  if (!hbx_data_path_is_safe (relative)) {
    hbx_fail (error, HBX_ERROR_VALUE, _ ("the name “%s” could lead out of the folder"), relative);
    return NULL;
  }
  path = follow (self, folder, parts, &depth, &(guint){ 0 });
  for (GStrv part = parts + depth; *part != NULL; part++) {
    g_autofree char *parent = path;

    if (part[1] != NULL)
      add_name (get_names (self, parent), *part, TRUE);
    path = g_build_filename (parent, *part, NULL);
  }
  return path;
}

char *
hbx_data_path_prepare (const char *folder, const char *relative, GError **error)
{
  g_autoptr (HbxFolderIndex) index = hbx_folder_index_new ();
  g_autofree char *path = hbx_folder_index_place (index, folder, relative, error);
  g_autofree char *parent = path != NULL ? g_path_get_dirname (path) : NULL;

  if (parent != NULL && g_mkdir_with_parents (parent, 0777) != 0) {
    hbx_fail_errno (error, errno, _ ("cannot make the folder"));
    return NULL;
  }
  return g_steal_pointer (&path);
}

static void
glob_parts (const char *folder, GStrv parts, GPtrArray *found, guint *tried)
{
  g_autoptr (GArray) entries =
      *parts != NULL && ++*tried <= MAX_FOLDERS_TRIED ? hbx_platform_list_folder (folder) : NULL;

  if (*parts == NULL)
    g_ptr_array_add (found, g_strdup (folder));
  if (entries != NULL)
    g_array_sort (entries, hbx_folder_entry_compare);
  for (guint i = 0; entries != NULL && i < entries->len; i++) {
    const HbxFolderEntry *entry = &g_array_index (entries, HbxFolderEntry, i);

    if ((entry->is_folder || parts[1] == NULL) &&
        (g_str_equal (*parts, "*") || hbx_data_name_equal (entry->name, *parts))) {
      g_autofree char *below = g_build_filename (folder, entry->name, NULL);

      glob_parts (below, parts + 1, found, tried);
    }
  }
}

void
hbx_data_path_glob (const char *folder, const char *pattern, GPtrArray *found)
{
  g_auto (GStrv) parts = split (pattern);

  glob_parts (folder, parts, found, &(guint){ 0 });
}

char *
hbx_data_path_locate (const char *folder, const char *pattern)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *exact = folder != NULL ? g_build_filename (folder, pattern, NULL) : NULL;
  guint index = 0;

  if (folder != NULL)
    hbx_data_path_glob (folder, pattern, found);
  if (!g_ptr_array_find_with_equal_func (found, exact, g_str_equal, &index))
    index = 0;
  return found->len > 0 ? g_ptr_array_steal_index (found, index) : NULL;
}

gboolean
hbx_paths_are_same (const char *a, const char *b)
{
  g_autofree char *first = hbx_platform_resolve (a);
  g_autofree char *second = hbx_platform_resolve (b);

  return first != NULL && g_strcmp0 (first, second) == 0;
}

GStrv
hbx_data_folders_resolve (const GPtrArray *paths)
{
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *resolved = g_file_test (paths->pdata[i], G_FILE_TEST_IS_DIR)
                                    ? hbx_platform_resolve (paths->pdata[i])
                                    : NULL;

    if (resolved != NULL && !g_ptr_array_find_with_equal_func (found, resolved, g_str_equal, NULL))
      g_ptr_array_add (found, g_steal_pointer (&resolved));
  }
  g_ptr_array_add (found, NULL);
  return (GStrv) g_ptr_array_free (found, FALSE);
}
