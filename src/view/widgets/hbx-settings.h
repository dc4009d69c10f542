/* The settings of this process, for any widget that remembers something. */
#pragma once

#include "hbx-game-data.h"

/* Takes @settings. This comes before any widget is made. */
void hbx_settings_install (GSettings *settings);

/* Not a new reference. */
GSettings *hbx_settings_get (void);

/* Fills @data from the settings, and from then on keeps the two alike. */
void hbx_settings_bind_game_data (HbxGameData *data);

/* The files most recently opened or saved, newest first, kept in the settings. */

#define HBX_RECENT_KEY "recent-files"

GStrv hbx_recent_dup_paths (void);
void hbx_recent_add (const char *path);
void hbx_recent_remove (const char *path);

/* Where a chooser last ended; failing that the newest file's folder, or NULL. */
char *hbx_recent_dup_folder (void);
void hbx_recent_note_chosen (const char *path);

/* @path, and its folder, as people read them: with ~ for the home folder. */
char *hbx_recent_describe_path (const char *path);
char *hbx_recent_describe_folder (const char *path);
