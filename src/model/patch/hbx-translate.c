#include "hbx-translate.h"

#include "hbx-add-master.h"
#include "hbx-bptd-field.h"
#include "hbx-error.h"
#include "hbx-plugin-private.h"
#include "hbx-reindex.h"

typedef struct {
  const HbxPluginFile *source;
  const HbxPluginFile *target;
  gboolean used[G_MAXUINT8 + 1]; /* by index in the source */
  guint32 low_id;                /* one that needs a later HEDR, or 0 */
} Route;

gboolean
hbx_translate_check_game (HbxPluginDocument *target, const HbxPluginFile *source, GError **error)
{
  HbxGame game = hbx_plugin_document_get_text_context (target).format;

  return hbx_game_get_family (game) == hbx_game_get_family (source->context.format) ||
         hbx_fail (error, HBX_ERROR_VALUE, _ ("%s is for %s, whose Body Part Data does not fit %s"),
                   source->title, hbx_game_get_title (source->context.format),
                   hbx_game_get_title (game));
}

char *
hbx_translate_dup_text (HbxVersion from, int part, const HbxField *field, GError **error)
{
  char *text = hbx_version_dup_text (from, part, field);

  if (text == NULL)
    hbx_fail (error, HBX_ERROR_VALUE,
              _ ("%s is localized, and a part’s name was not found: add the data folder that has "
                 "its string table"),
              from.file->title);
  return text;
}

static gboolean
is_itself (const HbxPluginFile *source, const HbxPluginFile *target)
{
  return hbx_form_key_equal (hbx_plugin_file_get_owner (source, G_MAXUINT),
                             hbx_plugin_file_get_owner (target, G_MAXUINT));
}

static gboolean
translate_field (HbxVersion from, const HbxPluginFile *target, HbxBptd *bptd, int part,
                 const HbxField *field, GError **error)
{
  gboolean was_id = hbx_field_get_string_id (field, from.bptd, part, NULL);
  gboolean is_id = hbx_field_get_string_id (field, bptd, part, NULL);
  g_autoptr (GBytes) data = NULL;
  g_autofree char *text = NULL;
  g_autofree char *stored = NULL;

  if (field->kind != HBX_FIELD_TEXT || !hbx_field_is_present (field, bptd, part) ||
      (was_id && is_id && is_itself (from.file, target)) ||
      (!was_id && !is_id && from.file->context.encoding == target->context.encoding))
    return TRUE;
  text = hbx_translate_dup_text (from, part, field, error);
  if (text == NULL)
    return FALSE;
  if (is_id && *text != '\0') {
    g_set_error (error, HBX_COPY_ERROR, HBX_COPY_ERROR_NEEDS_PATCH,
                 _ ("%s is localized, and Hitbox cannot add the name “%s” to its string tables."),
                 target->title, text);
    return FALSE;
  }
  if (!was_id && !is_id && g_str_is_ascii (text))
    return TRUE;
  stored = hbx_text_encode (text, target->context.encoding, error);
  if (stored == NULL) {
    g_prefix_error (error, "“%s”: ", text);
    return FALSE;
  }
  data = is_id ? g_bytes_new (&(guint32){ 0 }, sizeof (guint32))
               : g_bytes_new (stored, strlen (stored) + 1);
  hbx_bptd_set_subrecord (bptd, part,
                          hbx_schema_find_place (bptd->schema, field)->subrecord->signature, data);
  return TRUE;
}

static gboolean
translate_text (HbxPluginDocument *target, HbxPluginFile *source, HbxBptd *bptd, GError **error)
{
  g_autoptr (HbxPluginFile) own = hbx_plugin_document_dup_file (target);
  g_autoptr (HbxBptd) original = hbx_bptd_copy (bptd);

  bptd->localized = hbx_plugin_document_get_plugin (target)->localized;
  for (int part = HBX_NO_PART; part < bptd->n_parts; part++)
    for (const HbxField *const *field = hbx_bptd_get_fields (bptd, part); *field != NULL; field++)
      if (!translate_field ((HbxVersion){ source, original }, own, bptd, part, *field, error))
        return FALSE;
  return TRUE;
}

static guint32
note_cb (guint32 form_id, gpointer data)
{
  Route *route = data;

  if (!hbx_plugin_file_resolve (route->source, form_id).builtin) {
    route->used[MIN (hbx_form_id_get_index (form_id), route->source->masters->len)] = TRUE;
    if (hbx_form_id_is_low (form_id))
      route->low_id = form_id;
  }
  return form_id;
}

static guint32
reindex_cb (guint32 form_id, gpointer data)
{
  const Route *route = data;

  if (!hbx_plugin_file_find_form_id (route->target,
                                     hbx_plugin_file_resolve (route->source, form_id), &form_id))
    g_return_val_if_reached (0);
  return form_id;
}

static gboolean
is_numbered_alike (const HbxPluginFile *source, const HbxPluginFile *target)
{
  gboolean alike =
      source->masters->len == target->masters->len && source->low_ids == target->low_ids;

  for (guint i = 0; alike && i <= source->masters->len; i++)
    alike = hbx_form_key_equal (hbx_plugin_file_get_owner (source, i),
                                hbx_plugin_file_get_owner (target, i));
  return alike;
}

gboolean
hbx_translate_add_masters (HbxPluginDocument *target, HbxPluginFile *source, const HbxBptd *bptd,
                           GError **error)
{
  g_autoptr (HbxPluginFile) before = hbx_plugin_document_dup_file (target);
  g_autoptr (HbxBptd) copy = NULL;
  Route route = { source };

  if (is_numbered_alike (source, before))
    return TRUE;
  if (before->masters->len > G_MAXUINT8)
    return hbx_fail (error, HBX_ERROR_LIMIT, _ ("%s has more masters than form IDs can tell apart"),
                     before->title);
  copy = hbx_bptd_copy (bptd);
  if (!hbx_bptd_map_form_ids (copy, note_cb, &route, error))
    return FALSE;
  for (guint i = 0; i <= MIN (source->masters->len, G_MAXUINT8); i++)
    if (route.used[i] && !hbx_add_master (target, source, i, error))
      return FALSE;
  return hbx_plugin_document_admit_form_id (target, route.low_id) ||
         hbx_fail (
             error, HBX_ERROR_VALUE,
             _ ("the form ID %08X of %s is below 800, which %s would take for its main master’s"),
             route.low_id, source->title, hbx_game_get_title (before->context.format));
}

static gboolean
translate_ids (HbxPluginDocument *target, HbxPluginFile *source, HbxBptd *bptd, GError **error)
{
  g_autoptr (HbxPluginFile) own = NULL;

  if (!hbx_translate_add_masters (target, source, bptd, error))
    return FALSE;
  own = hbx_plugin_document_dup_file (target);
  return is_numbered_alike (source, own) ||
         hbx_bptd_map_form_ids (bptd, reindex_cb, &(Route){ source, own }, error);
}

gboolean
hbx_translate_bptd (HbxPluginDocument *target, HbxPluginFile *source, HbxBptd *bptd, GError **error)
{
  HbxGame format = hbx_plugin_document_get_text_context (target).format;

  if (!hbx_translate_check_game (target, source, error) ||
      !translate_text (target, source, bptd, error))
    return FALSE;
  if (source->context.format != format && !hbx_bptd_is_deleted (bptd))
    hbx_bptd_add_missing_names (bptd, format);
  return translate_ids (target, source, bptd, error);
}

HbxBptd *
hbx_translate_dup_override (HbxPluginDocument *target, HbxVersion version, GError **error)
{
  g_autoptr (HbxBptd) copy = hbx_bptd_duplicate (version.bptd, version.bptd->header.form_id);

  copy->header.flags = version.bptd->header.flags;
  return hbx_translate_bptd (target, version.file, copy, error) ? g_steal_pointer (&copy) : NULL;
}
