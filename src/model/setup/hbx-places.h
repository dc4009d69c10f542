/* Where Windows keeps a user's files, also when it is Proton's or Wine's. Every call waits on the
 * disk, and passes over what it cannot read. */
#pragma once

#include "hbx-game.h"

/* The Wine prefixes (char *) in which the copy of @game at @path may run, the likeliest first. For
 * a @path that is @managed by Mod Organizer, those of Steam's copy count too. There are none on
 * Windows. */
GPtrArray *hbx_places_list_prefixes (const char *path, HbxGame game, gboolean managed);
/* Every prefix that is known. */
GPtrArray *hbx_places_list_all_prefixes (void);
/* Adds the folder of each game that GOG or Heroic installed to @found (char *). */
void hbx_places_list_gog_games (GPtrArray *found);

typedef enum {
  HBX_USER_LOCAL, /* AppData/Local */
  HBX_USER_DOCUMENTS,
} HbxUserFolder;

/* Adds to @found what @pattern names below that folder of each user: see hbx_data_path_glob(). */
void hbx_places_glob (const GPtrArray *prefixes, HbxUserFolder place, const char *pattern,
                      GPtrArray *found);

/* The folder here that @written stands for, which is a Windows path and may be relative to @base.
 * If it leads nowhere, its last parts are looked for in @base. Only a folder that holds @proof
 * counts, unless that is NULL. NULL if there is none. */
char *hbx_places_resolve (const GPtrArray *prefixes, const char *base, const char *written,
                          const char *proof);
