/* How each game finds its plugins and archives. */
#pragma once

#include "hbx-data-tree.h"

typedef enum {
  HBX_LIST_BY_TIME, /* A line makes a plugin active, and the oldest file loads first. */
  HBX_LIST_IN_ORDER,
  HBX_LIST_STARRED, /* in order, and active with a star */
} HbxListStyle;

/* Each list ends with NULL. */
typedef struct {
  const char *manager_names[4]; /* in Mod Organizer: the game's own, then those built on it */
  const char *folder;           /* below AppData/Local, and below My Games */
  struct {
    const char *file, *folder; /* A copy that has this file uses that folder. */
  } stores[5];
  const char *inis[4]; /* An earlier one overrides a later. */
  const char *steam_ids[3];
  const char *gog_ids[3];

  HbxListStyle style;
  const char *built_in[10];  /* active and first; the main master leads */
  const char *late;          /* active, and unless it is listed after the other masters */
  const char *club;          /* the file that lists more built-in plugins */
  gboolean nam_files;        /* X.nam makes X.esm and X.esp active. */
  gboolean test_files_alone; /* A test file in the ini switches the lists off. */

  const char *archive_keys[5];
  const char *usual_archives; /* those of interest, where no ini lists any */
  const char *extra_archive;
  const char *archive_endings[3]; /* after a plugin's name */
  const char *archive_joint;      /* Any ending that starts with this will do; or NULL. */
  gboolean only_esp_archives;
  gboolean first_archive_wins;
  HbxPrecedence precedence;
  gboolean ini_frees_loose_files; /* Two settings in the ini make their winning certain. */
  gboolean override_files;        /* X.override lets X.bsa win over earlier archives. */
} HbxListRules;

extern const HbxListRules hbx_list_rules[HBX_N_GAMES];

/* The game that Mod Organizer calls @name, or HBX_GAME_DETECT. */
HbxGame hbx_list_rules_find_managed (const char *name);
/* The game whose main master is in @data, or HBX_GAME_DETECT. @list is its plugins.txt, or NULL. */
HbxGame hbx_list_rules_detect (const char *data, const char *list);
/* Whether loose files win over archives, with the settings in @ini. */
HbxPrecedence hbx_list_rules_get_precedence (HbxGame game, GHashTable *ini);
/* The name of the folders that hold the lists of the copy in @game_folder. */
const char *hbx_list_rules_get_folder (HbxGame game, const char *game_folder);
