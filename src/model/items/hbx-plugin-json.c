#include "hbx-plugin-json.h"

#include <math.h>

#include "hbx-json-writer.h"

static void
add_text (GString *out, const HbxField *field, const HbxBptd *record, int part,
          HbxTextContext context)
{
  g_autofree char *text = hbx_field_dup_text (field, record, part, context);
  guint32 id;

  hbx_json_add_string (out, field->key, text);
  if (hbx_field_get_string_id (field, record, part, &id))
    hbx_json_add_integer (out, "name_id", id);
}

static void
add_float (GString *out, const HbxField *field, const HbxBptd *record, int part)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  hbx_json_add_number (out, field->key, hbx_field_format_float (field, record, part, text));
  if (strpbrk (text, ".e") == NULL)
    g_string_append (out, ".0");
}

static void
add_number (GString *out, const HbxField *field, const HbxBptd *record, int part,
            HbxTextContext context)
{
  double number = hbx_field_get_number (field, record, part);
  gboolean known = hbx_field_is_present (field, record, part) && isfinite (number);

  if (!known) {
    hbx_json_add_number (out, field->key, NULL);
  } else if (field->kind == HBX_FIELD_FLAG) {
    hbx_json_add_boolean (out, field->key, number != 0);
  } else if (field->kind == HBX_FIELD_INTEGER) {
    hbx_json_add_integer (out, field->key, (gint64) number);
  } else if (field->kind == HBX_FIELD_FLOAT) {
    add_float (out, field, record, part);
  } else {
    g_autofree char *form_id = hbx_field_format (field, record, part, context);

    hbx_json_add_string (out, field->key, form_id);
  }

  if (field->get_name != NULL) {
    g_autofree char *key = g_strconcat (field->key, "_name", NULL);

    hbx_json_add_string (out, key, known ? field->get_name (context.game, (int) number) : NULL);
  }
}

static void
add_fields (GString *out, const HbxBptd *record, int part, HbxTextContext context)
{
  gsize count;
  const HbxField *fields =
      part == HBX_NO_PART ? hbx_record_fields (&count) : hbx_part_fields (&count);

  for (gsize i = 0; i < count; i++) {
    if (fields[i].kind == HBX_FIELD_TEXT)
      add_text (out, &fields[i], record, part, context);
    else
      add_number (out, &fields[i], record, part, context);
  }
}

static void
add_record (GString *out, const HbxBptd *record, HbxTextContext context)
{
  hbx_json_begin_object (out, NULL);
  add_fields (out, record, HBX_NO_PART, context);
  if (hbx_bptd_is_deleted (record))
    hbx_json_add_boolean (out, "deleted", TRUE);
  hbx_json_begin_array (out, "parts");
  for (int part = 0; part < record->n_parts; part++) {
    hbx_json_begin_object (out, NULL);
    add_fields (out, record, part, context);
    hbx_json_end_object (out);
  }
  hbx_json_end_array (out);
  hbx_json_end_object (out);
}

void
hbx_plugin_append_json (GString *out, const HbxPlugin *plugin, HbxTextContext context)
{
  g_autoptr (GPtrArray) masters = hbx_plugin_dup_master_names (plugin, context);

  hbx_json_begin_array (out, "masters");
  for (guint i = 0; i < masters->len; i++)
    hbx_json_add_string (out, NULL, masters->pdata[i]);
  hbx_json_end_array (out);

  hbx_json_begin_array (out, "records");
  for (guint i = 0; i < plugin->records->len; i++)
    add_record (out, g_ptr_array_index (plugin->records, i), context);
  hbx_json_end_array (out);
}
