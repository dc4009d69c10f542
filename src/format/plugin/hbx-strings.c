#include "hbx-strings.h"

#include "hbx-error.h"
#include "hbx-ownership.h"
#include "hbx-reader.h"

#define ENTRY_SIZE 8
#define MAX_LENGTH 4096
#define MAX_ENTRIES 1000000U

struct _HbxStrings {
  GBytes *bytes;
  HbxLanguage language;
  const guint8 *entries; /* an ID and an offset into the text, in no order */
  guint32 count;
  const guint8 *text;
  guint32 text_size;
  GTree *index; /* by ID, the first entry that points into the text */
};

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b)) -
         (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

static gboolean
build_index (HbxStrings *self, GError **error)
{
  if (self->count > MAX_ENTRIES)
    return hbx_fail (error, HBX_ERROR_LIMIT, _ ("%u strings are more than the limit of %u"),
                     self->count, MAX_ENTRIES);
  self->index = g_tree_new (compare_ids);
  for (gsize i = self->count; i-- > 0;) {
    const guint8 *entry = self->entries + i * ENTRY_SIZE;

    if (hbx_load_u32 (entry + 4) < self->text_size)
      g_tree_insert (self->index, GUINT_TO_POINTER (hbx_load_u32 (entry)), (gpointer) entry);
  }
  return TRUE;
}

HbxStrings *
hbx_strings_read (const HbxSource *source, HbxLanguage language, GError **error)
{
  g_autoptr (HbxStrings) self = g_atomic_rc_box_new0 (HbxStrings);
  guint64 size = hbx_source_get_size (source);
  HbxReader reader;

  if (size > HBX_STRINGS_MAX_SIZE) {
    hbx_fail_size (error, _ ("string table"), 0, HBX_STRINGS_MAX_SIZE);
    return NULL;
  }
  self->language = language;
  self->bytes = hbx_source_read_bytes (source, 0, size, error);
  if (self->bytes == NULL)
    return NULL;
  reader = hbx_reader_init (g_bytes_get_data (self->bytes, NULL), size, 0);
  self->count = hbx_reader_u32 (&reader);
  self->text_size = hbx_reader_u32 (&reader);
  self->entries = hbx_reader_take (&reader, (guint64) self->count * ENTRY_SIZE);
  self->text = hbx_reader_take (&reader, self->text_size);
  return hbx_reader_check (&reader, error, "%s", _ ("string table")) && build_index (self, error)
             ? g_steal_pointer (&self)
             : NULL;
}

static void
clear_strings (gpointer data)
{
  HbxStrings *self = data;

  g_bytes_unref (self->bytes);
  g_clear_pointer (&self->index, g_tree_unref);
}

HBX_DEFINE_SHARED (HbxStrings, hbx_strings, clear_strings)

HbxLanguage
hbx_strings_get_language (const HbxStrings *self)
{
  return self->language;
}

char *
hbx_strings_dup_text (const HbxStrings *self, guint32 id, HbxEncoding encoding)
{
  const guint8 *entry = g_tree_lookup (self->index, GUINT_TO_POINTER (id));
  guint32 offset;

  if (entry == NULL)
    return NULL;
  offset = hbx_load_u32 (entry + 4);
  return hbx_text_decode (self->text + offset, MIN (self->text_size - offset, MAX_LENGTH),
                          encoding);
}
