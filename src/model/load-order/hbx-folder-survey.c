#include "hbx-folder-survey.h"

#include "hbx-platform.h"
#include "hbx-steam.h"
#include "hbx-task.h"

typedef struct {
  HbxGame game;
  GStrv folders;
} Request;

static void
request_free (gpointer data)
{
  g_strfreev (((Request *) data)->folders);
  g_free (data);
}

void
hbx_folder_survey_free (HbxFolderSurvey *self)
{
  g_strfreev (self->missing);
  g_strfreev (self->offers);
  g_free (self);
}

static void
survey_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  g_auto (GStrv) roots = hbx_steam_dup_roots ();
  g_auto (GStrv) found = hbx_steam_find_data_folders ((const char *const *) roots, request->game);
  g_autoptr (GHashTable) listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) missing = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) offers = g_strv_builder_new ();
  HbxFolderSurvey *self = g_new (HbxFolderSurvey, 1);

  for (GStrv folder = request->folders; *folder != NULL; folder++) {
    char *resolved =
        g_file_test (*folder, G_FILE_TEST_IS_DIR) ? hbx_platform_resolve (*folder) : NULL;

    if (resolved != NULL)
      g_hash_table_add (listed, resolved);
    else
      g_strv_builder_add (missing, *folder);
  }
  for (GStrv folder = found; *folder != NULL; folder++)
    if (!g_hash_table_contains (listed, *folder))
      g_strv_builder_add (offers, *folder);
  *self = (HbxFolderSurvey){ g_strv_builder_end (missing), g_strv_builder_end (offers) };
  g_task_return_pointer (task, self, (GDestroyNotify) hbx_folder_survey_free);
}

void
hbx_folder_survey_async (HbxGame game, const char *const *folders, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data)
{

  Request request = { game, g_strdupv ((GStrv) folders) };

  hbx_task_run (NULL, cancellable, survey_in_thread, g_memdup2 (&request, sizeof request),
                request_free, callback, user_data);
}

HbxFolderSurvey *
hbx_folder_survey_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
