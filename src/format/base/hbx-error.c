#include "hbx-error.h"

#include "hbx-platform.h"

G_DEFINE_QUARK (hbx_error, hbx_error)

gboolean
hbx_fail (GError **error, HbxError code, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (HBX_ERROR, code, format, args));
  va_end (args);
  return FALSE;
}

gboolean
hbx_fail_errno (GError **error, int errnum, const char *action)
{
  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (errnum), "%s: %s", action,
               hbx_platform_describe_error (errnum));
  return FALSE;
}

gboolean
hbx_fail_in_file (GError **error, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);

  g_prefix_error (error, "%s: ", name);
  return FALSE;
}
