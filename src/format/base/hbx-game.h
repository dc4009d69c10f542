#pragma once

#include <glib.h>

typedef enum {
  HBX_GAME_DETECT = -1, /* as an argument: go by the file */
  HBX_GAME_OBLIVION,
  HBX_GAME_FALLOUT3,
  HBX_GAME_FALLOUTNV,
  HBX_GAME_SKYRIM,
  HBX_GAME_SKYRIMSE,
  HBX_N_GAMES,
} HbxGame;

/* Games of one family share their layer, part and record tables. */
typedef enum {
  HBX_FAMILY_OBLIVION,
  HBX_FAMILY_FALLOUT,
  HBX_FAMILY_SKYRIM,
} HbxFamily;

/* The word that the command line and JSON use: "falloutnv". */
const char *hbx_game_get_id (HbxGame game);
/* The name that people read: "Fallout: New Vegas". */
const char *hbx_game_get_title (HbxGame game);
HbxFamily hbx_game_get_family (HbxGame game);

/* Takes an ID or a title, in any case and spacing. */
gboolean hbx_game_parse (const char *text, HbxGame *game, GError **error) G_GNUC_WARN_UNUSED_RESULT;
