/* Finding the games that Steam installed. */
#pragma once

#include "hbx-game.h"

/* The folders where Steam itself may be on this system. They need not exist. */
GStrv hbx_steam_dup_roots (void);

/* The Data folder of each copy of @game in the libraries that @roots hold or list: each once, with
 * its links followed. What cannot be read is passed over. It waits on the disk. */
GStrv hbx_steam_find_data_folders (const char *const *roots, HbxGame game);
