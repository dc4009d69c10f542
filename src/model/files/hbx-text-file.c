#include "hbx-text-file.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-file-kind.h"
#include "hbx-safe-write.h"
#include "hbx-task.h"

GBytes *
hbx_text_file_read (const char *path, gsize limit, GError **error)
{
  FILE *file = path != NULL ? g_fopen (path, "rb") : stdin;
  g_autoptr (GByteArray) data = NULL;
  gboolean read;

  if (file == NULL) {
    hbx_fail_errno (error, errno, _ ("cannot open the file"));
    return NULL;
  }
  data = g_byte_array_new ();
  while (data->len <= limit && !feof (file) && !ferror (file)) {
    guint8 buffer[16384];

    g_byte_array_append (data, buffer, fread (buffer, 1, sizeof buffer, file));
  }
  read = !ferror (file) || hbx_fail_errno (error, errno, _ ("cannot read the file"));
  if (path != NULL)
    fclose (file);
  return read ? g_byte_array_free_to_bytes (g_steal_pointer (&data)) : NULL;
}

char *
hbx_text_file_decode (GBytes *bytes, GError **error)
{
  gsize size;
  g_autofree char *text = g_bytes_unref_to_data (bytes, &size);

  if (size >= 2 && (memcmp (text, "\xFF\xFE", 2) == 0 || memcmp (text, "\xFE\xFF", 2) == 0)) {
    g_autofree char *wide = text;

    text = g_convert (wide, (gssize) size, "UTF-8", "UTF-16", NULL, &size, NULL);
  } else {
    text = g_realloc (text, size + 1);
    text[size] = '\0';
  }
  if (text != NULL && g_utf8_validate_len (text, size, NULL))
    return g_steal_pointer (&text);
  hbx_fail (error, HBX_ERROR_VALUE, _ ("this is not text in UTF-8; save it in that encoding"));
  return NULL;
}

static void
write_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  const char *path = ((GStrv) data)[0], *text = ((GStrv) data)[1];
  GError *error = NULL;

  if (hbx_file_kind_from_name (path) != HBX_FILE_NONE)
    hbx_fail (&error, HBX_ERROR_VALUE, _ ("this is the name of a game file; end it with %s"),
              *text == '{' ? ".json" : ".csv");
  if (error != NULL || !hbx_safe_write_export (path, text, strlen (text), &error))
    hbx_fail_in_file (&error, path);
  hbx_task_end (task, error);
}

void
hbx_text_file_write_async (const char *path, char *text, GAsyncReadyCallback callback,
                           gpointer user_data)
{
  char *job[] = { g_strdup (path), text, NULL };

  hbx_task_run (NULL, NULL, write_in_thread, g_memdup2 (job, sizeof job),
                (GDestroyNotify) g_strfreev, callback, user_data);
}

gboolean
hbx_text_file_write_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
