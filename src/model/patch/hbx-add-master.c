#include "hbx-add-master.h"

#include "hbx-data-path.h"
#include "hbx-error.h"
#include "hbx-plugin-private.h"

static gboolean
check_source (const HbxPluginFile *own, const HbxPluginFile *source, guint index, GError **error)
{
  const char *name = hbx_plugin_file_get_owner (source, index).file;
  guint limit = hbx_games[own->context.format].max_masters;

  if (name == NULL)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("%s has no file yet, so no other plugin can refer to its records; save it "
                        "first"),
                     source->title);
  if (!hbx_games[own->context.format].light_plugins &&
      (index < source->masters->len ? hbx_plugin_name_is_light (name) : source->light))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s is a light plugin, which %s cannot load"), name,
                     hbx_game_get_title (own->context.format));
  if (own->masters->len >= limit)
    return hbx_fail (error, HBX_ERROR_LIMIT,
                     _ ("%s cannot be added: a plugin has room for %u masters"), name, limit);
  return TRUE;
}

/* Fallout 3 and New Vegas share one format, but a plugin with both main masters loads only in Tale
 * of Two Wastelands. What one of the target's masters already needs is no news. */
static gboolean
check_game (const HbxPluginFile *own, const HbxPluginFile *source, guint index, GError **error)
{
  const char *name = hbx_plugin_file_get_owner (source, index).file;

  if (hbx_plugin_file_find_owner (own, hbx_plugin_file_get_owner (source, G_MAXUINT)) >= 0)
    return TRUE;
  for (HbxGame game = 0; game < HBX_N_GAMES; game++) {
    const char *main_master = hbx_games[game].main_master;

    if (main_master != NULL &&
        (game == source->context.format || hbx_data_name_equal (name, main_master)) &&
        !g_str_equal (main_master, hbx_games[own->context.format].main_master) &&
        hbx_plugin_file_find_owner (own, (HbxFormKey){ main_master }) < 0) {
      g_set_error (error, HBX_COPY_ERROR, HBX_COPY_ERROR_OTHER_GAME,
                   _ ("%s is for %s, but would need %s as a master, which belongs to %s."),
                   own->title, hbx_game_get_title (own->context.format), name,
                   hbx_game_get_title (game));
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
check_target (HbxPluginDocument *target, const HbxPluginFile *own, const HbxPluginFile *source,
              guint index, GError **error)
{
  const char *name = hbx_plugin_file_get_owner (source, index).file;
  int own_place = hbx_plugin_file_find_owner (source, hbx_plugin_file_get_owner (own, G_MAXUINT));

  if (own_place >= 0 && (guint) own_place < index)
    g_set_error (error, HBX_COPY_ERROR, HBX_COPY_ERROR_NEEDS_PATCH,
                 _ ("%s would need %s as a master, but must load before it."), own->title, name);
  else if (!hbx_plugin_document_get_plugin (target)->only_bptds)
    g_set_error (error, HBX_COPY_ERROR, HBX_COPY_ERROR_NEEDS_PATCH,
                 _ ("%s would need %s as a master. Adding one renumbers every form ID in the "
                    "file, and it holds other records than Body Part Data, which Hitbox cannot "
                    "renumber."),
                 own->title, name);
  else
    return TRUE;
  return FALSE;
}

/* After the last master that a game setup loads earlier. The first master stays the first. */
static guint
choose_place_in_setup (const HbxPluginFile *own, const HbxDataTree *tree, const char *name)
{
  int wanted = hbx_data_tree_get_place (tree, name);
  guint place = own->masters->len;

  while (place > 1 && hbx_data_tree_get_place (tree, own->masters->pdata[place - 1]) > wanted)
    place--;
  return place;
}

/* After all that @source loads before the file. Then as late as may be, but before all that
 * @source loads after it, and with master files ahead of plugins. @tree may be NULL. */
static guint
choose_place (const HbxPluginFile *own, const HbxDataTree *tree, const HbxPluginFile *source,
              guint index)
{
  const char *name = hbx_plugin_file_get_owner (source, index).file;
  gboolean is_plugin = hbx_text_matches ("*.esp", name);
  guint place = 0;

  if (hbx_data_tree_get_place (tree, name) >= 0)
    return choose_place_in_setup (own, tree, name);
  for (guint i = 0; i < own->masters->len; i++) {
    int other = hbx_plugin_file_find_owner (source, hbx_plugin_file_get_owner (own, i));

    if (other >= 0 && (guint) other < index)
      place = i + 1;
  }
  while (place < own->masters->len &&
         hbx_plugin_file_find_owner (source, hbx_plugin_file_get_owner (own, place)) < 0 &&
         (is_plugin || !hbx_text_matches ("*.esp", own->masters->pdata[place])))
    place++;
  return place;
}

gboolean
hbx_add_master (HbxPluginDocument *target, const HbxPluginFile *source, guint index, GError **error)
{
  g_autoptr (HbxPluginFile) own = hbx_plugin_document_dup_file (target);
  HbxFormKey file = hbx_plugin_file_get_owner (source, index);
  /* The plugins of a game setup load together, whichever games they were made for. */
  gboolean mixes_games =
      hbx_plugin_document_get_mixes_games (target) ||
      hbx_data_tree_get_place (hbx_plugin_document_get_tree (target), file.file) >= 0;
  g_autoptr (GError) cause = NULL;
  g_autofree char *stored = NULL;

  if (hbx_plugin_file_find_owner (own, file) >= 0)
    return TRUE;
  if (!check_source (own, source, index, error) ||
      (!mixes_games && !check_game (own, source, index, error)) ||
      !check_target (target, own, source, index, error))
    return FALSE;
  stored = file.stored != NULL ? g_strdup (file.stored)
                               : hbx_text_encode (file.file, own->context.code_page, &cause);
  if (cause != NULL)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("%s cannot be a master: %s; choose the language or the encoding of its "
                        "name, or rename it"),
                     file.file, cause->message);

  if (!hbx_plugin_document_insert_master (
          target, choose_place (own, hbx_plugin_document_get_tree (target), source, index), stored,
          &cause)) {
    g_set_error (error, HBX_COPY_ERROR, HBX_COPY_ERROR_NEEDS_PATCH,
                 _ ("%s would need %s as a master, but cannot be renumbered: %s."), own->title,
                 file.file, cause->message);
    return FALSE;
  }
  if (source->path != NULL) {
    g_autofree char *folder = g_path_get_dirname (source->path);

    hbx_plugin_document_add_folder (target, folder);
  }
  return TRUE;
}

G_DEFINE_QUARK (hbx_copy_error, hbx_copy_error)
