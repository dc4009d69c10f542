#include "hbx-game.h"

#include <glib/gi18n.h>

#include "hbx-error.h"
#include "hbx-text.h"

static const struct {
  const char *id;
  const char *title;
  HbxFamily family;
} games[HBX_N_GAMES] = {
  [HBX_GAME_OBLIVION] = { "oblivion", "Oblivion", HBX_FAMILY_OBLIVION },
  [HBX_GAME_FALLOUT3] = { "fallout3", "Fallout 3", HBX_FAMILY_FALLOUT },
  [HBX_GAME_FALLOUTNV] = { "falloutnv", "Fallout: New Vegas", HBX_FAMILY_FALLOUT },
  [HBX_GAME_SKYRIM] = { "skyrim", "Skyrim", HBX_FAMILY_SKYRIM },
  [HBX_GAME_SKYRIMSE] = { "skyrimse", "Skyrim SE", HBX_FAMILY_SKYRIM },
};

const char *
hbx_game_get_id (HbxGame game)
{
  return games[game].id;
}

const char *
hbx_game_get_title (HbxGame game)
{
  return games[game].title;
}

HbxFamily
hbx_game_get_family (HbxGame game)
{
  return games[game].family;
}

gboolean
hbx_game_parse (const char *text, HbxGame *game, GError **error)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (int i = 0; i < HBX_N_GAMES; i++) {
    if (hbx_text_same_name (text, games[i].id) || hbx_text_same_name (text, games[i].title)) {
      *game = i;
      return TRUE;
    }
    g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "", games[i].id);
  }
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is not a game; use one of %s"), text, ids->str);
}
