/* The Data folder as the running game sees it: the mods' folders laid over the game's, and the
 * archives that load. Its top level is listed once. Threads may share it once it is filled. */
#pragma once

#include "hbx-inputs.h"
#include "hbx-layer-table.h"

typedef struct _HbxDataTree HbxDataTree;

/* Which copy the game takes where an archive holds one. */
typedef enum {
  HBX_PRECEDENCE_CERTAIN, /* A loose file wins. */
  HBX_PRECEDENCE_PROBABLE,
  HBX_PRECEDENCE_IF_NEWER, /* It probably wins if it is newer than the archive. */
} HbxPrecedence;

/* What ends in one of @hidden_suffixes, or is in one of @hidden_folders, is absent. */
HbxDataTree *hbx_data_tree_new (HbxPrecedence precedence, const char *const *hidden_suffixes,
                                const char *const *hidden_folders);
HbxDataTree *hbx_data_tree_ref (HbxDataTree *self);
void hbx_data_tree_unref (HbxDataTree *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxDataTree, hbx_data_tree_unref)

/* Filling it. Folders and archives are added with the winners first, and plugins in load order. */
void hbx_data_tree_add_folder (HbxDataTree *self, const char *name, const char *path);
void hbx_data_tree_add_archive (HbxDataTree *self, const char *path);
void hbx_data_tree_add_plugin (HbxDataTree *self, const char *name);
void hbx_data_tree_set_layers (HbxDataTree *self, HbxLayerTable *layers);

/* A file at the top of Data, such as a plugin. */
typedef struct {
  char *path;
  const char *name; /* the end of @path */
  const char *provider;
} HbxTopFile;

/* The winning one that is called @name in any letter case, or NULL. */
const HbxTopFile *hbx_data_tree_find_top (const HbxDataTree *self, const char *name);
/* Every winning HbxTopFile of @kind, by name. */
GPtrArray *hbx_data_tree_list_top (const HbxDataTree *self, HbxFileKind kind);

/* The path of each archive that loads, with the winners first. */
GStrv hbx_data_tree_dup_archives (const HbxDataTree *self);
/* The place of an active plugin in the load order, or -1. @self may be NULL. */
int hbx_data_tree_get_place (const HbxDataTree *self, const char *name);
/* NULL if there are none. @self may be NULL. */
HbxLayerTable *hbx_data_tree_get_layers (const HbxDataTree *self);
/* Whether @path is one of its folders or lies below one. @self may be NULL. */
gboolean hbx_data_tree_holds (const HbxDataTree *self, const char *path);

/* These two wait on the disk. */

/* Sets @input to the winning copy of @relative. FALSE if there is none. */
gboolean hbx_data_tree_find (HbxDataTree *self, const char *relative, HbxInput *input);
/* As hbx_inputs_collect() for paths inside Data: the winning meshes and plugins at or below each,
 * in order of name. The folders are searched afresh. */
GArray *hbx_data_tree_collect (HbxDataTree *self, const char *const *relatives,
                               GCancellable *cancellable);
/* @folder is to get edited copies of those @inputs. Each that hides a file of that folder gets an
 * error, since its copy would replace that file and still not load. */
void hbx_data_tree_guard_folder (const HbxDataTree *self, const char *folder, GArray *inputs);
