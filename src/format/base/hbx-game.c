#include "hbx-game.h"

#include "hbx-error.h"
#include "hbx-text.h"

/* clang-format off */
const HbxGameInfo hbx_games[] = {
  { "oblivion", "Oblivion", HBX_FAMILY_OBLIVION, 11, 0, 6.999125F,
    .steam_folders = { "Oblivion" } },
  { "fallout3", "Fallout 3", HBX_FAMILY_FALLOUT, 34, 34, 6.999125F,
    .main_master = "Fallout3.esm", 15, { 0.94F, 0.85F }, 0, 254, .any_archive_suffix = TRUE,
    .steam_folders = { "Fallout 3", "Fallout 3 goty" } },
  { "falloutnv", "Fallout: New Vegas", HBX_FAMILY_FALLOUT, 34, 34, 6.999125F,
    .main_master = "FalloutNV.esm", 15, { 1.34F, 1.33F, 1.32F }, 1, 254, .any_archive_suffix = TRUE,
    .steam_folders = { "Fallout New Vegas", "Fallout New Vegas enplczru" } },
  { "skyrim", "Skyrim", HBX_FAMILY_SKYRIM, 83, 99, 69.99125F,
    .main_master = "Skyrim.esm", 43, { 1.70F, 0.94F }, 2, 254, .localizes = TRUE,
    .defines_layers = TRUE, .races_have_parts = TRUE, .steam_folders = { "Skyrim" } },
  { "skyrimse", "Skyrim SE", HBX_FAMILY_SKYRIM, 100, 100, 69.99125F,
    .main_master = "Skyrim.esm", 44, { 1.70F, 1.71F }, 0, 253, .light_plugins = TRUE,
    .low_ids_version = 1.71F, .localizes = TRUE, .utf8 = TRUE, .defines_layers = TRUE, .races_have_parts = TRUE,
    .steam_folders = { "Skyrim Special Edition", "SkyrimVR" } },
  { "fallout4", "Fallout 4", HBX_FAMILY_FALLOUT4, 130, 139, 69.99125F, .packfiles = TRUE,
    .main_master = "Fallout4.esm", 131, { 0.95F, 1 }, 0, 253, .light_plugins = TRUE,
    .low_ids_version = 1, .localizes = TRUE, .language_codes = TRUE, .utf8_abroad = TRUE,
    .defines_layers = TRUE, .races_have_parts = TRUE, .ba2 = TRUE,
    .steam_folders = { "Fallout 4", "Fallout 4 VR" } },

  [HBX_N_GAMES] =
  { NULL, "Fallout 76", .last_bs_version = 169, .main_master = "SeventySix.esm", 499, { 68 } },
  { NULL, "Starfield", .last_bs_version = 199, .main_master = "Starfield.esm", 65535, { 0.96F } },
  { NULL },
};
/* clang-format on */

const char *
hbx_game_get_id (HbxGame game)
{
  return hbx_games[game].id;
}

const char *
hbx_game_get_title (HbxGame game)
{
  return hbx_games[game].title;
}

HbxFamily
hbx_game_get_family (HbxGame game)
{
  return hbx_games[game].family;
}

gboolean
hbx_game_loads_archive (HbxGame game, const char *name)
{
  return hbx_text_matches (hbx_games[game].ba2 ? "*.ba2" : "*.bsa", name);
}

gboolean
hbx_game_parse (const char *text, HbxGame *game, GError **error)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (int i = 0; i < HBX_N_GAMES; i++) {
    if (hbx_text_same_name (text, hbx_games[i].id) ||
        hbx_text_same_name (text, hbx_games[i].title)) {
      *game = i;
      return TRUE;
    }
    g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "", hbx_games[i].id);
  }
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is not a game; use one of %s"), text, ids->str);
}
