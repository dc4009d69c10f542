#include "hbx-win32.h"

#include <errno.h>

WCHAR *
hbx_win32_widen (const char *text)
{
  return g_utf8_to_utf16 (text, -1, NULL, NULL, NULL);
}

char *
hbx_win32_narrow (const WCHAR *text)
{
  return g_utf16_to_utf8 (text, -1, NULL, NULL, NULL);
}

int
hbx_win32_last_errno (void)
{
  switch (GetLastError ()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_DRIVE:
  case ERROR_NOT_READY:
  case ERROR_BAD_NETPATH:
  case ERROR_BAD_NET_NAME:
    return ENOENT;
  case ERROR_INVALID_NAME:
  case ERROR_BAD_PATHNAME:
    return EILSEQ;
  case ERROR_DIRECTORY:
    return ENOTDIR;
  case ERROR_FILE_EXISTS:
  case ERROR_ALREADY_EXISTS:
    return EEXIST;
  case ERROR_ACCESS_DENIED:
  case ERROR_PRIVILEGE_NOT_HELD:
    return EACCES;
  case ERROR_WRITE_PROTECT:
    return EROFS;
  case ERROR_SHARING_VIOLATION:
  case ERROR_LOCK_VIOLATION:
  case ERROR_USER_MAPPED_FILE:
    return EBUSY;
  case ERROR_DISK_FULL:
  case ERROR_HANDLE_DISK_FULL:
    return ENOSPC;
  case ERROR_NOT_SAME_DEVICE:
    return EXDEV;
  case ERROR_FILENAME_EXCED_RANGE:
    return ENAMETOOLONG;
  case ERROR_CANT_RESOLVE_FILENAME:
    return ELOOP;
  case ERROR_TOO_MANY_OPEN_FILES:
    return EMFILE;
  case ERROR_NOT_ENOUGH_MEMORY:
  case ERROR_OUTOFMEMORY:
    return ENOMEM;
  default:
    return EIO;
  }
}

char *
hbx_win32_read_text (HKEY root, const WCHAR *key, const WCHAR *name)
{
  g_autofree WCHAR *text = NULL;
  DWORD size = 0;

  if (RegGetValueW (root, key, name, RRF_RT_REG_SZ, NULL, NULL, &size) != ERROR_SUCCESS)
    return NULL;
  text = g_malloc0 (size + sizeof *text);
  return RegGetValueW (root, key, name, RRF_RT_REG_SZ, NULL, text, &size) == ERROR_SUCCESS
             ? hbx_win32_narrow (text)
             : NULL;
}

guint32
hbx_win32_read_number (HKEY root, const WCHAR *key, const WCHAR *name, guint32 fallback)
{
  DWORD number, size = sizeof number;

  return RegGetValueW (root, key, name, RRF_RT_REG_DWORD, NULL, &number, &size) == ERROR_SUCCESS
             ? number
             : fallback;
}
