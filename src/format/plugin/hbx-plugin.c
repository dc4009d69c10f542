#include "hbx-plugin.h"

#include <glib/gi18n.h>

#include "hbx-plugin-internal.h"

/* The most Body Part Data that one file may hold, stored or inflated. */
#define MAX_TOTAL_SIZE (64 << 20)

/* The top groups that the games' editors write after BPTD. */
#define LATER_GROUPS "ADDNAVIFRADSCAMSCPTHVTYPMATTIPCTIPDSARMAECZNLCTNMESGRGDLDOBJLGTMMUSC"

typedef struct {
  HbxPlugin *plugin;
  const HbxSource *source;
  int n_groups;       /* of BPTD */
  guint64 total_size; /* of what is held so far */
  gboolean placed;    /* whether new_group is settled */
  guint new_group;    /* the index in spans where a first BPTD group would go */
} Scan;

static void
clear_stray (gpointer data)
{
  g_bytes_unref (((HbxStray *) data)->bytes);
}

static void
clear_span (gpointer data)
{
  g_clear_pointer (&((HbxSpan *) data)->strays, g_array_unref);
}

static gboolean
count_size (Scan *scan, guint64 size, guint64 offset, GError **error)
{
  scan->total_size += size;
  return scan->total_size <= MAX_TOTAL_SIZE ||
         hbx_fail_size (error, _ ("BPTD group"), offset, MAX_TOTAL_SIZE);
}

static gboolean
add_record (Scan *scan, const HbxRecordHeader *header, GBytes *item, guint64 offset, GError **error)
{
  g_autoptr (GBytes) stored = g_bytes_new_from_bytes (item, HBX_HEADER_SIZE, header->size);
  HbxBptd *record = hbx_bptd_decode (header, stored, offset, scan->plugin->localized, error);

  if (record == NULL)
    return FALSE;
  record->group = scan->n_groups;
  g_ptr_array_add (scan->plugin->records, record);
  return record->plain == stored ||
         count_size (scan, g_bytes_get_size (record->plain), offset, error);
}

GBytes *
hbx_group_take_item (HbxReader *reader, GBytes *contents, const char *place,
                     HbxRecordHeader *header, GError **error)
{
  gsize start = reader->position;
  const guint8 *at = hbx_reader_take (reader, HBX_HEADER_SIZE);

  if (!hbx_reader_check (reader, error, "%s", place))
    return NULL;
  *header = hbx_record_header_load (at);
  /* A group's size counts its header. One that is too small wraps round, and is refused. */
  hbx_reader_take (reader, header->size - (hbx_signature_is (at, "GRUP") ? HBX_HEADER_SIZE : 0));
  if (!hbx_reader_check (reader, error, _ ("%s, record %08X"), place, header->form_id))
    return NULL;
  return g_bytes_new_from_bytes (contents, start, reader->position - start);
}

static gboolean
read_records (Scan *scan, GArray *strays, GBytes *contents, guint64 origin, GError **error)
{
  HbxReader reader =
      hbx_reader_init (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents), origin);
  guint first = scan->plugin->records->len;

  while (hbx_reader_left (&reader) > 0) {
    guint64 offset = hbx_reader_offset (&reader);
    HbxRecordHeader header;
    g_autoptr (GBytes) item =
        hbx_group_take_item (&reader, contents, _ ("BPTD group"), &header, error);

    if (item == NULL)
      return FALSE;
    if (!hbx_signature_is (header.signature, "BPTD")) {
      HbxStray stray = { scan->plugin->records->len - first, g_steal_pointer (&item) };

      g_array_append_val (strays, stray);
      scan->plugin->only_bptds = FALSE;
    } else if (!add_record (scan, &header, item, offset, error)) {
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
add_group (Scan *scan, const guint8 *header, guint64 offset, guint32 size, GError **error)
{
  HbxSpan span = { HBX_SPAN_GROUP, .strays = g_array_new (FALSE, FALSE, sizeof (HbxStray)) };
  guint64 start = offset + HBX_HEADER_SIZE;
  g_autoptr (GBytes) contents = NULL;

  g_array_set_clear_func (span.strays, clear_stray);
  memcpy (span.header, header, HBX_HEADER_SIZE);
  g_array_append_val (scan->plugin->spans, span);
  if (!count_size (scan, size, offset, error))
    return FALSE;
  contents = hbx_source_read_bytes (scan->source, start, size - HBX_HEADER_SIZE, error);
  if (contents == NULL || !read_records (scan, span.strays, contents, start, error))
    return FALSE;
  scan->n_groups++;
  return TRUE;
}

static void
add_range (Scan *scan, const guint8 *label, guint64 offset, guint32 size)
{
  GArray *spans = scan->plugin->spans;
  HbxSpan *last = spans->len > 0 ? &g_array_index (spans, HbxSpan, spans->len - 1) : NULL;
  gboolean splits = !scan->placed && hbx_signature_find (label, LATER_GROUPS) >= 0;

  if (size > HBX_HEADER_SIZE)
    scan->plugin->only_bptds = FALSE;
  if (splits) {
    scan->placed = TRUE;
    scan->new_group = spans->len;
  }
  if (last != NULL && last->kind == HBX_SPAN_RANGE && !splits)
    last->size += size;
  else
    g_array_append_vals (spans, &(HbxSpan){ HBX_SPAN_RANGE, .offset = offset, .size = size }, 1);
}

gboolean
hbx_group_read_header (const HbxSource *source, guint64 offset, guint8 header[HBX_HEADER_SIZE],
                       GError **error)
{
  guint64 left = hbx_source_get_size (source) - offset;
  HbxReader reader = hbx_reader_init (NULL, MIN (left, G_MAXUINT32), offset);
  char label[HBX_SIGNATURE_SIZE + 1] = "";

  hbx_reader_require (&reader, HBX_HEADER_SIZE);
  if (!hbx_reader_check (&reader, error, "%s", _ ("group header")) ||
      !hbx_source_read (source, offset, header, HBX_HEADER_SIZE, error))
    return FALSE;
  if (!hbx_signature_is (header, "GRUP"))
    return hbx_fail_at (error, _ ("group header"), offset, _ ("a group starts with GRUP"));
  if (hbx_load_u32 (header + 4) < HBX_HEADER_SIZE)
    return hbx_fail_at (error, _ ("group header"), offset,
                        _ ("the group is smaller than its own header"));

  for (int i = 0; i < HBX_SIGNATURE_SIZE; i++)
    label[i] = (char) (g_ascii_isgraph (header[8 + i]) ? header[8 + i] : '?');
  hbx_reader_require (&reader, hbx_load_u32 (header + 4));
  return hbx_reader_check (&reader, error, _ ("%s group"), label);
}

static gboolean
read_groups (HbxPlugin *self, const HbxSource *source, GError **error)
{
  static const HbxSpan new_group = { HBX_SPAN_NEW_GROUP, .header = "GRUP\0\0\0\0BPTD" };
  Scan scan = { .plugin = self, .source = source };
  guint64 offset = g_bytes_get_size (self->header);

  while (offset < hbx_source_get_size (source)) {
    guint8 header[HBX_HEADER_SIZE] = { 0 };
    const guint8 *label = header + 8, *type = header + 12;
    guint32 size;

    if (!hbx_group_read_header (source, offset, header, error))
      return FALSE;
    size = hbx_load_u32 (header + 4);
    if (!hbx_signature_is (label, "BPTD") || hbx_load_i32 (type) != 0)
      add_range (&scan, label, offset, size);
    else if (!add_group (&scan, header, offset, size, error))
      return FALSE;
    offset += size;
  }
  if (scan.n_groups == 0)
    g_array_insert_val (self->spans, scan.placed ? scan.new_group : self->spans->len, new_group);
  return TRUE;
}

HbxPlugin *
hbx_plugin_read (HbxSource *source, GError **error)
{
  g_autoptr (HbxPlugin) self = g_new0 (HbxPlugin, 1);

  self->masters = g_ptr_array_new_with_free_func (g_free);
  self->records = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_bptd_free);
  self->spans = g_array_new (FALSE, FALSE, sizeof (HbxSpan));
  g_array_set_clear_func (self->spans, clear_span);
  self->only_bptds = TRUE;
  if (!hbx_plugin_read_header (self, source, error) || !read_groups (self, source, error))
    return NULL;
  self->n_read_masters = self->masters->len;
  return g_steal_pointer (&self);
}

HbxPlugin *
hbx_plugin_new (HbxGame game)
{
  g_autoptr (GBytes) header = NULL;
  g_autoptr (HbxSource) source = NULL;

  g_return_val_if_fail (game > HBX_GAME_OBLIVION && game < HBX_N_GAMES, NULL);

  header = hbx_plugin_build_header (game);
  source = hbx_source_new_for_bytes (header);
  return hbx_plugin_read (source, NULL);
}

void
hbx_plugin_free (HbxPlugin *self)
{
  g_ptr_array_unref (self->masters);
  g_ptr_array_unref (self->records);
  g_array_unref (self->spans);
  g_clear_pointer (&self->header, g_bytes_unref);
  g_free (self->used_ids);
  g_free (self);
}
