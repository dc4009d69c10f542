#include "hbx-listing.h"

#include <math.h>

#include "hbx-json-writer.h"

static void
begin_line (GString *out, const char *path)
{
  hbx_json_begin_object (out, NULL);
  hbx_json_add_integer (out, "schema", HBX_JSON_SCHEMA);
  hbx_json_add_string (out, "path", path);
}

void
hbx_listing_begin (GString *out, const char *path, const HbxContents *contents)
{
  begin_line (out, path);
  hbx_json_add_string (out, "kind", contents->mesh != NULL ? "mesh" : "plugin");
  hbx_json_add_string (out, "game", hbx_game_get_id (contents->context.game));
}

void
hbx_listing_end (GString *out)
{
  hbx_json_end_object (out);
  g_string_append_c (out, '\n');
}

gboolean
hbx_listing_get_value (const HbxItem *item, const HbxField *field, HbxListedValue *value)
{
  *value = (HbxListedValue){ HBX_LISTED_NULL };
  if (field->unlisted || !hbx_item_owns (item, field))
    return FALSE;
  if (field->kind == HBX_FIELD_TEXT && field->derived)
    value->text = hbx_item_get_text (item, field);
  else if (field->kind == HBX_FIELD_TEXT)
    value->text = value->owned = hbx_item_dup_text (item, field);
  else if (!hbx_item_get_number (item, field, &value->number))
    /* A phantom lists no physics, and a record or a part only what describes it. */
    return item->record != NULL ? !field->derived : field->owner != HBX_OWNER_BODY;
  else if (field->kind == HBX_FIELD_FORM_ID)
    value->text = value->owned = hbx_item_format (item, field);
  else if (field->derived && field->get_name != NULL)
    value->text = field->get_name (item->context.game, (int) value->number);
  else if (isfinite (value->number))
    value->type = field->kind == HBX_FIELD_FLAG ? HBX_LISTED_BOOLEAN : HBX_LISTED_NUMBER;
  if (value->text != NULL)
    value->type = HBX_LISTED_TEXT;
  return TRUE;
}

void
hbx_listing_append_item (GString *out, const HbxItem *item)
{
  for (const HbxField *const *each = hbx_item_get_fields (item); *each != NULL; each++) {
    const HbxField *field = *each;
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    HbxListedValue value;

    if (field->unlisted || !hbx_listing_get_value (item, field, &value))
      continue;
    if (value.type == HBX_LISTED_BOOLEAN)
      hbx_json_add_boolean (out, field->key, value.number != 0);
    else if (value.type != HBX_LISTED_NUMBER)
      hbx_json_add_string (out, field->key, value.text);
    else if (field->kind == HBX_FIELD_INTEGER)
      hbx_json_add_integer (out, field->key, (gint64) value.number);
    else if (field->unit == HBX_UNIT_RADIANS)
      hbx_json_add_real (out, field->key, hbx_field_format_float (field, value.number, buffer));
    else
      hbx_json_add_float (out, field->key, (float) value.number);
    if (value.owned != NULL)
      g_free (value.owned);
  }
}

/* Appends the @items from @next on that belong to the record @index. In a mesh, all of them do. */
static void
append_array (GString *out, const char *key, const GArray *items, guint *next, guint index)
{
  hbx_json_begin_array (out, key);
  for (; *next < items->len && g_array_index (items, HbxItem, *next).index == index; ++*next) {
    if (g_array_index (items, HbxItem, *next).part == HBX_NO_PART)
      continue;
    hbx_json_begin_object (out, NULL);
    hbx_listing_append_item (out, &g_array_index (items, HbxItem, *next));
    hbx_json_end_object (out);
  }
  hbx_json_end_array (out);
}

static void
append_plugin (GString *out, const HbxPluginFile *plugin, const GArray *items)
{
  hbx_json_begin_array (out, "masters");
  for (guint i = 0; i < plugin->masters->len; i++)
    hbx_json_add_string (out, NULL, plugin->masters->pdata[i]);
  hbx_json_end_array (out);
  hbx_json_begin_array (out, "records");
  for (guint next = 0; next < items->len;) {
    HbxItem record = g_array_index (items, HbxItem, next);

    record.part = HBX_NO_PART;
    hbx_json_begin_object (out, NULL);
    hbx_listing_append_item (out, &record);
    append_array (out, "parts", items, &next, record.index);
    hbx_json_end_object (out);
  }
  hbx_json_end_array (out);
}

void
hbx_listing_append (GString *out, const char *path, const HbxContents *contents,
                    const GArray *items)
{
  g_autoptr (GArray) all = items == NULL ? hbx_contents_list_items (contents) : NULL;
  const GArray *listed = items != NULL ? items : all;

  hbx_listing_begin (out, path, contents);
  if (contents->mesh != NULL)
    append_array (out, "filters", listed, &(guint){ 0 }, 0);
  else
    append_plugin (out, contents->plugin, listed);
  hbx_listing_end (out);
}

void
hbx_listing_error (GString *out, const char *path, const GError *error)
{
  begin_line (out, path);
  hbx_json_add_string (out, "error", error->message);
  hbx_listing_end (out);
}
