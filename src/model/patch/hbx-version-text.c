#include "hbx-version-text.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-bytes.h"
#include "hbx-part-fields.h"

#define MAX_SHOWN_BYTES 24

static char *
describe_reference (const HbxLoadOrder *names, const HbxField *field, HbxPluginFile *file,
                    guint32 form_id)
{
  HbxFormKey key = hbx_plugin_file_resolve (file, form_id);
  const char *owner = key.file != NULL ? key.file : file->title;
  const HbxForm *form =
      names != NULL && form_id != 0 ? hbx_load_order_get_live_form (names, key) : NULL;
  const char *name = form != NULL && *form->editor_id != '\0'
                         ? form->editor_id
                         : hbx_field_get_built_in_name (field, form_id);

  if (form_id == 0)
    return g_strdup (_ ("None"));
  if (name != NULL)
    return g_strdup_printf ("%s (%s %06X)", name, owner, key.object);
  return g_strdup_printf ("%s %06X", owner, key.object);
}

static char *
describe_field (const HbxLoadOrder *names, const HbxField *field, HbxVersion version, int part)
{
  double number;
  char *text;

  if (!hbx_field_is_present (field, version.bptd, part))
    return g_strdup (_ ("(absent)"));
  if (field->kind == HBX_FIELD_FORM_ID || field->kind == HBX_FIELD_FLAG) {
    number = hbx_field_get_number (field, version.bptd, part);
    return field->kind == HBX_FIELD_FLAG
               ? g_strdup (number != 0 ? _ ("Yes") : _ ("No"))
               : describe_reference (names, field, version.file, (guint32) number);
  }
  text = hbx_field_format (field, version.bptd, part, version.file->context);
  if (*text != '\0')
    return text;
  g_free (text);
  return g_strdup (_ ("(empty)"));
}

static void
append_bytes (GString *text, GBytes *bytes, gboolean only_set)
{
  gsize size, shown = 0;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  if (!only_set)
    g_string_append_printf (text, ngettext ("%u byte", "%u bytes", size), (guint) size);
  for (gsize i = 0; i < size && shown < MAX_SHOWN_BYTES; i++) {
    if (!only_set)
      g_string_append_printf (text, shown++ == 0 ? ": %02X" : " %02X", data[i]);
    else if (data[i] != 0)
      g_string_append_printf (text, "%s[%u] %02X", shown++ == 0 ? "" : ", ", (guint) i, data[i]);
  }
  if (only_set ? shown == 0 : shown < size)
    g_string_append (text, only_set ? _ ("None set") : "…");
}

char *
hbx_version_describe (const HbxLoadOrder *names, const HbxCompareKey *key, HbxVersion version,
                      int part)
{
  g_autoptr (GPtrArray) data = NULL;
  GString *text;

  if (key->field != NULL)
    return describe_field (names, key->field, version, part);
  data = hbx_compare_key_dup_data (key, version.bptd, part);
  if (key->kind == HBX_COMPARE_FLAGS)
    return g_strdup_printf (hbx_bptd_is_deleted (version.bptd) ? _ ("%08X (deleted)") : "%08X",
                            hbx_load_u32 (g_bytes_get_data (data->pdata[0], NULL)));
  text = g_string_new (data->len == 0 ? _ ("(absent)") : "");
  for (guint i = 0; i < data->len; i++)
    append_bytes (g_string_append (text, i > 0 ? "; " : ""), data->pdata[i],
                  key->kind == HBX_COMPARE_SPARE);
  return g_string_free (text, FALSE);
}

char *
hbx_compare_key_dup_label (const HbxCompareKey *key)
{
  g_autofree char *signature = g_strescape (key->signature, NULL);

  if (key->kind == HBX_COMPARE_SUBRECORD)
    return g_strdup_printf (_ ("Subrecord %s"), signature);
  if (key->kind == HBX_COMPARE_FIELD)
    return g_strdup (_ (key->field->label));
  return g_strdup (key->kind == HBX_COMPARE_FLAGS ? _ ("Record flags") : _ ("Unused bits"));
}

char *
hbx_version_dup_name (HbxVersion version, int part)
{
  const char *keys[] = { part == HBX_NO_PART ? "editor_id" : "name",
                         part == HBX_NO_PART ? "form_id" : "node" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++) {
    g_autofree char *name =
        hbx_field_format (hbx_bptd_find_field (keys[i]), version.bptd, part, version.file->context);

    if (*name != '\0')
      return g_steal_pointer (&name);
  }
  return g_strdup (_ ("(unnamed)"));
}

char *
hbx_version_dup_part_type (HbxVersion version, int part)
{
  g_autofree char *type = hbx_field_format (hbx_bptd_find_field ("part_type"), version.bptd, part,
                                            version.file->context);

  return *type != '\0' ? g_strdup_printf (_ ("Part %s"), type) : g_strdup (_ ("Part of no type"));
}
