#include "hbx-record-copy.h"

#include "hbx-bptd-field.h"
#include "hbx-error.h"
#include "hbx-object.h"
#include "hbx-plugin-private.h"
#include "hbx-translate.h"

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
hbx_copy_insert_part (HbxPluginDocument *target, HbxPluginRecord *record, HbxVersion from,
                      int from_part, GError **error)
{
  const HbxBptd *bptd = hbx_plugin_record_get_bptd (record);
  int index = hbx_bptd_part_has_name (from.bptd, from_part) ? hbx_bptd_get_new_part_index (bptd)
                                                            : bptd->n_parts;
  HbxDocument *step = begin_step (target);
  HbxPart *part = NULL;
  HbxBptd *edited = dup_with_part (target, record, index, FALSE, from, from_part, error);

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
