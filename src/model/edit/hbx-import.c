#include "hbx-import.h"

#include "hbx-error.h"
#include "hbx-preview.h"
#include "hbx-task.h"
#include "hbx-text-file.h"

/* Those of Excel and LibreOffice are zip archives. */
static gboolean
is_workbook (GBytes *bytes)
{
  return g_bytes_get_size (bytes) >= 4 && memcmp (g_bytes_get_data (bytes, NULL), "PK\3\4", 4) == 0;
}

static gboolean
is_sheet (const char *source, GBytes *bytes)
{
  /* Spaces, and the bytes of byte order marks. The zero at the end is UTF-16's. */
  static const char skipped[] = " \t\r\n" HBX_BYTE_ORDER_MARK "\xFE\xFF";
  gsize size, at = 0;
  const char *text = g_bytes_get_data (bytes, &size);

  if (source != NULL && hbx_text_matches ("*.json", source))
    return FALSE;
  if (source != NULL && (hbx_text_matches ("*.csv", source) || hbx_text_matches ("*.tsv", source)))
    return TRUE;
  while (at < size && memchr (skipped, text[at], sizeof skipped) != NULL)
    at++;
  return at < size && text[at] != '{' && text[at] != '[';
}

HbxImport *
hbx_import_read (const char *source, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = hbx_text_file_read (source, HBX_IMPORT_MAX_SIZE, error);
  g_autofree char *text = NULL;
  HbxImport self = { NULL };

  if (bytes == NULL)
    return NULL;
  if (g_bytes_get_size (bytes) > HBX_IMPORT_MAX_SIZE)
    hbx_fail (error, HBX_ERROR_LIMIT, _ ("the text is larger than %u MB; list fewer files"),
              (guint) (HBX_IMPORT_MAX_SIZE >> 20));
  else if (is_workbook (bytes))
    hbx_fail (error, HBX_ERROR_VALUE, _ ("this is a spreadsheet’s own file; save it as CSV"));
  else if (!is_sheet (source, bytes))
    self.listing = hbx_json_listing_new (g_steal_pointer (&bytes), path, error);
  else if ((text = hbx_text_file_decode (g_steal_pointer (&bytes), error)) != NULL)
    self.sheet = hbx_sheet_read (text, error);
  return self.listing != NULL || self.sheet != NULL ? g_memdup2 (&self, sizeof self) : NULL;
}

void
hbx_import_free (HbxImport *self)
{
  g_clear_pointer (&self->listing, hbx_json_listing_free);
  g_clear_pointer (&self->sheet, hbx_csv_free);
  g_free (self);
}

static void
read_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  GStrv paths = data;
  GError *error = NULL;
  HbxImport *self = hbx_import_read (paths[0], paths[1], &error);

  hbx_task_end_with (task, self, (GDestroyNotify) hbx_import_free, error);
}

void
hbx_import_read_async (const char *source, const char *path, GAsyncReadyCallback callback,
                       gpointer user_data)
{
  hbx_task_run (NULL, NULL, read_in_thread,
                g_strdupv ((GStrv) (const char *[]){ source, path, NULL }),
                (GDestroyNotify) g_strfreev, callback, user_data);
}

HbxImport *
hbx_import_read_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

gboolean
hbx_import_apply (const HbxImport *self, HbxDocument *document, GError **error)
{
  return self->sheet != NULL ? hbx_sheet_import (self->sheet, document, error)
                             : hbx_json_import (self->listing, document, error);
}

GArray *
hbx_import_preview (const HbxImport *self, HbxDocument *document, GError **error)
{
  g_auto (HbxContents) before = { 0 };
  g_auto (HbxContents) after = { 0 };
  GArray *lines = NULL;

  hbx_document_get_contents (document, &before);
  hbx_document_begin_step (document);
  if (hbx_import_apply (self, document, error)) {
    hbx_document_get_contents (document, &after);
    lines = hbx_preview_list (&before, &after);
  }
  hbx_document_finish_step (document, FALSE);
  return lines;
}
