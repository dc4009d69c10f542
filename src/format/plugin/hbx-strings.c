#include "hbx-strings.h"

#include <glib/gi18n.h>

#include "hbx-reader.h"

#define ENTRY_SIZE 8
#define MAX_LENGTH 4096

struct _HbxStrings {
  GBytes *bytes;
  const guint8 *entries; /* an ID and an offset into the text, in no order */
  guint32 count;
  const guint8 *text;
  guint32 text_size;
};

HbxStrings *
hbx_strings_read (const HbxSource *source, GError **error)
{
  g_autoptr (HbxStrings) self = g_atomic_rc_box_new0 (HbxStrings);
  guint64 size = hbx_source_get_size (source);
  HbxReader reader;

  if (size > HBX_STRINGS_MAX_SIZE) {
    hbx_fail_size (error, _ ("string table"), 0, HBX_STRINGS_MAX_SIZE);
    return NULL;
  }
  self->bytes = hbx_source_read_bytes (source, 0, size, error);
  if (self->bytes == NULL)
    return NULL;
  reader = hbx_reader_init (g_bytes_get_data (self->bytes, NULL), size, 0);
  self->count = hbx_reader_u32 (&reader);
  self->text_size = hbx_reader_u32 (&reader);
  self->entries = hbx_reader_take (&reader, (guint64) self->count * ENTRY_SIZE);
  self->text = hbx_reader_take (&reader, self->text_size);
  return hbx_reader_check (&reader, error, "%s", _ ("string table")) ? g_steal_pointer (&self)
                                                                     : NULL;
}

HbxStrings *
hbx_strings_ref (HbxStrings *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_strings (gpointer data)
{
  g_bytes_unref (((HbxStrings *) data)->bytes);
}

void
hbx_strings_unref (HbxStrings *self)
{
  g_atomic_rc_box_release_full (self, clear_strings);
}

/* Only part names are ever looked up, and they are too few to pay for an index. */
char *
hbx_strings_dup_text (const HbxStrings *self, guint32 id, HbxEncoding encoding)
{
  for (gsize i = 0; i < self->count; i++) {
    guint32 offset = hbx_load_u32 (self->entries + i * ENTRY_SIZE + 4);

    if (hbx_load_u32 (self->entries + i * ENTRY_SIZE) == id && offset < self->text_size)
      return hbx_text_decode (self->text + offset, MIN (self->text_size - offset, MAX_LENGTH),
                              encoding);
  }
  return NULL;
}
