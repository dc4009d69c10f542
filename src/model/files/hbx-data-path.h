/* Paths as the games write them: in any letter case, with either slash. */
#pragma once

#include <glib.h>

/* The names in folders, each listed once and then taken not to change. Threads may share it. */
typedef struct _HbxFolderIndex HbxFolderIndex;

HbxFolderIndex *hbx_folder_index_new (void);
void hbx_folder_index_free (HbxFolderIndex *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxFolderIndex, hbx_folder_index_free)

/* The file that @relative names below @folder, or NULL. Folders whose names differ only in case
 * are searched as one. */
char *hbx_folder_index_find (HbxFolderIndex *self, const char *folder, const char *relative);

/* Where to write @relative below @folder: through the folders, and onto the file, that are there
 * already in any case, so that there is never a second "meshes". The caller makes the missing
 * folders, which count as being there from now on. Refuses a path that is not safe. */
char *hbx_folder_index_place (HbxFolderIndex *self, const char *folder, const char *relative,
                              GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The same for a single file, and with the folders made. */
char *hbx_data_path_prepare (const char *folder, const char *relative,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Adds to @found (char *) the path of every file or folder that @pattern names below @folder, in
 * any letter case and in order of name. A part that is "*" stands for any name. */
void hbx_data_path_glob (const char *folder, const char *pattern, GPtrArray *found);
/* The first of those, or one that is spelt as @pattern is. NULL if there is none, or no @folder. */
char *hbx_data_path_locate (const char *folder, const char *pattern);

/* Whether two paths lead to the same place, with their links followed. */
gboolean hbx_paths_are_same (const char *a, const char *b);
/* Those of @paths (char *) that are folders: each once, with its links followed. */
GStrv hbx_data_folders_resolve (const GPtrArray *paths);

/* With single forward slashes, and none at either end. */
char *hbx_data_path_normalize (const char *relative);

/* FALSE if @relative could lead out of a folder, here or on Windows. */
gboolean hbx_data_path_is_safe (const char *relative);

/* Whether two names of files are the same to the games. */
gboolean hbx_data_name_equal (const char *a, const char *b);
/* A key that all spellings of a name share, and one for a path. */
char *hbx_data_name_fold (const char *name);
char *hbx_data_path_fold (const char *relative);
