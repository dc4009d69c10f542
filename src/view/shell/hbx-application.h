/* The editor's process: its options, style, shortcuts, settings and one window. A second start
 * hands its files to the first. */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_APPLICATION (hbx_application_get_type ())
G_DECLARE_FINAL_TYPE (HbxApplication, hbx_application, HBX, APPLICATION, GtkApplication)

/* @root: see hbx-installation.h. */
HbxApplication *hbx_application_new (const char *root);
