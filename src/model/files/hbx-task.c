#include "hbx-task.h"

void
hbx_task_run (gpointer source, GCancellable *cancellable, GTaskThreadFunc work, gpointer data,
              GDestroyNotify data_free, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (source, cancellable, callback, user_data);

  g_task_set_task_data (task, data, data_free);
  g_task_run_in_thread (task, work);
}

void
hbx_task_end (GTask *task, GError *error)
{
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

void
hbx_task_end_with (GTask *task, gpointer result, GDestroyNotify result_free, GError *error)
{
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, result_free);
}
