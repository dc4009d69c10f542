/* Finding the games that Steam installed. */
#pragma once

#include <gio/gio.h>

#include "hbx-game.h"

/* The folders where Steam itself may be on this system. They need not exist. */
GStrv hbx_steam_dup_roots (void);

/* The folders (char *) of @roots, and of the libraries that they list. It waits on the disk. */
GPtrArray *hbx_steam_list_libraries (const char *const *roots);

/* The Data folder of each copy of @game in the libraries that @roots hold or list: each once, with
 * its links followed. What cannot be read is passed over. It waits on the disk. */
GStrv hbx_steam_find_data_folders (const char *const *roots, HbxGame game);

/* What the disk says of one game's list of data folders. */

typedef struct {
  GStrv missing; /* those of the list that are not folders now */
  GStrv useless; /* those that have no plugin, archive, meshes or strings at their top */
  GStrv offers;  /* Steam's Data folders that the list does not have under any name */
} HbxFolderSurvey;

void hbx_folder_survey_async (HbxGame game, const char *const *folders, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
/* NULL when it was cancelled. */
HbxFolderSurvey *hbx_folder_survey_finish (GAsyncResult *result);
void hbx_folder_survey_free (HbxFolderSurvey *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxFolderSurvey, hbx_folder_survey_free)
