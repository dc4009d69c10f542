#pragma once

#include <glib.h>

typedef enum {
  HBX_GAME_DETECT = -1, /* as an argument: go by the file */
  HBX_GAME_OBLIVION,
  HBX_GAME_FALLOUT3,
  HBX_GAME_FALLOUTNV,
  HBX_GAME_SKYRIM,
  HBX_GAME_SKYRIMSE,
  HBX_GAME_FALLOUT4,
  HBX_N_GAMES,
} HbxGame;

/* Games of one family share their layer, part and record tables. */
typedef enum {
  HBX_FAMILY_OBLIVION,
  HBX_FAMILY_FALLOUT,
  HBX_FAMILY_SKYRIM,
  HBX_FAMILY_FALLOUT4,
  HBX_N_FAMILIES,
} HbxFamily;

/* All that is known of a game, apart from its schema and its lists of names. */
typedef struct {
  const char *id; /* NULL for a game that is only recognised, to be refused by name */
  const char *title;
  HbxFamily family;

  guint32 bs_version,
      last_bs_version; /* of a new mesh, and the highest that is read as this game's */
  float havok_unit;    /* how many game units one of Havok's is */
  gboolean packfiles;  /* Its meshes keep their bodies in Havok packfiles: see hbx-system.h. */

  const char *main_master;     /* NULL for a game with no Body Part Data */
  guint16 form_version;        /* of a new record, and the highest that is read as this game's */
  float header_versions[3];    /* of HEDR; the first is for new files */
  guint8 preference;           /* The higher wins where a plugin fits two games. */
  guint8 max_masters;          /* FF is the running game's, and light plugins share FE. */
  gboolean light_plugins;      /* It loads them. */
  float low_ids_version;       /* From this HEDR on, any file may own object IDs below 0x800. */
  gboolean localizes;          /* Its plugins may keep their names in string tables. */
  gboolean language_codes;     /* The names of those tables have "de" in place of "german". */
  gboolean utf8;               /* Its plugins have UTF-8 in every language. */
  gboolean utf8_abroad;        /* They have it in every language but English. */
  gboolean defines_layers;     /* Its plugins have COLL records. */
  gboolean races_have_parts;   /* Its races name Body Part Data, and it has no creatures. */
  gboolean ba2;                /* Its archives are BA2, and not BSA. */
  gboolean any_archive_suffix; /* X.esp loads every archive whose name starts with X. */

  const char *steam_folders[3];
} HbxGameInfo;

/* The games by HbxGame, then those that are only recognised, and then a row with no title. */
extern const HbxGameInfo hbx_games[];

/* The word that the command line and JSON use: "falloutnv". */
const char *hbx_game_get_id (HbxGame game);
/* The name that people read: "Fallout: New Vegas". */
const char *hbx_game_get_title (HbxGame game);
HbxFamily hbx_game_get_family (HbxGame game);
/* Whether an archive called @name is of the kind that @game uses. */
gboolean hbx_game_loads_archive (HbxGame game, const char *name);

/* Takes an ID or a title, in any case and spacing. */
gboolean hbx_game_parse (const char *text, HbxGame *game, GError **error) G_GNUC_WARN_UNUSED_RESULT;
