/* The files of text that are exported and imported: JSON and CSV. */
#pragma once

#include <gio/gio.h>

#define HBX_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The bytes of the file or pipe at @path, or with NULL of standard input. It stops soon after
 * @limit. The error does not name the file. */
GBytes *hbx_text_file_read (const char *path, gsize limit,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Takes @bytes: UTF-8, or UTF-16 after a byte order mark. */
char *hbx_text_file_decode (GBytes *bytes, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Takes @text, and writes it to @path in the background. The error names that file. */
void hbx_text_file_write_async (const char *path, char *text, GAsyncReadyCallback callback,
                                gpointer user_data);
gboolean hbx_text_file_write_finish (GAsyncResult *result, GError **error);
