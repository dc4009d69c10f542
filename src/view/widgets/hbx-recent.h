/* The files most recently opened or saved, newest first, kept in the settings. */
#pragma once

#include <glib.h>

#define HBX_RECENT_KEY "recent-files"

GStrv hbx_recent_dup_paths (void);
void hbx_recent_add (const char *path);
void hbx_recent_remove (const char *path);

/* Where a chooser last ended; failing that the newest file's folder, or NULL. */
char *hbx_recent_dup_folder (void);
void hbx_recent_note_chosen (const char *path);

/* The folder of @path as people read it, with ~ for the home folder. */
char *hbx_recent_describe_folder (const char *path);
