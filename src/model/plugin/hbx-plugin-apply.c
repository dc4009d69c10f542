#include "hbx-plugin-apply.h"

#include "hbx-error.h"
#include "hbx-plugin-private.h"

static gboolean
check_type (const HbxField *field, const HbxDifference *difference, GError **error)
{
  if (field->kind == HBX_FIELD_TEXT || field->kind == HBX_FIELD_FORM_ID)
    return difference->type == HBX_LISTED_NULL ||
           hbx_difference_check_type (difference, HBX_LISTED_TEXT, FALSE, error);
  return hbx_difference_check_type (
      difference, field->kind == HBX_FIELD_FLAG ? HBX_LISTED_BOOLEAN : HBX_LISTED_NUMBER,
      field->get_name != NULL, error);
}

/* Typing nothing into an absent field leaves it absent, but JSON tells "" from null. */
static gboolean
add_empty_text (HbxPluginItem *item, const HbxField *field, GError **error)
{
  g_autoptr (HbxBptd) edited = hbx_bptd_copy (hbx_plugin_item_get_bptd (item));
  g_autoptr (GBytes) terminator = g_bytes_new_static ("", 1);
  int part = hbx_plugin_item_get_part (item);

  if (!hbx_field_check_editable (field, edited, part, error) ||
      !hbx_field_check_exists (field, hbx_plugin_item_get_text_context (item).format, error))
    return FALSE;
  hbx_bptd_set_subrecord (edited, part, field->subrecord, terminator);
  hbx_plugin_record_apply (HBX_PLUGIN_RECORD (hbx_plugin_item_get_record (item)),
                           g_steal_pointer (&edited), item);
  return TRUE;
}

static gboolean
set_field (HbxPluginItem *item, const HbxField *field, const HbxDifference *difference,
           GError **error)
{
  const HbxBptd *bptd = hbx_plugin_item_get_bptd (item);

  const char *text = difference->text;

  if (field->kind == HBX_FIELD_FLOAT && hbx_difference_keeps_float (difference))
    return TRUE;
  if (text == NULL && hbx_field_get_string_id (field, bptd, difference->part, NULL))
    return TRUE;
  if (!check_type (field, difference, error))
    return FALSE;

  if (field->kind == HBX_FIELD_TEXT && g_strcmp0 (text, "") == 0 &&
      !hbx_field_is_present (field, bptd, difference->part))
    return add_empty_text (item, field, error);
  return hbx_plugin_item_set_text (item, field, text, error);
}

static gboolean
apply_difference (HbxPluginDocument *self, const HbxDifference *difference, GError **error)
{
  const HbxField *field = hbx_field_find (difference->key);
  g_autoptr (HbxPluginRecord) record =
      g_list_model_get_item (hbx_plugin_document_get_records (self), difference->item);
  g_autoptr (HbxPluginItem) part =
      difference->part >= 0
          ? g_list_model_get_item (hbx_plugin_record_get_parts (record), difference->part)
          : NULL;

  if (field == NULL)
    return hbx_difference_refuse (difference, error);
  return set_field (part != NULL ? part : HBX_PLUGIN_ITEM (record), field, difference, error);
}

static gboolean
removes_name (const HbxDifference *difference)
{
  return difference->type == HBX_LISTED_NULL && g_str_equal (difference->key, "name");
}

gboolean
hbx_plugin_document_apply_differences (HbxPluginDocument *self, const GPtrArray *differences,
                                       GError **error)
{
  for (guint i = 0; i < differences->len; i++)
    if (!removes_name (differences->pdata[i]) &&
        !apply_difference (self, differences->pdata[i], error))
      return hbx_difference_blame (differences->pdata[i], error);
  /* A part keeps an empty name while a later one is named, so names go from the last. */
  for (guint i = differences->len; i-- > 0;)
    if (removes_name (differences->pdata[i]) &&
        !apply_difference (self, differences->pdata[i], error))
      return hbx_difference_blame (differences->pdata[i], error);
  return TRUE;
}
