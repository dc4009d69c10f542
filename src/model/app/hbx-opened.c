#include "hbx-opened.h"

#include "hbx-error.h"
#include "hbx-open.h"
#include "hbx-task.h"

typedef struct {
  char *path;
  char *member;
  HbxGame game;
} Request;

static void
request_free (gpointer data)
{
  g_free (((Request *) data)->path);
  g_free (((Request *) data)->member);
  g_free (data);
}

void
hbx_opened_free (HbxOpened *self)
{
  g_clear_object (&self->document);

  g_free (self->archive);
  g_free (self);
}

static void
try_archive (const char *path, GError **error)
{
  g_autoptr (HbxArchive) archive = hbx_archive_open (path, error);

  if (archive == NULL)
    hbx_fail_in_file (error, path);
}

static void
load_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  g_autoptr (HbxOpened) self = g_new0 (HbxOpened, 1);
  g_auto (HbxInput) input = { 0 };
  GError *error = NULL;

  if (request->member != NULL)
    hbx_input_init_member (&input, request->path, request->member);
  else if (hbx_file_kind_of_path (request->path) == HBX_FILE_ARCHIVE)
    try_archive (request->path, &error);
  else if (!g_file_test (request->path, G_FILE_TEST_IS_DIR))
    hbx_input_init (&input, request->path);

  if (input.path != NULL)
    self->document = hbx_document_open_input (&input, request->game, cancellable, &error);
  if (input.archive != NULL)
    self->archive = g_strndup (input.path, input.relative - input.path - 1);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, g_steal_pointer (&self), (GDestroyNotify) hbx_opened_free);
}

void
hbx_opened_load_async (const char *path, const char *member, HbxGame game,
                       GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{

  Request request = { g_strdup (path), g_strdup (member), game };

  hbx_task_run (NULL, cancellable, load_in_thread, g_memdup2 (&request, sizeof request),
                request_free, callback, user_data);
}

HbxOpened *
hbx_opened_load_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
