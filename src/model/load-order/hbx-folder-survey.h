/* What the disk says of one game's list of data folders. */
#pragma once

#include <gio/gio.h>

#include "hbx-game.h"

typedef struct {
  GStrv missing; /* those of the list that are not folders now */
  GStrv offers;  /* Steam's Data folders that the list does not have under any name */
} HbxFolderSurvey;

void hbx_folder_survey_async (HbxGame game, const char *const *folders, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
/* NULL when it was cancelled. */
HbxFolderSurvey *hbx_folder_survey_finish (GAsyncResult *result);
void hbx_folder_survey_free (HbxFolderSurvey *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxFolderSurvey, hbx_folder_survey_free)
