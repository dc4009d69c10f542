#include "hbx-forms.h"

#include "hbx-group.h"
#include "hbx-ownership.h"
#include "hbx-reader.h"
#include "hbx-schema.h"

#define MAX_EDITOR_ID 512

static void
clear_form (gpointer data)
{
  g_free (((HbxForm *) data)->editor_id);
  g_free (((HbxForm *) data)->coll);
}

/* Over the first subrecord with @signature, or over nothing. */
static HbxReader
find_subrecord (const GArray *subrecords, const char *signature)
{
  for (guint i = 0; subrecords != NULL && i < subrecords->len; i++) {
    const HbxSubrecord *each = &g_array_index (subrecords, HbxSubrecord, i);

    if (hbx_signature_is (each->signature, signature))
      return hbx_reader_init (g_bytes_get_data (each->data, NULL), g_bytes_get_size (each->data),
                              0);
  }
  return (HbxReader){ 0 };
}

static HbxColl *
read_coll (GBytes *plain)
{
  g_autoptr (GArray) subrecords = hbx_subrecords_decode (plain, "", 0, NULL);
  HbxReader index = find_subrecord (subrecords, "BNAM"),
            colour = find_subrecord (subrecords, "FNAM"),
            flags = find_subrecord (subrecords, "GNAM"),
            partners = find_subrecord (subrecords, "CNAM");
  const guint8 *rgb = hbx_reader_take (&colour, 3);
  HbxColl *self;

  if (hbx_reader_left (&index) < sizeof (guint32))
    return NULL;
  self = g_malloc0 (sizeof *self + hbx_reader_left (&partners));
  self->index = hbx_reader_u32 (&index);
  self->rgb = rgb != NULL ? rgb[0] << 16 | rgb[1] << 8 | rgb[2] : -1;
  self->flags = hbx_reader_u32 (&flags);
  while (hbx_reader_left (&partners) >= sizeof (guint32))
    self->partners[self->n_partners++] = hbx_reader_u32 (&partners);
  return self;
}

/* EDID comes first if at all. */
static char *
read_editor_id (GBytes *plain, HbxEncoding encoding)
{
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
  const char *types;
  HbxEncoding encoding;
} Reading;

static gboolean
add_form_cb (const HbxRecordHeader *header, GBytes *item, guint64 offset, gpointer user_data,
             GError **error)
{
  const Reading *reading = user_data;
  HbxForm form = { "", header->form_id, (header->flags & HBX_RECORD_DELETED) != 0 };

  if (hbx_signature_find (header->signature, reading->types) >= 0) {
    /* A record that will not inflate still exists, without a name. */
    g_autoptr (GBytes) plain = hbx_record_dup_data (header, item, "", 0, NULL);

    memcpy (form.type, header->signature, HBX_SIGNATURE_SIZE);
    form.editor_id = read_editor_id (plain, reading->encoding);
    if (plain != NULL && g_str_equal (form.type, "COLL"))
      form.coll = read_coll (plain);
    g_array_append_val (reading->forms, form);
  }
  return TRUE;
}

GArray *
hbx_forms_read (const HbxSource *source, HbxTextContext context, GError **error)
{
  g_autoptr (GArray) forms = hbx_array_new (sizeof (HbxForm), clear_form);
  g_autoptr (GString) types = g_string_new ("COLL");

  for (const HbxField **field = hbx_schema_get (context.format)->listed; *field != NULL; field++)
    if ((*field)->target != NULL && hbx_signature_find ((*field)->target, types->str) < 0)
      g_string_append (types, (*field)->target);
  return hbx_groups_read (source, types->str, add_form_cb,
                          &(Reading){ forms, types->str, context.encoding }, error)
             ? g_steal_pointer (&forms)
             : NULL;
}
