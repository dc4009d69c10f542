/* The one way in which work is done in the background. */
#pragma once

#include <gio/gio.h>

/* Runs @work on @data in a thread, and then @callback in the main loop. @source, @cancellable and
 * @data_free may be NULL. A task that was cancelled gives G_IO_ERROR_CANCELLED, whatever it did. */
void hbx_task_run (gpointer source, GCancellable *cancellable, GTaskThreadFunc work, gpointer data,
                   GDestroyNotify data_free, GAsyncReadyCallback callback, gpointer user_data);

/* Ends @task with @error, which it takes, or without one with TRUE. */
void hbx_task_end (GTask *task, GError *error);

/* Ends @task with @error, which it takes, or without one with @result. */
void hbx_task_end_with (GTask *task, gpointer result, GDestroyNotify result_free, GError *error);
