#include "hbx-record-copy.h"

#include "hbx-bptd-field.h"
#include "hbx-data-path.h"
#include "hbx-error.h"
#include "hbx-object.h"
#include "hbx-plugin-private.h"
#include "hbx-translate.h"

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

static HbxDocument *
begin_step (HbxPluginDocument *target)
{
  hbx_document_begin_step (HBX_DOCUMENT (target));
  return HBX_DOCUMENT (target);
}

HbxPluginDocument *
hbx_copy_new_patch (HbxTextContext context)
{
  HbxPluginDocument *patch = hbx_plugin_document_new_empty (context.format);
  g_autofree char *title = g_strconcat (_ ("Patch"), ".esp", NULL);

  hbx_document_set_title (HBX_DOCUMENT (patch), title);
  /* A patch has no string table to tell its language. */
  if (context.language != HBX_LANGUAGE_ENGLISH)
    context.choice.language = context.language;
  hbx_document_set_text_choice (HBX_DOCUMENT (patch), context.choice);
  return patch;
}

gboolean
hbx_copy_add_master (HbxPluginDocument *target, HbxPluginFile *source, GError **error)
{
  HbxDocument *step = begin_step (target);

  return hbx_document_finish_step (
      step, hbx_translate_check_game (target, source, error) &&
                hbx_add_master (target, source, source->masters->len, error));
}

static gboolean
blame_record (HbxVersion version, GError **error)
{
  if (error != NULL && (*error)->domain == HBX_ERROR)
    g_prefix_error (error, _ ("record %08X: "), version.bptd->header.form_id);
  return FALSE;
}

static gboolean
add_masters (HbxPluginDocument *target, const HbxVersion *versions, gsize count,
             const HbxLoadOrder *order, GError **error)
{
  for (gsize i = 0; i < count; i++) {
    HbxVersion from = versions[i];

    if (from.file->name != NULL && (i == 0 || from.file != versions[i - 1].file) &&
        !hbx_copy_add_master (target, from.file, error))
      return FALSE;
    if (hbx_load_order_wins (order, from) &&
        !(hbx_translate_check_game (target, from.file, error) &&
          hbx_translate_add_masters (target, from.file, from.bptd, error)))
      return blame_record (from, error);
  }
  return TRUE;
}

/* Every record is translated before the first is put in, so that all see one state of @target. */
static gboolean
copy_winners (HbxPluginDocument *target, const HbxVersion *versions, gsize count,
              const HbxLoadOrder *order, GError **error)
{
  g_autoptr (HbxPluginFile) own = hbx_plugin_document_dup_file (target);
  g_autoptr (GPtrArray) copies = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_bptd_unref);
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);

  for (gsize i = 0; i < count; i++) {
    HbxVersion from = versions[i];
    HbxBptd *copy;

    if (!hbx_load_order_wins (order, from) ||
        !g_hash_table_add (
            taken, (gpointer) hbx_load_order_get_versions (order, hbx_version_get_key (from))))
      continue;
    copy = hbx_translate_dup_override (target, from, error);
    if (copy == NULL)
      return blame_record (from, error);
    g_ptr_array_add (copies, copy);
  }
  for (guint i = 0; i < copies->len; i++) {
    HbxBptd *copy = hbx_bptd_ref (copies->pdata[i]);
    int place =
        hbx_plugin_file_find_record (own, hbx_plugin_file_resolve (own, copy->header.form_id));

    if (place < 0) {
      hbx_plugin_document_append_record (target, copy);
    } else {
      copy->group = ((const HbxBptd *) own->records->pdata[place])->group;
      hbx_plugin_record_replace (hbx_list_peek (hbx_plugin_document_get_records (target), place),
                                 copy);
    }
  }
  return TRUE;
}

gboolean
hbx_copy_override (HbxPluginDocument *target, const HbxVersion *versions, gsize count,
                   GError **error)
{
  g_autoptr (HbxLoadOrder) order = hbx_load_order_new_for_versions (versions, count);
  HbxDocument *step = begin_step (target);

  return hbx_document_finish_step (step, add_masters (target, versions, count, order, error) &&
                                             copy_winners (target, versions, count, order, error));
}

/* Without a form ID, the copy needs no master for its own sake. */
HbxPluginRecord *
hbx_copy_as_new (HbxPluginDocument *target, HbxVersion from, GError **error)
{
  g_autoptr (HbxBptd) copy = hbx_bptd_duplicate (from.bptd, 0);
  HbxDocument *step = begin_step (target);
  HbxPluginRecord *record = hbx_translate_bptd (target, from.file, copy, error)
                                ? hbx_plugin_document_insert_copy (target, copy, G_MAXUINT, error)
                                : NULL;

  hbx_document_finish_step (step, record != NULL);
  return record;
}

/* A copy of @record with the part at @index, in place of the one there if @replaces. */
static HbxBptd *
dup_with_part (HbxPluginDocument *target, HbxPluginRecord *record, int index, gboolean replaces,
               HbxVersion from, int from_part, GError **error)
{
  g_autoptr (HbxBptd) parcel = hbx_bptd_new (from.file->context.format, from.bptd->localized, 0);
  g_autoptr (HbxBptd) edited = NULL;

  hbx_bptd_insert_part_copy (parcel, 0, from.bptd, from_part);
  if (!hbx_plugin_record_check_editable (record, error) ||
      !hbx_translate_bptd (target, from.file, parcel, error))
    return NULL;
  edited = hbx_bptd_copy (hbx_plugin_record_get_bptd (record));
  hbx_bptd_insert_part_copy (edited, index, parcel, 0);
  if (replaces)
    hbx_bptd_remove_part (edited, index + 1);
  return hbx_bptd_check_parts_apart (edited, error) ? g_steal_pointer (&edited) : NULL;
}

HbxPart *
hbx_copy_insert_part (HbxPluginDocument *target, HbxPluginRecord *record, int index,
                      HbxVersion from, int from_part, GError **error)
{
  const HbxBptd *bptd = hbx_plugin_record_get_bptd (record);
  HbxDocument *step = begin_step (target);
  HbxPart *part = NULL;
  HbxBptd *edited;

  if (index < 0 && hbx_bptd_part_has_name (from.bptd, from_part))
    index = hbx_bptd_get_new_part_index (bptd);
  else if (index < 0 || index > bptd->n_parts)
    index = bptd->n_parts;
  edited = dup_with_part (target, record, index, FALSE, from, from_part, error);
  if (edited != NULL)
    part = hbx_plugin_record_insert_part (record, edited, index);
  hbx_document_finish_step (step, part != NULL);
  return part;
}

gboolean
hbx_copy_replace_part (HbxPluginDocument *target, HbxPart *part, HbxVersion from, int from_part,
                       GError **error)
{
  HbxPluginItem *item = HBX_PLUGIN_ITEM (part);
  HbxPluginRecord *record = hbx_plugin_item_get_editable_record (item, error);
  HbxDocument *step = begin_step (target);
  HbxBptd *edited = record != NULL ? dup_with_part (target, record, hbx_plugin_item_get_part (item),
                                                    TRUE, from, from_part, error)
                                   : NULL;

  if (edited != NULL)
    hbx_plugin_record_apply (record, edited, item);
  return hbx_document_finish_step (step, edited != NULL);
}

gboolean
hbx_copy_form_id (HbxPluginDocument *target, HbxPluginFile *source, guint32 *form_id,
                  GError **error)
{
  g_autoptr (HbxBptd) parcel = hbx_bptd_new (source->context.format, FALSE, *form_id);

  if (!hbx_translate_bptd (target, source, parcel, error))
    return FALSE;
  *form_id = parcel->header.form_id;
  return TRUE;
}

static gboolean
take_field (HbxPluginDocument *target, HbxPluginItem *item, const HbxField *field, HbxVersion from,
            int from_part, GError **error)
{
  HbxPluginRecord *record = hbx_plugin_item_get_editable_record (item, error);
  gboolean present = hbx_field_is_present (field, from.bptd, from_part);
  g_autoptr (HbxBptd) edited = NULL;
  g_autofree char *text = NULL;

  if (record == NULL || !hbx_translate_check_game (target, from.file, error))
    return FALSE;
  if (field->kind == HBX_FIELD_FORM_ID && present) {
    guint32 form_id = (guint32) hbx_field_get_number (field, from.bptd, from_part);

    return hbx_copy_form_id (target, from.file, &form_id, error) &&
           hbx_field_model_set_number (HBX_FIELD_MODEL (item), field, form_id, error);
  }
  if (field->kind == HBX_FIELD_TEXT && present &&
      (text = hbx_translate_dup_text (from, from_part, field, error)) == NULL)
    return FALSE;

  /* A path is taken as it stands, and not as if it were typed. */
  if (field->kind == HBX_FIELD_TEXT && !(field->is_model && present))
    return hbx_field_model_set_text (HBX_FIELD_MODEL (item), field, text, error);
  edited = hbx_bptd_copy (hbx_plugin_item_get_bptd (item));
  if (text != NULL ? !hbx_field_set_text (field, edited, hbx_plugin_item_get_part (item), text,
                                          hbx_plugin_record_get_text_context (record), error)
                   : !hbx_field_copy (field, edited, hbx_plugin_item_get_part (item), from.bptd,
                                      from_part, error))
    return FALSE;
  hbx_plugin_record_apply (record, g_steal_pointer (&edited), item);
  return TRUE;
}

gboolean
hbx_copy_field (HbxPluginDocument *target, HbxPluginItem *item, const HbxField *field,
                HbxVersion from, int from_part, GError **error)
{
  HbxDocument *step = begin_step (target);

  return hbx_document_finish_step (step, take_field (target, item, field, from, from_part, error));
}
