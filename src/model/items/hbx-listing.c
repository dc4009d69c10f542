#include "hbx-listing.h"

#include <math.h>

#include "hbx-json-writer.h"

void
hbx_listing_begin_line (GString *out, const char *path)
{
  hbx_json_begin_object (out, NULL);
  hbx_json_add_integer (out, "schema", HBX_JSON_SCHEMA);
  hbx_json_add_string (out, "path", path);
}

static void
append_provider (GString *out, const HbxInput *input)
{
  hbx_json_add_string (out, "data_path", input->relative);
  hbx_json_add_string (out, "provider", input->provider);
  hbx_json_begin_array (out, "hides");
  for (guint i = 0; input->hidden != NULL && i < input->hidden->len; i++)
    hbx_json_add_string (out, NULL, input->hidden->pdata[i]);
  hbx_json_end_array (out);
  hbx_json_add_boolean (out, "probable", input->probable);
}

void
hbx_listing_begin (GString *out, const char *path, const HbxContents *contents)
{
  hbx_listing_begin_line (out, path);
  hbx_json_add_string (out, "kind", contents->mesh != NULL ? "mesh" : "plugin");
  hbx_json_add_string (out, "game", hbx_game_get_id (contents->context.game));
  if (contents->input != NULL && contents->input->provider != NULL)
    append_provider (out, contents->input);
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
    /* A phantom lists no physics, a shape only its own size, and a record or a part only what
     * describes it. */
    return item->record != NULL ? !field->derived
                                : field->owner != HBX_OWNER_BODY && field->owner != HBX_OWNER_SHAPE;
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

HbxListedValue
hbx_listing_get_axis (const HbxItem *item, const HbxField *vector, guint axis)
{
  double number;

  hbx_item_get_number (item, hbx_body_field_get_next (vector, axis + 1), &number);
  return (HbxListedValue){ isfinite (number) ? HBX_LISTED_NUMBER : HBX_LISTED_NULL, number };
}

static void
append_vector (GString *out, const HbxItem *item, const HbxField *field)
{
  hbx_json_begin_array (out, field->key);
  for (guint axis = 0; axis < HBX_N_AXES; axis++)
    hbx_json_add_float (out, NULL, (float) hbx_listing_get_axis (item, field, axis).number);
  hbx_json_end_array (out);
}

static void
append_object (GString *out, const HbxItem *item)
{
  hbx_json_begin_object (out, NULL);
  hbx_listing_append_item (out, item);
  hbx_json_end_object (out);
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
    if (field->is_vector)
      append_vector (out, item, field);
    else if (value.type == HBX_LISTED_BOOLEAN)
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

/* With @items, only the filters and shapes among them are listed. */
static void
append_mesh (GString *out, const HbxContents *contents, const GArray *items)
{
  const HbxMesh *mesh = contents->mesh;
  const HbxShapeList *shapes = hbx_mesh_get_shapes (mesh);
  g_autofree guint8 *chosen = items != NULL ? g_malloc0 (shapes->count + 1) : NULL;
  HbxItem item;

  hbx_json_begin_array (out, "filters");
  for (guint i = 0; i < (items != NULL ? items->len : mesh->n_sites); i++) {
    item = items != NULL ? g_array_index (items, HbxItem, i)
                         : hbx_item_for_site (mesh, &mesh->sites[i], contents->context.game);
    if (item.site != NULL)
      append_object (out, &item);
    else if (item.shape != NULL && chosen != NULL)
      chosen[item.shape - shapes->sites] = TRUE;
  }
  hbx_json_end_array (out);
  item = hbx_item_for_mesh (mesh, contents->context.game);
  hbx_listing_append_item (out, &item);
  hbx_json_begin_array (out, "shapes");
  for (guint i = 0; i < shapes->count; i++) {
    item = hbx_item_for_shape (mesh, &shapes->sites[i], contents->context.game);
    if (chosen == NULL || chosen[i])
      append_object (out, &item);
  }
  hbx_json_end_array (out);
}

void
hbx_listing_append_record (GString *out, const GArray *items, guint *next)
{
  HbxItem record = g_array_index (items, HbxItem, *next);

  record.part = HBX_NO_PART;
  hbx_listing_append_item (out, &record);
  hbx_json_begin_array (out, "parts");
  for (; *next < items->len && g_array_index (items, HbxItem, *next).index == record.index; ++*next)
    if (g_array_index (items, HbxItem, *next).part != HBX_NO_PART)
      append_object (out, &g_array_index (items, HbxItem, *next));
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
    hbx_json_begin_object (out, NULL);
    hbx_listing_append_record (out, items, &next);
    hbx_json_end_object (out);
  }
  hbx_json_end_array (out);
}

void
hbx_listing_append (GString *out, const char *path, const HbxContents *contents,
                    const GArray *items)
{
  g_autoptr (GArray) all =
      items == NULL && contents->mesh == NULL ? hbx_contents_list_items (contents) : NULL;

  hbx_listing_begin (out, path, contents);
  if (contents->mesh != NULL)
    append_mesh (out, contents, items);
  else
    append_plugin (out, contents->plugin, items != NULL ? items : all);
  hbx_listing_end (out);
}

void
hbx_listing_error (GString *out, const char *path, const GError *error)
{
  hbx_listing_begin_line (out, path);
  hbx_json_add_string (out, "error", error->message);
  hbx_listing_end (out);
}
