/* Telling that a folder is a game setup, and finding those on this computer. Every call waits on
 * the disk. */
#pragma once

#include <gio/gio.h>

/* The folder that holds Data, if @path is that or Data itself. Otherwise NULL. */
char *hbx_install_find_game_folder (const char *path);
/* The absolute path of the instance or the game that @path stands for, or NULL. Where @path is a
 * profile, @profile is set to its name. */
char *hbx_install_find_root (const char *path, char **profile);
/* "Fallout: New Vegas", or "Skyrim (Mod Organizer 2)". NULL unless @path stands for a
 * setup of a game that Hitbox edits. */
char *hbx_install_describe (const char *path);

/* The installs of Steam and GOG, and the instances of Mod Organizer that are in the usual places.
 * The result has each one's folder, followed by its description. */
GStrv hbx_installs_find (void);
void hbx_installs_find_async (GCancellable *cancellable, GAsyncReadyCallback callback,
                              gpointer user_data);
/* NULL when it was cancelled. */
GStrv hbx_installs_find_finish (GAsyncResult *result);
