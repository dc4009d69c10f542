#include "hbx-forms.h"

#include <glib/gi18n.h>

#include "hbx-field.h"
#include "hbx-plugin-internal.h"

#define TYPES "DEBREXPLIPDSRGDL"
/* Of all such groups in one file, stored and inflated. */
#define MAX_TOTAL_SIZE (64 << 20)
#define MAX_EDITOR_ID 512

static void
clear_form (gpointer data)
{
  g_free (((HbxForm *) data)->editor_id);
}

/* EDID comes first if at all. A record that will not inflate still exists, without a name. */
static char *
read_editor_id (const HbxRecordHeader *header, GBytes *item, HbxEncoding encoding)
{
  g_autoptr (GBytes) stored = g_bytes_new_from_bytes (item, HBX_HEADER_SIZE, header->size);
  g_autoptr (GBytes) plain = header->flags & HBX_RECORD_COMPRESSED
                                 ? hbx_record_inflate (stored, "", 0, NULL)
                                 : g_bytes_ref (stored);
  HbxReader reader = { 0 };
  const guint8 *signature, *text;
  guint length;

  if (plain != NULL)
    reader = hbx_reader_init (g_bytes_get_data (plain, NULL), g_bytes_get_size (plain), 0);
  signature = hbx_reader_take (&reader, HBX_SIGNATURE_SIZE);
  length = hbx_reader_u16 (&reader);
  text = hbx_reader_take (&reader, length);
  if (text == NULL || signature == NULL || !hbx_signature_is (signature, "EDID"))
    return g_strdup ("");
  return hbx_text_decode (text, MIN (length, MAX_EDITOR_ID), encoding);
}

static gboolean
read_group (GArray *forms, HbxEncoding encoding, const HbxSource *source, const guint8 *group,
            guint64 offset, guint64 *total, GError **error)
{
  guint32 size = hbx_load_u32 (group + 4) - HBX_HEADER_SIZE;
  g_autofree char *place =
      g_strdup_printf (_ ("%s group"), (char[]){ group[8], group[9], group[10], group[11], 0 });
  g_autoptr (GBytes) contents = NULL;
  HbxReader reader;

  *total += size;
  if (*total > MAX_TOTAL_SIZE)
    return hbx_fail_size (error, place, offset, MAX_TOTAL_SIZE);
  contents = hbx_source_read_bytes (source, offset + HBX_HEADER_SIZE, size, error);
  if (contents == NULL)
    return FALSE;
  reader = hbx_reader_init (g_bytes_get_data (contents, NULL), size, offset + HBX_HEADER_SIZE);
  while (hbx_reader_left (&reader) > 0) {
    HbxRecordHeader header;
    g_autoptr (GBytes) item = hbx_group_take_item (&reader, contents, place, &header, error);
    HbxForm form = { "" };

    if (item == NULL)
      return FALSE;
    if (hbx_signature_find (header.signature, TYPES) < 0)
      continue;
    if ((header.flags & HBX_RECORD_COMPRESSED) && header.size >= 4)
      *total +=
          MIN (hbx_load_u32 ((const guint8 *) g_bytes_get_data (item, NULL) + HBX_HEADER_SIZE),
               HBX_RECORD_MAX_SIZE);
    if (*total > MAX_TOTAL_SIZE)
      return hbx_fail_size (error, place, offset, MAX_TOTAL_SIZE);
    memcpy (form.type, header.signature, HBX_SIGNATURE_SIZE);
    form.form_id = header.form_id;
    form.deleted = (header.flags & HBX_RECORD_DELETED) != 0;
    form.editor_id = read_editor_id (&header, item, encoding);
    g_array_append_val (forms, form);
  }
  return TRUE;
}

GArray *
hbx_forms_read (const HbxPlugin *plugin, const HbxSource *source, HbxEncoding encoding,
                GError **error)
{
  g_autoptr (GArray) forms = g_array_new (FALSE, FALSE, sizeof (HbxForm));
  guint8 header[HBX_HEADER_SIZE] = { 0 };
  guint64 total = 0;

  g_array_set_clear_func (forms, clear_form);
  for (guint64 offset = g_bytes_get_size (plugin->header); offset < hbx_source_get_size (source);
       offset += hbx_load_u32 (header + 4)) {
    if (!hbx_group_read_header (source, offset, header, error))
      return NULL;
    if (hbx_signature_find (header + 8, TYPES) >= 0 && hbx_load_i32 (header + 12) == 0 &&
        !read_group (forms, encoding, source, header, offset, &total, error))
      return NULL;
  }
  return g_steal_pointer (&forms);
}
