#include "hbx-directory.h"

#include "hbx-error.h"
#include "hbx-text.h"

char *
hbx_directory_decode_name (const guint8 *text, gsize size)
{
  return g_strdelimit (hbx_text_decode (text, text != NULL ? size : 0, HBX_ENCODING_1252), "\\",
                       '/');
}

gboolean
hbx_directory_check_count (guint32 count, GError **error)
{
  return count <= HBX_ARCHIVE_MAX_MEMBERS ||
         hbx_fail (error, HBX_ERROR_LIMIT, _ ("header: %u files are more than the limit of %u"),
                   count, HBX_ARCHIVE_MAX_MEMBERS);
}

gboolean
hbx_directory_check_size (guint64 size, GError **error)
{
  return size <= HBX_DIRECTORY_MAX_SIZE ||
         hbx_fail (error, HBX_ERROR_LIMIT,
                   _ ("header: the directory is larger than the limit of %u MiB"),
                   (guint) (HBX_DIRECTORY_MAX_SIZE >> 20));
}
