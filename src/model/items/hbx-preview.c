#include "hbx-preview.h"

#include "hbx-alterations-private.h"

#include <glib/gi18n.h>

#include "hbx-mesh-document.h"
#include "hbx-parse.h"
#include "hbx-plugin-document.h"

void
hbx_preview_line_clear (HbxPreviewLine *self)
{
  g_clear_pointer (&self->subject, g_free);
  g_clear_pointer (&self->field, g_free);
  g_clear_pointer (&self->before, g_free);
  g_clear_pointer (&self->after, g_free);
}

void
hbx_alterations_add (GArray *list, const char *subject, const char *field, char *before,
                     char *after)
{
  g_array_append_vals (list,
                       &(HbxPreviewLine){ g_strdup (subject), g_strdup (field), before, after }, 1);
}

static char *
format_field (const HbxField *field, const HbxBptd *record, int part, HbxTextContext context)
{
  g_autofree char *text = hbx_field_format (field, record, part, context);

  if (!hbx_field_is_present (field, record, part))
    return g_strdup (_ ("(absent)"));
  return field->kind == HBX_FIELD_TEXT ? g_strdup_printf (_ ("“%s”"), text)
                                       : g_steal_pointer (&text);
}

static char *
name_part (const HbxBptd *record, int part, HbxTextContext context)
{
  g_autofree char *id = hbx_field_format (hbx_field_find ("editor_id"), record, part, context);
  g_autofree char *name = NULL;

  if (*id == '\0') {
    g_free (id);
    id = hbx_field_format (hbx_field_find ("form_id"), record, part, context);
  }
  if (part == HBX_NO_PART)
    return g_steal_pointer (&id);
  name = hbx_field_format (hbx_field_find ("name"), record, part, context);
  return *name != '\0' ? g_strdup_printf (_ ("%s, %s (part %d)"), id, name, part)
                       : g_strdup_printf (_ ("%s, part %d"), id, part);
}

static char *
format_size (GBytes *data)
{
  guint size = data != NULL ? g_bytes_get_size (data) : 0;

  return g_strdup_printf (ngettext ("%u byte", "%u bytes", size), size);
}

/* A new limb model empties these. */
static void
add_hashes (GArray *list, const char *subject, const HbxBptd *before, const HbxBptd *after,
            int part)
{
  GBytes *old = hbx_bptd_get_subrecord (before, part, "NAM5"),
         *new = hbx_bptd_get_subrecord (after, part, "NAM5");

  if (old != NULL && new != NULL && !g_bytes_equal (old, new))
    hbx_alterations_add (list, subject, "texture_hashes", format_size (old), format_size (new));
}

static void
add_record (GArray *list, const HbxBptd *before, const HbxBptd *after, HbxTextContext context)
{
  for (int part = HBX_NO_PART; part < MIN (before->n_parts, after->n_parts); part++) {
    g_autofree char *subject = name_part (before, part, context);
    gsize count;
    const HbxField *fields =
        part == HBX_NO_PART ? hbx_record_fields (&count) : hbx_part_fields (&count);

    for (const HbxField *field = fields; field < fields + count; field++)
      if (!hbx_field_equal (field, before, part, after, part))
        hbx_alterations_add (list, subject, field->key, format_field (field, before, part, context),
                             format_field (field, after, part, context));
    add_hashes (list, subject, before, after, part);
  }
}

static void
add_plugin (GArray *list, HbxPluginDocument *document)
{
  const HbxPlugin *plugin = hbx_plugin_document_get_plugin (document);
  const GPtrArray *read = plugin->records;
  g_autoptr (GPtrArray) records = hbx_plugin_document_list_bptds (document);
  char old[G_ASCII_DTOSTR_BUF_SIZE], new[G_ASCII_DTOSTR_BUF_SIZE];

  if (!g_str_equal (hbx_format_float (old, plugin->read_version),
                    hbx_format_float (new, hbx_plugin_get_version (plugin))))
    hbx_alterations_add (list, _ ("file header"), "version", g_strdup (old), g_strdup (new));
  for (guint i = 0; i < MIN (read->len, records->len); i++)
    add_record (list, read->pdata[i], records->pdata[i],
                hbx_plugin_document_get_text_context (document));
}

static HbxMesh *
read_unedited (HbxDocument *document, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  guint steps = 0;

  for (; hbx_document_get_can_undo (document); steps++)
    hbx_document_undo (document);
  bytes = hbx_document_dup_bytes (document, error);
  for (; steps > 0; steps--)
    hbx_document_redo (document);
  return bytes != NULL ? hbx_mesh_new (bytes, error) : NULL;
}

GArray *
hbx_alterations_list (HbxDocument *document, GError **error)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (HbxPreviewLine));
  g_autoptr (HbxMesh) before = NULL;

  g_array_set_clear_func (list, (GDestroyNotify) hbx_preview_line_clear);
  if (HBX_IS_PLUGIN_DOCUMENT (document))
    add_plugin (list, HBX_PLUGIN_DOCUMENT (document));
  else if ((before = read_unedited (document, error)) != NULL)
    hbx_alterations_add_mesh (list, before,
                              hbx_mesh_document_get_mesh (HBX_MESH_DOCUMENT (document)),
                              hbx_document_get_game (document));
  else
    return NULL;
  return g_steal_pointer (&list);
}
