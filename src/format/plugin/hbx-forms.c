#include "hbx-forms.h"

#include "hbx-group.h"
#include "hbx-ownership.h"
#include "hbx-reader.h"

#define TYPES "DEBREXPLIPDSRGDL"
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

typedef struct {
  GArray *forms;
  HbxEncoding encoding;
} Reading;

static gboolean
add_form_cb (const HbxRecordHeader *header, GBytes *item, guint64 offset, gpointer user_data,
             GError **error)
{
  const Reading *reading = user_data;
  HbxForm form = { "", header->form_id, (header->flags & HBX_RECORD_DELETED) != 0 };

  if (hbx_signature_find (header->signature, TYPES) >= 0) {
    memcpy (form.type, header->signature, HBX_SIGNATURE_SIZE);
    form.editor_id = read_editor_id (header, item, reading->encoding);
    g_array_append_val (reading->forms, form);
  }
  return TRUE;
}

GArray *
hbx_forms_read (const HbxSource *source, HbxEncoding encoding, GError **error)
{
  g_autoptr (GArray) forms = hbx_array_new (sizeof (HbxForm), clear_form);

  return hbx_groups_read (source, TYPES, add_form_cb, &(Reading){ forms, encoding }, error)
             ? g_steal_pointer (&forms)
             : NULL;
}
