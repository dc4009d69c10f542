#include "hbx-record-copy.h"

#include <glib/gi18n.h>

#include "hbx-add-master.h"
#include "hbx-error.h"
#include "hbx-plugin-private.h"
#include "hbx-translate.h"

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
  hbx_plugin_document_set_text_choice (patch, context.choice);
  return patch;
}

HbxPluginRecord *
hbx_plugin_document_find_record (HbxPluginDocument *target, HbxFormKey key)
{
  g_autoptr (HbxPluginFile) own = hbx_plugin_document_dup_file (target);
  GListModel *records = hbx_plugin_document_get_records (target);

  /* Of a record that a file holds twice, the later counts. */
  for (guint i = g_list_model_get_n_items (records); i > 0; i--) {
    g_autoptr (HbxPluginRecord) record = g_list_model_get_item (records, i - 1);
    HbxVersion version = { own, hbx_plugin_record_get_bptd (record) };

    if (hbx_form_key_equal (hbx_version_get_key (version), key))
      return record;
  }
  return NULL;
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
override_one (HbxPluginDocument *target, HbxVersion from, GError **error)
{
  g_autoptr (HbxBptd) bptd = hbx_bptd_duplicate (from.bptd, from.bptd->header.form_id);
  HbxPluginRecord *old;

  bptd->header.flags = from.bptd->header.flags;
  if (!hbx_translate_bptd (target, from.file, bptd, error)) {
    if (error != NULL && (*error)->domain == HBX_ERROR)
      g_prefix_error (error, _ ("record %08X: "), from.bptd->header.form_id);
    return FALSE;
  }
  old = hbx_plugin_document_find_record (target, hbx_version_get_key (from));
  if (old == NULL) {
    hbx_plugin_document_append_record (target, g_steal_pointer (&bptd));
  } else {
    bptd->group = hbx_plugin_record_get_bptd (old)->group;
    hbx_plugin_record_replace (old, g_steal_pointer (&bptd));
  }
  return TRUE;
}

static gboolean
is_superseded (const HbxVersion *versions, gsize index, gsize count)
{
  for (gsize i = index + 1; i < count; i++)
    if (hbx_form_key_equal (hbx_version_get_key (versions[index]),
                            hbx_version_get_key (versions[i])))
      return TRUE;
  return FALSE;
}

gboolean
hbx_copy_override (HbxPluginDocument *target, const HbxVersion *versions, gsize count,
                   GError **error)
{
  /* Some may be @target's own, and would shift under us. */
  g_autoptr (GPtrArray) copies = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_bptd_free);
  HbxDocument *step = begin_step (target);
  gboolean done = TRUE;

  for (gsize i = 0; i < count; i++)
    g_ptr_array_add (copies, hbx_bptd_copy (versions[i].bptd));
  for (gsize i = 0; done && i < count; i++) {
    HbxPluginFile *source = versions[i].file;

    done = (source->name == NULL || hbx_copy_add_master (target, source, error)) &&
           (is_superseded (versions, i, count) ||
            override_one (target, (HbxVersion){ source, copies->pdata[i] }, error));
  }
  return hbx_document_finish_step (step, done);
}

/* A copy of @record with the part at @index, in place of the one there if @replaces. */
static HbxBptd *
dup_with_part (HbxPluginDocument *target, HbxPluginRecord *record, int index, gboolean replaces,
               HbxVersion from, int from_part, GError **error)
{
  g_autoptr (HbxBptd) parcel = hbx_bptd_new (from.file->context.game, from.bptd->localized, 0);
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

  if (index < 0 && hbx_bptd_get_subrecord (from.bptd, from_part, "BPTN") != NULL)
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

static gboolean
take_form_id (HbxPluginDocument *target, HbxPluginItem *item, const HbxField *field,
              HbxPluginFile *source, guint32 form_id, GError **error)
{
  g_autoptr (HbxBptd) parcel = hbx_bptd_new (source->context.game, FALSE, form_id);

  return hbx_translate_bptd (target, source, parcel, error) &&
         hbx_plugin_item_set_number (item, field, parcel->header.form_id, error);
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
  if (field->kind == HBX_FIELD_FORM_ID && present)
    return take_form_id (target, item, field, from.file,
                         (guint32) hbx_field_get_number (field, from.bptd, from_part), error);
  if (field->kind == HBX_FIELD_TEXT) {
    text = present ? hbx_translate_dup_text (from, from_part, field, error) : NULL;
    return (text != NULL || !present) && hbx_plugin_item_set_text (item, field, text, error);
  }
  edited = hbx_bptd_copy (hbx_plugin_item_get_bptd (item));
  if (!hbx_field_copy (field, edited, hbx_plugin_item_get_part (item), from.bptd, from_part, error))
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
