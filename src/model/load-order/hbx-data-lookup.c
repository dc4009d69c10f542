#include "hbx-data-lookup.h"

#include <glib/gi18n.h>

#include "hbx-ownership.h"

typedef struct {
  HbxCachedArchive *cached;
  int owner; /* the index of the plugin that loads it, or -1 */
} Archive;

struct _HbxDataLookup {
  GPtrArray *folders; /* winners first */
  GHashTable *stems;  /* each plugin's index, by its name, folded and without its extension */
  HbxDataCache *cache;
  HbxGame game;
  GMutex mutex;
  GArray *archives; /* Archive, winners first; NULL until a file is not found loose */
};

/* Takes @path. */
static void
add_folder (HbxDataLookup *self, char *path)
{
  if (hbx_data_tree_holds (hbx_data_cache_get_tree (self->cache), path))
    g_free (path);
  else
    g_ptr_array_insert (self->folders, 0, path);
}

HbxDataLookup *
hbx_data_lookup_new (const HbxPluginFile *plugin, const char *const *folders, HbxDataCache *cache)
{
  HbxDataLookup *self = g_atomic_rc_box_new0 (HbxDataLookup);

  self->folders = g_ptr_array_new_with_free_func (g_free);
  self->stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->cache = cache != NULL ? hbx_data_cache_ref (cache) : hbx_data_cache_new (NULL);
  g_mutex_init (&self->mutex);
  if (plugin == NULL)
    return self;
  self->game = plugin->context.format;
  for (guint i = 0; i < plugin->masters->len + (plugin->name != NULL); i++) {
    char *stem = hbx_data_name_fold (hbx_plugin_file_get_owner (plugin, i).file);
    char *dot = strrchr (stem, '.');

    if (dot != NULL)
      *dot = '\0';
    g_hash_table_insert (self->stems, stem, GUINT_TO_POINTER (i));
  }
  for (; folders != NULL && *folders != NULL; folders++)
    add_folder (self, g_strdup (*folders));
  if (plugin->path != NULL)
    add_folder (self, g_path_get_dirname (plugin->path));
  return self;
}

static void
clear_data (gpointer data)
{
  HbxDataLookup *self = data;

  g_ptr_array_unref (self->folders);
  g_hash_table_unref (self->stems);
  hbx_data_cache_unref (self->cache);
  g_clear_pointer (&self->archives, g_array_unref);
  g_mutex_clear (&self->mutex);
}

HBX_DEFINE_SHARED (HbxDataLookup, hbx_data_lookup, clear_data)

HbxDataCache *
hbx_data_lookup_get_cache (HbxDataLookup *self)
{
  return self->cache;
}

char *
hbx_data_lookup_find_loose (HbxDataLookup *self, const char *relative)
{
  HbxDataTree *tree = hbx_data_cache_get_tree (self->cache);
  const HbxTopFile *top = tree != NULL ? hbx_data_tree_find_top (tree, relative) : NULL;
  char *path = top != NULL ? g_strdup (top->path) : NULL;

  for (guint i = 0; path == NULL && i < self->folders->len; i++)
    path = hbx_folder_index_find (hbx_data_cache_get_folders (self->cache), self->folders->pdata[i],
                                  relative);
  return path;
}

/* X.esp loads "X.bsa" and "X - Word.bsa", and in Fallout 3 and New Vegas any archive whose name
 * starts with X. Of several plugins that fit, the one with the longest name is meant. */
static int
find_owner (const HbxDataLookup *self, const char *folded)
{
  g_autofree char *stem = g_strdup (folded);
  gpointer index;

  for (gsize length = strlen (folded); length-- > 0;) {
    stem[length] = '\0';
    if ((hbx_games[self->game].any_archive_suffix || folded + length == strrchr (folded, '.') ||
         g_str_has_prefix (folded + length, " - ")) &&
        g_hash_table_lookup_extended (self->stems, stem, NULL, &index))
      return GPOINTER_TO_INT (index);
  }
  return -1;
}

static int
compare_owners (gconstpointer a, gconstpointer b)
{
  return ((const Archive *) b)->owner - ((const Archive *) a)->owner;
}

static void
order_archives (HbxDataLookup *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->mutex);

  if (self->archives != NULL)
    return;
  self->archives = g_array_new (FALSE, FALSE, sizeof (Archive));
  for (guint i = 0; i < self->folders->len; i++) {
    GArray *listed = hbx_data_cache_list_archives (self->cache, self->folders->pdata[i]);

    for (guint j = 0; j < listed->len; j++) {
      HbxCachedArchive *cached = &g_array_index (listed, HbxCachedArchive, j);

      if (hbx_game_loads_archive (self->game, cached->folded))
        g_array_append_vals (self->archives,
                             &(Archive){ cached, find_owner (self, cached->folded) }, 1);
    }
  }
  /* The sort is stable. */
  g_array_sort (self->archives, compare_owners);
}

static HbxCachedArchive *
find_member (HbxDataLookup *self, const char *relative, int *member)
{
  order_archives (self);
  for (guint i = 0; i < self->archives->len; i++) {
    HbxCachedArchive *cached = g_array_index (self->archives, Archive, i).cached;
    const HbxArchive *archive = hbx_cached_archive_get (cached);

    if (archive != NULL && (*member = hbx_archive_find (archive, relative)) >= 0)
      return cached;
  }
  return NULL;
}

HbxSource *
hbx_data_lookup_open (HbxDataLookup *self, const char *relative, char **path, GError **error)
{
  g_autofree char *plain = hbx_data_path_normalize (relative);
  HbxDataTree *tree = hbx_data_cache_get_tree (self->cache);
  g_auto (HbxInput) winner = { 0 };
  HbxCachedArchive *entry;
  int member = -1;

  if (tree != NULL && hbx_data_tree_find (tree, plain, &winner)) {
    *path = g_strdup (winner.path);
    return hbx_input_open (&winner, error);
  }
  *path = hbx_data_lookup_find_loose (self, plain);
  if (*path != NULL)
    return hbx_source_new_for_path (*path, error);

  entry = find_member (self, plain, &member);
  if (entry == NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("not found in the data folders"));
    return NULL;
  }
  *path = g_strconcat (entry->path, "/",
                       hbx_archive_get_name (hbx_cached_archive_get (entry), member), NULL);
  return hbx_archive_open_member (hbx_cached_archive_get (entry), member, error);
}

/* @relative is a path inside Data. The first spelling of each is kept. */
static void
add_model (GTree *models, const char *relative)
{
  g_autofree char *key = hbx_data_path_fold (relative);

  if (hbx_file_kind_from_name (relative) == HBX_FILE_MESH && g_str_has_prefix (key, "MESHES/") &&
      g_tree_lookup (models, key) == NULL) {
    g_autofree char *plain = hbx_data_path_normalize (relative);

    g_tree_insert (models, g_steal_pointer (&key),
                   g_strdelimit (g_utf8_make_valid (plain + strlen ("meshes/"), -1), "/", '\\'));
  }
}

static void
add_loose_models (GTree *models, const char *folder, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) starts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GArray) found = NULL;

  hbx_data_path_glob (folder, "meshes", starts);
  if (starts->len == 0)
    return;
  found = hbx_inputs_collect ((const char *const *) starts->pdata, cancellable);
  for (guint i = 0; i < found->len; i++) {
    g_autofree char *relative =
        g_strconcat ("meshes/", g_array_index (found, HbxInput, i).relative, NULL);

    add_model (models, relative);
  }
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return strcmp (a, b);
}

GPtrArray *
hbx_data_lookup_list_models (HbxDataLookup *self, GCancellable *cancellable)
{
  HbxDataTree *tree = hbx_data_cache_get_tree (self->cache);
  g_autoptr (GArray) winners =
      tree != NULL ? hbx_data_tree_collect (tree, (const char *[]){ "meshes", NULL }, cancellable)
                   : NULL;
  g_autoptr (GTree) models = g_tree_new_full (compare_keys, NULL, g_free, NULL);
  GPtrArray *list = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; winners != NULL && i < winners->len; i++)
    add_model (models, g_array_index (winners, HbxInput, i).relative);
  for (guint i = 0; i < self->folders->len; i++)
    add_loose_models (models, self->folders->pdata[i], cancellable);
  order_archives (self);
  for (guint i = 0; i < self->archives->len && !g_cancellable_is_cancelled (cancellable); i++) {
    const HbxArchive *archive =
        hbx_cached_archive_get (g_array_index (self->archives, Archive, i).cached);

    for (guint j = 0; archive != NULL && j < hbx_archive_get_n_members (archive); j++)
      add_model (models, hbx_archive_get_name (archive, j));
  }
  for (GTreeNode *node = g_tree_node_first (models); node != NULL; node = g_tree_node_next (node))
    g_ptr_array_add (list, g_tree_node_value (node));
  return list;
}

HbxStrings *
hbx_data_lookup_load_strings (HbxDataLookup *self, const char *name, HbxTextContext context)
{
  HbxLanguage chosen = context.choice.language;
  const char *dot = strrchr (name, '.');
  g_autofree char *stem = dot != NULL ? g_strndup (name, dot - name) : g_strdup (name);
  HbxLanguage last = chosen != HBX_LANGUAGE_ANY ? chosen : HBX_N_LANGUAGES - 1;

  for (HbxLanguage language = MAX (chosen, 0); language <= last; language++) {
    g_autofree char *relative = g_strdup_printf (
        "strings/%s_%s.strings", stem, hbx_language_get_suffix (language, context.format));
    g_autofree char *path = NULL;
    g_autoptr (HbxSource) source = hbx_data_lookup_open (self, relative, &path, NULL);
    HbxStrings *strings = source != NULL ? hbx_strings_read (source, language, NULL) : NULL;

    if (strings != NULL)
      return strings;
  }
  return NULL;
}

HbxStrings *
hbx_plugin_file_load_strings (const HbxPluginFile *plugin, const char *const *folders,
                              HbxDataCache *cache)
{
  g_autoptr (HbxDataLookup) lookup = NULL;

  if (!plugin->localized || plugin->records->len == 0 || plugin->name == NULL)
    return NULL;
  lookup = hbx_data_lookup_new (plugin, folders, cache);
  return hbx_data_lookup_load_strings (lookup, plugin->name, plugin->context);
}
