/* What the editor does differently on Windows and on other desktops. */
#pragma once

#include <gtk/gtk.h>

typedef void (*HbxStyleFunc) (gboolean dark);

/* Before GTK starts, and after. */
void hbx_desktop_prepare (void);
void hbx_desktop_adjust (void);

/* Calls back when the desktop's choice of light or dark is known, and where it can, on a change. */
void hbx_desktop_follow_style (GApplication *application, HbxStyleFunc callback);

/* Starts the usual program for the file or folder at @path. The error does not name it. */
gboolean hbx_desktop_open_file (const char *path, GError **error) G_GNUC_WARN_UNUSED_RESULT;
