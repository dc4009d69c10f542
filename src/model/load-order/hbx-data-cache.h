/* What has been read from data folders, for plugins to share. It takes those not to change, so the
 * command line has one for its whole run, and an open plugin a new one for each reading. A game
 * setup has one too, which holds its tree. Threads may share it. */
#pragma once

#include "hbx-archive.h"
#include "hbx-data-path.h"
#include "hbx-data-tree.h"

typedef struct _HbxDataCache HbxDataCache;

/* @tree may be NULL. */
HbxDataCache *hbx_data_cache_new (HbxDataTree *tree);
HbxDataCache *hbx_data_cache_ref (HbxDataCache *self);
void hbx_data_cache_unref (HbxDataCache *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxDataCache, hbx_data_cache_unref)

/* NULL unless it is a setup's. @self may be NULL. */
HbxDataTree *hbx_data_cache_get_tree (HbxDataCache *self);
/* A setup's active plugins (HbxPluginFile), in load order. They are set once, before it is shared,
 * and are otherwise NULL. */
void hbx_data_cache_set_plugins (HbxDataCache *self, GPtrArray *files);
const GPtrArray *hbx_data_cache_get_plugins (HbxDataCache *self);

HbxFolderIndex *hbx_data_cache_get_folders (HbxDataCache *self);

typedef struct {
  char *path;
  char *folded; /* its name */

  /*< private >*/
  HbxArchive *archive;
  gsize tried;
} HbxCachedArchive;

/* The HbxCachedArchive in @folder, with the last by name first. */
GArray *hbx_data_cache_list_archives (HbxDataCache *self, const char *folder);
/* It is indexed on the first call. NULL if it cannot be read. */
HbxArchive *hbx_cached_archive_get (HbxCachedArchive *self);

/* A new reference to the master that @read gives for @key, on the first call alone. */
HbxPluginFile *hbx_data_cache_dup_master (HbxDataCache *self, const char *key,
                                          HbxPluginFile *(*read) (gpointer user_data),
                                          gpointer user_data);
