/* What the editor does differently on Windows and on other desktops. */
#pragma once

#include <gtk/gtk.h>

typedef void (*HbxStyleFunc) (gboolean dark);

/* Before GTK starts, and after. */
void hbx_desktop_prepare (void);
void hbx_desktop_adjust (void);

/* Calls back when the desktop's choice of light or dark is known, and where it can, on a change. */
void hbx_desktop_follow_style (GApplication *application, HbxStyleFunc callback);
