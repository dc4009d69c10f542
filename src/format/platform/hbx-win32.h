/* For code that is built only for Windows. */
#pragma once

#include <glib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Each is NULL if the text is not Unicode. */
WCHAR *hbx_win32_widen (const char *text);
char *hbx_win32_narrow (const WCHAR *text);

/* The nearest errno to GetLastError(). */
int hbx_win32_last_errno (void);

/* A value of the registry, or NULL or @fallback. Hitbox writes none. */
char *hbx_win32_read_text (HKEY root, const WCHAR *key, const WCHAR *name);
guint32 hbx_win32_read_number (HKEY root, const WCHAR *key, const WCHAR *name, guint32 fallback);
