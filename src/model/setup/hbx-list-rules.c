#include "hbx-list-rules.h"

#include "hbx-data-path.h"
#include "hbx-list-file.h"

/* clang-format off */
const HbxListRules hbx_list_rules[HBX_N_GAMES] = {
  [HBX_GAME_OBLIVION] = {
    { "Oblivion", "Nehrim" }, "Oblivion",
    .inis = { "Oblivion.ini" }, { "22330" }, { "1458058109" },
    HBX_LIST_BY_TIME, { "Oblivion.esm", "Nehrim.esm" },
    .archive_keys = { "sArchiveList" }, "Oblivion - Meshes.bsa",
    .archive_joint = "", .only_esp_archives = TRUE,
    .first_archive_wins = TRUE, HBX_PRECEDENCE_IF_NEWER },
  [HBX_GAME_FALLOUT3] = {
    { "Fallout 3" }, "Fallout3",
    .inis = { "FalloutCustom.ini", "Fallout.ini" }, { "22300", "22370" }, { "1454315831" },
    HBX_LIST_BY_TIME, { "Fallout3.esm" },
    .archive_keys = { "sArchiveList" }, "Fallout - Meshes.bsa",
    .archive_joint = "", .first_archive_wins = TRUE, HBX_PRECEDENCE_PROBABLE,
    .override_files = TRUE },
  [HBX_GAME_FALLOUTNV] = {
    { "New Vegas", "TTW" }, "FalloutNV",
    { { "EOSSDK-Win32-Shipping.dll", "FalloutNV_Epic" } },
    { "FalloutCustom.ini", "Fallout.ini" }, { "22380", "22490" }, { "1454587428" },
    HBX_LIST_BY_TIME, { "FalloutNV.esm" }, .nam_files = TRUE,
    .archive_keys = { "sArchiveList" }, "Fallout - Meshes.bsa", "Update.bsa",
    .archive_joint = "", .first_archive_wins = TRUE, HBX_PRECEDENCE_PROBABLE,
    .override_files = TRUE },
  [HBX_GAME_SKYRIM] = {
    { "Skyrim", "Enderal" }, "Skyrim",
    .inis = { "Skyrim.ini", "Enderal.ini" }, { "72850" },
    .style = HBX_LIST_IN_ORDER, { "Skyrim.esm" }, "Update.esm",
    .archive_keys = { "sResourceArchiveList", "sResourceArchiveList2" },
    "Skyrim - Interface.bsa, Skyrim - Meshes.bsa", .archive_endings = { ".bsa" } },
  [HBX_GAME_SKYRIMSE] = {
    { "Skyrim Special Edition", "Skyrim VR", "Enderal Special Edition" },
    "Skyrim Special Edition",
    { { "Galaxy64.dll", "Skyrim Special Edition GOG" },
      { "EOSSDK-Win64-Shipping.dll", "Skyrim Special Edition EPIC" },
      { "appxmanifest.xml", "Skyrim Special Edition MS" }, { "SkyrimVR.exe", "Skyrim VR" } },
    { "SkyrimCustom.ini", "Skyrim.ini", "Enderal.ini" }, { "489830", "611670" },
    { "1711230643", "1162721350" },
    HBX_LIST_STARRED,
    { "Skyrim.esm", "Update.esm", "Dawnguard.esm", "HearthFires.esm", "Dragonborn.esm",
      "SkyrimVR.esm" }, .club = "Skyrim.ccc",
    .archive_keys = { "sResourceArchiveList", "sResourceArchiveList2" },
    "Skyrim - Interface.bsa, Skyrim - Meshes0.bsa, Skyrim - Meshes1.bsa",
    .archive_endings = { ".bsa", " - Textures.bsa" } },
  [HBX_GAME_FALLOUT4] = {
    { "Fallout 4", "Fallout 4 VR" }, "Fallout4",
    { { "appxmanifest.xml", "Fallout4 MS" }, { "Fallout4VR.exe", "Fallout4VR" } },
    { "Fallout4Custom.ini", "Fallout4.ini" }, { "377160", "611660" },
    .style = HBX_LIST_STARRED,
    { "Fallout4.esm", "DLCRobot.esm", "DLCworkshop01.esm", "DLCCoast.esm", "DLCworkshop02.esm",
      "DLCworkshop03.esm", "DLCNukaWorld.esm", "DLCUltraHighResolution.esm", "Fallout4_VR.esm" },
    .club = "Fallout4.ccc", .test_files_alone = TRUE,
    .archive_keys = { "sResourceIndexFileList", "sResourceStartUpArchiveList",
                      "sResourceArchiveList", "sResourceArchiveList2" },
    .archive_joint = " - ", .precedence = HBX_PRECEDENCE_PROBABLE, .ini_frees_loose_files = TRUE },
};
/* clang-format on */

HbxGame
hbx_list_rules_find_managed (const char *name)
{
  for (HbxGame game = 0; game < HBX_N_GAMES; game++)
    for (const char *const *known = hbx_list_rules[game].manager_names; *known != NULL; known++)
      if (g_ascii_strcasecmp (*known, name) == 0)
        return game;
  return HBX_GAME_DETECT;
}

static gboolean
has_file (const char *folder, const char *name)
{
  g_autofree char *path = hbx_data_path_locate (folder, name);

  return path != NULL;
}

static gboolean
has_stars (const char *list)
{
  g_auto (GStrv) lines = list != NULL ? hbx_list_file_read (list, HBX_ENCODING_1252, NULL) : NULL;

  for (GStrv line = lines; line != NULL && *line != NULL; line++)
    if (**line == '*')
      return TRUE;
  return FALSE;
}

/* Both editions have a Skyrim.esm. */
static gboolean
is_special_edition (const char *data, const char *master, const char *list)
{
  g_autofree char *folder = g_path_get_dirname (data);
  g_autoptr (HbxSource) source = hbx_source_new_for_path (master, NULL);
  g_auto (HbxPluginOutline) outline = { 0 };

  if (has_file (folder, "SkyrimSE.exe") || has_file (folder, "SkyrimVR.exe"))
    return TRUE;
  return !has_file (folder, "TESV.exe") &&
         (has_file (folder, hbx_list_rules[HBX_GAME_SKYRIMSE].club) || has_stars (list) ||
          (source != NULL && hbx_plugin_outline_read (&outline, source, NULL) &&
           outline.form_version >= hbx_games[HBX_GAME_SKYRIMSE].form_version));
}

/* Later games are tried first, since Tale of Two Wastelands has Fallout 3's master too. */
HbxGame
hbx_list_rules_detect (const char *data, const char *list)
{
  for (HbxGame game = HBX_N_GAMES; game-- > 0;) {
    const HbxListRules *rules = &hbx_list_rules[game];
    g_autofree char *master = hbx_data_path_locate (data, rules->built_in[0]);

    if (master == NULL && game == HBX_GAME_OBLIVION)
      master = hbx_data_path_locate (data, rules->built_in[1]);
    if (master != NULL && (game != HBX_GAME_SKYRIMSE || is_special_edition (data, master, list)))
      return game;
  }
  return HBX_GAME_DETECT;
}

HbxPrecedence
hbx_list_rules_get_precedence (HbxGame game, GHashTable *ini)
{
  return hbx_list_rules[game].ini_frees_loose_files &&
                 g_strcmp0 (hbx_game_ini_get (ini, "Archive", "bInvalidateOlderFiles"), "1") == 0 &&
                 g_strcmp0 (hbx_game_ini_get (ini, "Archive", "sResourceDataDirsFinal"), "") == 0
             ? HBX_PRECEDENCE_CERTAIN
             : hbx_list_rules[game].precedence;
}

const char *
hbx_list_rules_get_folder (HbxGame game, const char *game_folder)
{
  const HbxListRules *rules = &hbx_list_rules[game];

  for (gsize i = 0; rules->stores[i].file != NULL; i++)
    if (has_file (game_folder, rules->stores[i].file))
      return rules->stores[i].folder;
  return rules->folder;
}
