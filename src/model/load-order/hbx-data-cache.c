#include "hbx-data-cache.h"

#include "hbx-ownership.h"
#include "hbx-platform.h"

struct _HbxDataCache {
  HbxDataTree *tree;
  GPtrArray *plugins;
  HbxFolderIndex *folders;
  GMutex archives_mutex, masters_mutex;
  GHashTable *archives; /* by folder */
  GHashTable *masters;
};

HbxDataCache *
hbx_data_cache_new (HbxDataTree *tree)
{
  HbxDataCache *self = g_atomic_rc_box_new0 (HbxDataCache);

  self->tree = tree != NULL ? hbx_data_tree_ref (tree) : NULL;
  self->folders = hbx_folder_index_new ();
  g_mutex_init (&self->archives_mutex);
  g_mutex_init (&self->masters_mutex);
  self->archives =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  self->masters = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify) hbx_plugin_file_unref);
  return self;
}

static void
clear_cache (gpointer data)
{
  HbxDataCache *self = data;

  g_clear_pointer (&self->tree, hbx_data_tree_unref);
  g_clear_pointer (&self->plugins, g_ptr_array_unref);
  hbx_folder_index_free (self->folders);
  g_mutex_clear (&self->archives_mutex);
  g_mutex_clear (&self->masters_mutex);
  g_hash_table_unref (self->archives);
  g_hash_table_unref (self->masters);
}

HBX_DEFINE_SHARED (HbxDataCache, hbx_data_cache, clear_cache)

HbxDataTree *
hbx_data_cache_get_tree (HbxDataCache *self)
{
  return self != NULL ? self->tree : NULL;
}

void
hbx_data_cache_set_plugins (HbxDataCache *self, GPtrArray *files)
{
  self->plugins = g_ptr_array_ref (files);
}

const GPtrArray *
hbx_data_cache_get_plugins (HbxDataCache *self)
{
  return self->plugins;
}

HbxFolderIndex *
hbx_data_cache_get_folders (HbxDataCache *self)
{
  return self->folders;
}

static void
clear_archive (gpointer data)
{
  HbxCachedArchive *self = data;

  g_free (self->path);
  g_free (self->folded);
  g_clear_pointer (&self->archive, hbx_archive_unref);
}

static int
compare_archives (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (((const HbxCachedArchive *) b)->path,
                             ((const HbxCachedArchive *) a)->path);
}

GArray *
hbx_data_cache_list_archives (HbxDataCache *self, const char *folder)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->archives_mutex);
  GArray *archives = g_hash_table_lookup (self->archives, folder);
  g_autoptr (GArray) entries = NULL;

  if (archives != NULL)
    return archives;
  archives = hbx_array_new (sizeof (HbxCachedArchive), clear_archive);
  g_hash_table_insert (self->archives, g_strdup (folder), archives);
  entries = hbx_platform_list_folder (folder);
  for (guint i = 0; entries != NULL && i < entries->len; i++) {
    const HbxFolderEntry *entry = &g_array_index (entries, HbxFolderEntry, i);

    if (!entry->is_folder && hbx_file_kind_from_name (entry->name) == HBX_FILE_ARCHIVE)
      g_array_append_vals (archives,
                           &(HbxCachedArchive){ g_build_filename (folder, entry->name, NULL),
                                                hbx_data_name_fold (entry->name) },
                           1);
  }
  g_array_sort (archives, compare_archives);
  return archives;
}

HbxArchive *
hbx_cached_archive_get (HbxCachedArchive *self)
{
  if (g_once_init_enter (&self->tried)) {
    self->archive = hbx_archive_open (self->path, NULL);
    g_once_init_leave (&self->tried, 1);
  }
  return self->archive;
}

HbxPluginFile *
hbx_data_cache_dup_master (HbxDataCache *self, const char *key,
                           HbxPluginFile *(*read) (gpointer user_data), gpointer user_data)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->masters_mutex);
  HbxPluginFile *file = g_hash_table_lookup (self->masters, key);

  if (file == NULL) {
    file = read (user_data);
    g_hash_table_insert (self->masters, g_strdup (key), file);
  }
  return hbx_plugin_file_ref (file);
}
