#include "hbx-data-tree.h"

#include "hbx-data-path.h"
#include "hbx-error.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"

typedef struct {
  const char *name; /* interned */
  char *path;
  HbxArchive *archive; /* These three are an archive's, and are set when it is first needed. */
  GError *error;
  gsize tried;
} Provider;

struct _HbxDataTree {
  HbxPrecedence precedence;
  GStrv hidden_suffixes, hidden_folders; /* folded */
  GArray *folders, *archives;            /* Provider */
  GHashTable *paths;                     /* of those folders */
  GHashTable *top;                       /* HbxTopFile, by folded name */
  GHashTable *branches; /* by the folded name of a top folder, the index of each that has one */
  GHashTable *places;   /* by folded name, one more than a plugin's place */
  HbxLayerTable *layers;
  HbxFolderIndex *index;
};

static void
clear_provider (gpointer data)
{
  Provider *provider = data;

  g_free (provider->path);
  g_clear_pointer (&provider->archive, hbx_archive_unref);
  g_clear_error (&provider->error);
}

static void
top_file_free (gpointer file)
{
  g_free (((HbxTopFile *) file)->path);
  g_free (file);
}

static GStrv
fold_all (const char *const *names)
{
  g_autoptr (GStrvBuilder) folded = g_strv_builder_new ();

  for (; names != NULL && *names != NULL; names++) {
    g_autofree char *name = hbx_data_name_fold (*names);

    if (*name != '\0')
      g_strv_builder_add (folded, name);
  }
  return g_strv_builder_end (folded);
}

HbxDataTree *
hbx_data_tree_new (HbxPrecedence precedence, const char *const *hidden_suffixes,
                   const char *const *hidden_folders)
{
  HbxDataTree *self = g_atomic_rc_box_new (HbxDataTree);

  *self = (HbxDataTree){
    precedence,
    fold_all (hidden_suffixes),
    fold_all (hidden_folders),
    hbx_array_new (sizeof (Provider), clear_provider),
    hbx_array_new (sizeof (Provider), clear_provider),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, top_file_free),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .index = hbx_folder_index_new (),
  };
  return self;
}

static void
clear_tree (gpointer data)
{
  HbxDataTree *self = data;

  g_strfreev (self->hidden_suffixes);
  g_strfreev (self->hidden_folders);
  g_array_unref (self->folders);
  g_array_unref (self->archives);
  g_hash_table_unref (self->paths);
  g_hash_table_unref (self->top);
  g_hash_table_unref (self->branches);
  g_hash_table_unref (self->places);
  g_clear_pointer (&self->layers, hbx_layer_table_unref);
  hbx_folder_index_free (self->index);
}

HBX_DEFINE_SHARED (HbxDataTree, hbx_data_tree, clear_tree)

/* @key is as hbx_data_path_fold() gives it. */
static gboolean
is_hidden (const HbxDataTree *self, const char *key)
{
  g_auto (GStrv) parts = g_strsplit (key, "/", -1);

  for (GStrv part = parts; *part != NULL; part++) {
    if (part[1] != NULL && g_strv_contains ((const char *const *) self->hidden_folders, *part))
      return TRUE;
    for (GStrv suffix = self->hidden_suffixes; *suffix != NULL; suffix++)
      if (g_str_has_suffix (*part, *suffix))
        return TRUE;
  }
  return FALSE;
}

static void
add_top_entry (HbxDataTree *self, const Provider *folder, const HbxFolderEntry *entry)
{
  g_autofree char *key = hbx_data_name_fold (entry->name);
  guint index = self->folders->len - 1;

  if (entry->is_folder) {
    if (!g_hash_table_contains (self->branches, key))
      g_hash_table_insert (self->branches, g_strdup (key),
                           g_array_new (FALSE, FALSE, sizeof index));
    g_array_append_val (g_hash_table_lookup (self->branches, key), index);
  } else if (!g_hash_table_contains (self->top, key) && !is_hidden (self, key)) {
    char *path = g_build_filename (folder->path, entry->name, NULL);
    HbxTopFile file = { path, path + strlen (path) - strlen (entry->name), folder->name };

    g_hash_table_insert (self->top, g_steal_pointer (&key), g_memdup2 (&file, sizeof file));
  }
}

void
hbx_data_tree_add_folder (HbxDataTree *self, const char *name, const char *path)
{
  Provider folder = { g_intern_string (name), g_canonicalize_filename (path, NULL) };
  g_autoptr (GArray) entries = hbx_platform_list_folder (path);

  g_array_append_val (self->folders, folder);
  g_hash_table_add (self->paths, g_strdup (folder.path));
  if (entries != NULL)
    g_array_sort (entries, hbx_folder_entry_compare);
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    add_top_entry (self, &folder, &g_array_index (entries, HbxFolderEntry, i));
}

void
hbx_data_tree_add_archive (HbxDataTree *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  g_array_append_vals (self->archives, &(Provider){ g_intern_string (name), g_strdup (path) }, 1);
}

void
hbx_data_tree_add_plugin (HbxDataTree *self, const char *name)
{
  g_hash_table_insert (self->places, hbx_data_name_fold (name),
                       GUINT_TO_POINTER (g_hash_table_size (self->places) + 1));
}

void
hbx_data_tree_set_layers (HbxDataTree *self, HbxLayerTable *layers)
{
  self->layers = layers->layers->len > 0 ? hbx_layer_table_ref (layers) : NULL;
}

const HbxTopFile *
hbx_data_tree_find_top (const HbxDataTree *self, const char *name)
{
  g_autofree char *key = hbx_data_name_fold (name);

  return g_hash_table_lookup (self->top, key);
}

static int
compare_top_files (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp ((*(const HbxTopFile *const *) a)->name,
                             (*(const HbxTopFile *const *) b)->name);
}

GPtrArray *
hbx_data_tree_list_top (const HbxDataTree *self, HbxFileKind kind)
{
  GPtrArray *files = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer file;

  g_hash_table_iter_init (&iter, self->top);
  while (g_hash_table_iter_next (&iter, NULL, &file))
    if (hbx_file_kind_from_name (((HbxTopFile *) file)->name) == kind)
      g_ptr_array_add (files, file);
  g_ptr_array_sort (files, compare_top_files);
  return files;
}

GStrv
hbx_data_tree_dup_archives (const HbxDataTree *self)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; i < self->archives->len; i++)
    g_strv_builder_add (paths, g_array_index (self->archives, Provider, i).path);
  return g_strv_builder_end (paths);
}

int
hbx_data_tree_get_place (const HbxDataTree *self, const char *name)
{
  g_autofree char *key = self != NULL && name != NULL ? hbx_data_name_fold (name) : NULL;

  return key != NULL ? GPOINTER_TO_INT (g_hash_table_lookup (self->places, key)) - 1 : -1;
}

HbxLayerTable *
hbx_data_tree_get_layers (const HbxDataTree *self)
{
  return self != NULL ? self->layers : NULL;
}

gboolean
hbx_data_tree_holds (const HbxDataTree *self, const char *path)
{
  g_autofree char *whole = self != NULL ? g_canonicalize_filename (path, NULL) : NULL;

  for (gsize end = whole != NULL ? strlen (whole) : 0; end > 0; end--) {
    if (whole[end] != '\0' && !G_IS_DIR_SEPARATOR (whole[end]))
      continue;
    whole[end] = '\0';
    if (g_hash_table_contains (self->paths, whole))
      return TRUE;
  }
  return FALSE;
}

/* Which copy wins */

static Provider *
open_archive (HbxDataTree *self, guint index)
{
  Provider *provider = &g_array_index (self->archives, Provider, index);

  if (g_once_init_enter (&provider->tried)) {
    provider->archive = hbx_archive_open (provider->path, &provider->error);
    if (provider->archive != NULL &&
        !hbx_archive_check_sharing (provider->archive, HBX_FILE_MESH, &provider->error))
      g_clear_pointer (&provider->archive, hbx_archive_unref);
    g_once_init_leave (&provider->tried, 1);
  }
  return provider;
}

static gboolean
beats_loose (const HbxDataTree *self, const Provider *archive, const HbxInput *loose)
{
  return self->precedence == HBX_PRECEDENCE_IF_NEWER && loose->archive == NULL &&
         hbx_platform_stamp (loose->path).modified <= hbx_platform_stamp (archive->path).modified;
}

gboolean
hbx_data_tree_find (HbxDataTree *self, const char *relative, HbxInput *input)
{
  g_autofree char *key = hbx_data_path_fold (relative);
  g_autofree char *first = g_strndup (key, strcspn (key, "/"));
  const GArray *holders =
      is_hidden (self, key) ? NULL : g_hash_table_lookup (self->branches, first);
  const HbxTopFile *top = g_hash_table_lookup (self->top, key);

  *input = (HbxInput){ top != NULL ? g_strdup (top->path) : NULL };
  for (guint i = 0; input->path == NULL && holders != NULL && i < holders->len; i++)
    input->path = hbx_folder_index_find (
        self->index,
        g_array_index (self->folders, Provider, g_array_index (holders, guint, i)).path, relative);
  if (top != NULL || (input->path != NULL && self->precedence != HBX_PRECEDENCE_IF_NEWER))
    return TRUE;
  for (guint i = 0; i < self->archives->len; i++) {
    const Provider *provider = open_archive (self, i);
    int member = provider->archive != NULL ? hbx_archive_find (provider->archive, relative) : -1;

    if (member < 0)
      continue;
    if (input->path == NULL || beats_loose (self, provider, input)) {
      hbx_input_clear (input);
      hbx_input_init_listed (input, provider->path, provider->archive, member);
    }
    break;
  }
  return input->path != NULL;
}

typedef struct {
  HbxDataTree *tree;
  const char *relative;
  char *prefix;        /* that, folded */
  GHashTable *winners; /* HbxInput, by folded path */
  GArray *inputs;      /* the result, to which what cannot be searched goes at once */
  GCancellable *cancellable;
} Search;

/* Takes @copy. Copies come in order of precedence, but for a loose file that is too old. */
static void
add_copy (Search *search, const Provider *provider, const char *key, HbxInput *copy)
{
  HbxInput *winner = g_hash_table_lookup (search->winners, key);
  g_auto (HbxInput) loser = *copy;
  GPtrArray *hidden;

  loser.provider = provider->name;
  loser.named = g_str_equal (key, search->prefix);
  if (winner == NULL) {
    g_hash_table_insert (search->winners, g_strdup (key), g_memdup2 (&loser, sizeof loser));
    loser = (HbxInput){ 0 };
    return;
  }
  hidden = winner->hidden != NULL ? g_steal_pointer (&winner->hidden) : g_ptr_array_new ();
  if (copy->archive != NULL && !winner->probable && beats_loose (search->tree, provider, winner)) {
    HbxInput loose = *winner;

    *winner = loser;
    loser = loose;
    g_ptr_array_insert (hidden, 0, (gpointer) loser.provider);
  } else {
    g_ptr_array_add (hidden, (gpointer) loser.provider);
  }
  winner->hidden = hidden;
  winner->probable |= copy->archive != NULL && search->tree->precedence != HBX_PRECEDENCE_CERTAIN;
}

static void
search_folder (Search *search, const Provider *folder)
{
  g_autoptr (GPtrArray) starts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GArray) found = NULL;

  hbx_data_path_glob (folder->path, search->relative, starts);
  if (starts->len == 0 || !g_file_test (folder->path, G_FILE_TEST_IS_DIR))
    return;
  found = hbx_inputs_collect ((const char *const *) starts->pdata, search->cancellable);
  for (guint i = 0; i < found->len; i++) {
    HbxInput copy = g_array_index (found, HbxInput, i);
    g_autofree char *key = NULL;

    copy.relative = copy.path + strlen (folder->path);
    copy.relative += G_IS_DIR_SEPARATOR (*copy.relative);
    key = hbx_data_path_fold (copy.relative);
    if (is_hidden (search->tree, key))
      continue;
    g_array_index (found, HbxInput, i) = (HbxInput){ 0 };
    if (copy.error != NULL)
      g_array_append_val (search->inputs, copy);
    else
      add_copy (search, folder, key, &copy);
  }
}

static void
add_failure (Search *search, const char *path, GError *error)
{
  HbxInput failure = { g_strdup (path), .error = error };

  failure.relative = failure.path + strlen (path);
  g_array_append_val (search->inputs, failure);
}

static void
search_archive (Search *search, const Provider *provider)
{
  gsize length = strlen (search->prefix);

  if (provider->archive == NULL) {
    add_failure (search, provider->path, g_error_copy (provider->error));
    return;
  }
  for (guint i = 0; i < hbx_archive_get_n_members (provider->archive); i++) {
    const char *name = hbx_archive_get_name (provider->archive, i);
    g_autofree char *key =
        hbx_file_kind_from_name (name) == HBX_FILE_MESH ? hbx_data_path_fold (name) : NULL;
    HbxInput copy;

    if (key == NULL || !g_str_has_prefix (key, search->prefix) ||
        (length > 0 && key[length] != '\0' && key[length] != '/'))
      continue;
    hbx_input_init_listed (&copy, provider->path, provider->archive, i);
    add_copy (search, provider, key, &copy);
  }
}

static void
collect (HbxDataTree *self, const char *relative, GArray *inputs, GCancellable *cancellable)
{
  g_autoptr (GHashTable) winners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *prefix = hbx_data_path_fold (relative);
  Search search = { self, relative, prefix, winners, inputs, cancellable };
  g_autoptr (GList) keys = NULL;

  for (guint i = 0; i < self->folders->len && !g_cancellable_is_cancelled (cancellable); i++)
    search_folder (&search, &g_array_index (self->folders, Provider, i));
  for (guint i = 0; i < self->archives->len && !g_cancellable_is_cancelled (cancellable) &&
                    hbx_file_kind_from_name (relative) != HBX_FILE_PLUGIN;
       i++)
    search_archive (&search, open_archive (self, i));
  keys = g_list_sort (g_hash_table_get_keys (winners), (GCompareFunc) strcmp);
  for (const GList *key = keys; key != NULL; key = key->next)
    g_array_append_vals (inputs, g_hash_table_lookup (winners, key->data), 1);
  if (keys == NULL && *prefix != '\0' && !g_str_equal (prefix, "MESHES"))
    add_failure (
        &search, relative,
        g_error_new_literal (G_FILE_ERROR, G_FILE_ERROR_NOENT,
                             _ ("the setup has no mesh or plugin at this path inside Data")));
}

GArray *
hbx_data_tree_collect (HbxDataTree *self, const char *const *relatives, GCancellable *cancellable)
{
  GArray *inputs = hbx_array_new (sizeof (HbxInput), (GDestroyNotify) hbx_input_clear);

  for (; *relatives != NULL; relatives++)
    collect (self, *relatives, inputs, cancellable);
  return inputs;
}

void
hbx_data_tree_guard_folder (const HbxDataTree *self, const char *folder, GArray *inputs)
{
  const char *name = NULL;

  for (guint i = 0; name == NULL && i < self->folders->len; i++)
    if (hbx_paths_are_same (folder, g_array_index (self->folders, Provider, i).path))
      name = g_array_index (self->folders, Provider, i).name;
  for (guint i = 0; name != NULL && i < inputs->len; i++) {
    HbxInput *input = &g_array_index (inputs, HbxInput, i);

    if (input->error == NULL && input->hidden != NULL &&
        g_ptr_array_find (input->hidden, name, NULL))
      hbx_fail (&input->error, HBX_ERROR_VALUE,
                _ ("this file hides the one in “%s”, which is left alone; write to a mod with a "
                   "higher priority"),
                name);
  }
}
