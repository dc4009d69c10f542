#include "hbx-inputs.h"

#include <errno.h>
#include <string.h>

#include "hbx-error.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"

#define MAX_DEPTH 63

typedef struct {
  GArray *inputs;
  GHashTable *entered; /* resolved paths of folders */
  GCancellable *cancellable;
} Search;

void
hbx_input_clear (HbxInput *self)
{
  g_clear_pointer (&self->path, g_free);
  g_clear_error (&self->error);
  g_clear_pointer (&self->archive, hbx_archive_unref);
  g_clear_pointer (&self->hidden, g_ptr_array_unref);
}

static void
set_paths (HbxInput *self, const char *path, const char *relative)
{
  *self = (HbxInput){ g_strdup (path) };
  self->relative = self->path + strlen (path) - MIN (strlen (relative), strlen (path));
}

void
hbx_input_copy (HbxInput *self, const HbxInput *from)
{
  set_paths (self, from->path, from->relative);
  self->named = from->named;
  self->error = from->error != NULL ? g_error_copy (from->error) : NULL;
  self->archive = from->archive != NULL ? hbx_archive_ref (from->archive) : NULL;
  self->member = from->member;
  self->provider = from->provider;
  self->hidden = from->hidden != NULL ? g_ptr_array_ref (from->hidden) : NULL;
  self->probable = from->probable;
}

void
hbx_input_init_listed (HbxInput *self, const char *path, HbxArchive *archive, guint member)
{
  const char *name = hbx_archive_get_name (archive, member);
  g_autofree char *whole = g_strconcat (path, "/", name, NULL);

  set_paths (self, whole, name);
  self->archive = hbx_archive_ref (archive);
  self->member = member;
}

void
hbx_input_init_member (HbxInput *self, const char *archive, const char *name)
{
  g_autofree char *path = g_strconcat (archive, "/", name, NULL);
  int member;

  set_paths (self, path, name);
  self->named = TRUE;
  self->archive = hbx_archive_open (archive, &self->error);
  member = self->archive != NULL ? hbx_archive_find (self->archive, name) : 0;
  if (member < 0)
    hbx_fail_errno (&self->error, ENOENT, _ ("the archive has no such file"));
  self->member = MAX (member, 0);
}

/* Looks for an archive along a path that does not exist. */
static gboolean
init_if_member (HbxInput *self, const char *path)
{
  for (const char *end = path + 1; *end != '\0'; end++) {
    g_autofree char *start = G_IS_DIR_SEPARATOR (*end) ? g_strndup (path, end - path) : NULL;

    if (start != NULL && hbx_file_kind_of_path (start) == HBX_FILE_ARCHIVE) {
      hbx_input_init_member (self, start, end + 1);
      return TRUE;
    }
  }
  return FALSE;
}

void
hbx_input_init (HbxInput *self, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  if (*path != '\0' && !g_file_test (path, G_FILE_TEST_EXISTS) && init_if_member (self, path))
    return;
  set_paths (self, path, name);
  self->named = TRUE;
}

static HbxInput *
add_input (GArray *inputs, const char *path, const char *relative)
{
  HbxInput input;

  set_paths (&input, path, relative);
  g_array_append_val (inputs, input);
  return &g_array_index (inputs, HbxInput, inputs->len - 1);
}

static void
search_archive (GArray *inputs, const char *path)
{
  GError *error = NULL;
  g_autoptr (HbxArchive) archive = hbx_archive_open (path, &error);

  if (archive == NULL || !hbx_archive_check_sharing (archive, HBX_FILE_MESH, &error)) {
    add_input (inputs, path, "")->error = error;
    return;
  }
  for (guint i = 0; i < hbx_archive_get_n_members (archive); i++) {
    HbxInput input;

    if (hbx_file_kind_from_name (hbx_archive_get_name (archive, i)) != HBX_FILE_MESH)
      continue;
    hbx_input_init_listed (&input, path, archive, i);
    g_array_append_val (inputs, input);
  }
}

static void search_folder (Search *search, const char *folder, const char *relative, int depth);

/* No other thread works yet, so the folder's part of the paths is put together only once. */
static void
search_entries (Search *search, const char *folder, const char *relative, int depth,
                const GArray *entries)
{
  g_autofree char *itself = g_build_filename (folder, ".", NULL);
  g_autoptr (GString) path = g_string_new (itself);
  gsize name_start = path->len - 1;
  gsize relative_start = depth > 0 ? strlen (folder) - strlen (relative) : name_start;

  for (guint i = 0; i < entries->len; i++) {
    const HbxFolderEntry *entry = &g_array_index (entries, HbxFolderEntry, i);
    HbxFileKind kind = hbx_file_kind_from_name (entry->name);

    g_string_append (g_string_truncate (path, name_start), entry->name);
    if (entry->is_folder)
      search_folder (search, path->str, path->str + relative_start, depth + 1);
    else if (kind == HBX_FILE_MESH || kind == HBX_FILE_PLUGIN)
      add_input (search->inputs, path->str, path->str + relative_start);
  }
}

static void
search_folder (Search *search, const char *folder, const char *relative, int depth)
{
  g_autoptr (GArray) entries = NULL;
  char *resolved = hbx_platform_resolve (folder);

  if ((resolved != NULL && !g_hash_table_add (search->entered, resolved)) ||
      g_cancellable_is_cancelled (search->cancellable))
    return;
  if (depth > MAX_DEPTH) {
    hbx_fail (&add_input (search->inputs, folder, relative)->error, HBX_ERROR_LIMIT,
              _ ("folders are nested deeper than the limit of %d"), MAX_DEPTH);
    return;
  }
  entries = hbx_platform_list_folder (folder);
  if (entries == NULL) {
    int cause = errno;

    hbx_fail_errno (&add_input (search->inputs, folder, relative)->error, cause,
                    _ ("cannot search the folder"));
    return;
  }

  g_array_sort (entries, hbx_folder_entry_compare);
  search_entries (search, folder, relative, depth, entries);
}

GArray *
hbx_inputs_collect (const char *const *paths, GCancellable *cancellable)
{
  GArray *inputs = hbx_array_new (sizeof (HbxInput), (GDestroyNotify) hbx_input_clear);

  for (; *paths != NULL; paths++) {
    if (g_file_test (*paths, G_FILE_TEST_IS_DIR)) {
      g_autoptr (GHashTable) entered =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

      search_folder (&(Search){ inputs, entered, cancellable }, *paths, "", 0);
    } else if (hbx_file_kind_of_path (*paths) == HBX_FILE_ARCHIVE) {
      search_archive (inputs, *paths);
    } else {
      g_array_set_size (inputs, inputs->len + 1);
      hbx_input_init (&g_array_index (inputs, HbxInput, inputs->len - 1), *paths);
    }
  }
  return inputs;
}

char *
hbx_input_dup_root (const HbxInput *self)
{
  gsize length = self->relative - self->path;

  return g_strndup (self->path, length > 1 && G_IS_DIR_SEPARATOR (self->path[length - 1]) &&
                                        *self->relative != '\0'
                                    ? length - 1
                                    : length);
}

char *
hbx_input_describe_provider (const HbxInput *self)
{
  if (self->probable)
    return g_strdup_printf (_ ("%s (probable)"), self->provider);
  return g_strdup (self->provider != NULL ? self->provider : "");
}

char *
hbx_input_describe_hidden (const HbxInput *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; self->hidden != NULL && i < self->hidden->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", (const char *) self->hidden->pdata[i]);
  return g_string_free (text, FALSE);
}

HbxSource *
hbx_input_open (const HbxInput *self, GError **error)
{
  if (self->error == NULL)
    return self->archive != NULL ? hbx_archive_open_member (self->archive, self->member, error)
                                 : hbx_source_new_for_path (self->path, error);
  g_propagate_error (error, g_error_copy (self->error));
  return NULL;
}

gboolean
hbx_input_is_passed_over (const HbxInput *self, const GError *error)
{
  return !self->named && g_error_matches (error, HBX_ERROR, HBX_ERROR_IRRELEVANT);
}
