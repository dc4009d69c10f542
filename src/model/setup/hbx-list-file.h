/* The text files of the games and of Mod Organizer. Errors name the file. */
#pragma once

#include "hbx-text.h"

#define HBX_LIST_FILE_MAX_SIZE (16 << 20)

/* The lines of a list, trimmed, without those that are empty or start with '#'. */
GStrv hbx_list_file_read (const char *path, HbxEncoding encoding, GError **error);

/* The settings of a game, from any number of its ini files. Of two values for one key, the one that
 * was read first counts. */
GHashTable *hbx_game_ini_new (void);
gboolean hbx_game_ini_read (GHashTable *ini, const char *path, HbxEncoding encoding,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* In any letter case. NULL if it is not set. */
const char *hbx_game_ini_get (GHashTable *ini, const char *section, const char *key);

/* An ini file that Qt wrote, as Mod Organizer's are. */
GKeyFile *hbx_qt_ini_read (const char *path, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The items of a value, without Qt's quoting. NULL if it is not set. */
GStrv hbx_qt_ini_dup_list (GKeyFile *ini, const char *group, const char *key);
/* The same as one text. NULL too if that is empty. */
char *hbx_qt_ini_dup_text (GKeyFile *ini, const char *group, const char *key);
